import SegueCore
import SegueStore
import SegueSystem

/// Makes one command's edit, and records how to undo it.
///
/// The three kinds never wait for one another: an edit of the queue is one message to its actor, an
/// edit of the library one transaction, and an edit of files a job.
struct Editor: Sendable {
  typealias QueueEdit = @Sendable (isolated QueueActor) throws -> PlaybackOutcome
  typealias LibraryPlan = (Database) throws -> (change: LibraryChange, outcome: Outcome)

  let library: Library
  let queue: QueueActor
  let jobs: JobRunner
  let notices: Notices
  let history: History
  let helperProgram: FilePath?
  /// False where the process ends before anything could be undone.
  let offersUndo: Bool
  /// The turn that a command got when it was submitted. Without one, it gets it as its edit starts.
  var reservedTurn: History.Turn?

  /// An edit that has `begunAt` an earlier snapshot is undone back to that.
  func editQueue(begunAt earlier: QueueSnapshot? = nil, _ edit: @escaping QueueEdit) throws -> Reply
  {
    try queue.ask { actor in
      let turn = openTurn()
      defer { history.close(turn) }
      var before = earlier ?? actor.snapshot
      let outcome = try edit(actor)
      before.isLeftByEdit = before.queue.current != actor.queue.current
      return record(.playback(outcome), undoneBy: .queue(before), in: turn)
    }
  }

  /// `plan` is read in the transaction that makes the change, so no other edit, from this process
  /// or another, can come between the two. Undoing it also makes the `earlier` changes, which take
  /// back what the command has done before.
  func editLibrary(alsoUndoing earlier: [LibraryChange] = [], _ plan: LibraryPlan) throws -> Reply {
    // Opening it in the transaction gives edits from several shells the order of their commits.
    var opened: History.Turn?
    defer { opened.map(history.close) }
    let made = try commit { database in
      opened = openTurn()
      return try plan(database)
    }
    guard let turn = opened else { preconditionFailure("A commit has run its plan") }
    return record(made.outcome, undoneBy: .library(.several([made.inverse] + earlier)), in: turn)
  }

  /// The files that were written can be undone even if others failed.
  func editFiles(console: Console, _ plan: @escaping TagWriteJob.Plan) throws -> Reply {
    let turn = openTurn()
    defer { history.close(turn) }
    let report = try writeFiles(console: console, plan)
    let failure = Failure(summarising: report.failures)
    if let failure, report.inverse.isEmpty { throw failure }
    let reply = record(report.outcome, undoneBy: .files(report.inverse), in: turn)
    if let failure { throw failure }
    return reply
  }

  func openTurn() -> History.Turn {
    reservedTurn ?? history.openTurn()
  }

  private func record(_ outcome: Outcome, undoneBy change: Change, in turn: History.Turn) -> Reply {
    history.record(History.Step(turn: turn, outcome: outcome, change: change))
    return Reply(outcome, isUndoable: offersUndo)
  }
}

// MARK: - Making changes, without recording them

extension Editor {
  func commit(_ plan: LibraryPlan) throws -> (inverse: LibraryChange, outcome: Outcome) {
    var departed: [Source] = []
    let made = try library.write { database in
      let before = try database.sources.all()
      let planned = try plan(database)
      let inverse = try planned.change.apply(to: database)
      let after = Set(try database.sources.all().map(\.path))
      departed = before.filter { !after.contains($0.path) }
      return (inverse: inverse, outcome: planned.outcome)
    }
    // A source that has been removed or moved is no longer where its scans are looking.
    for source in departed {
      try jobs.cancel(.scans(of: source.id))
    }
    notices.post(.libraryChanged(made.inverse.changeSet))
    return made
  }

  func writeFiles(console: Console, _ plan: @escaping TagWriteJob.Plan) throws -> TagWriteJob.Report
  {
    let job = TagWriteJob(library: library, helperProgram: helperProgram, plan: plan)
    jobs.start(job)
    defer { notices.post(.libraryChanged(.songs)) }
    return try jobs.wait(for: job.result, console: console) { try jobs.cancel(job) }
  }
}
