import SegueCore
import SegueStore
import SegueSystem

/// Makes every edit that can be undone, and keeps their history.
///
/// The three kinds never wait for one another: an edit of the queue takes a turn of its actor, an
/// edit of the library one transaction, and an edit of files a job. Only undo and redo wait, for
/// the edits under way, since one of those may be the step that is meant.
final class Editor: Sendable {
  typealias QueueEdit = @Sendable (isolated QueueActor) throws -> PlaybackOutcome
  typealias LibraryPlan = (Database) throws -> (change: LibraryChange, outcome: Outcome)

  private let library: Library
  private let queue: QueueActor
  private let importer: ImportActor
  private let jobs: JobRunner
  private let notices: Notices
  private let helperProgram: FilePath?
  private let keepsHistory: Bool

  /// Its lock is never held through any work.
  private let history: Monitor<History> = Monitor(History())
  private let editsUnderWay: Monitor<Int> = Monitor(0)
  /// Held from a transaction's start until it is in the history, so that both have one order.
  private let libraryTurn: Monitor<Void> = Monitor(())

  /// Without `keepsHistory`, the process ends before anything could be undone.
  init(
    library: Library,
    queue: QueueActor,
    importer: ImportActor,
    jobs: JobRunner,
    notices: Notices,
    helperProgram: FilePath?,
    keepsHistory: Bool
  ) {
    self.library = library
    self.queue = queue
    self.importer = importer
    self.jobs = jobs
    self.notices = notices
    self.helperProgram = helperProgram
    self.keepsHistory = keepsHistory
  }

  func editQueue(_ edit: @escaping QueueEdit) throws -> Reply {
    try queue.ask { [self] actor in
      var before = actor.snapshot
      let outcome = try edit(actor)
      before.isLeftByEdit = before.queue.current != actor.queue.current
      return record(.playback(outcome), undoneBy: .queue(before))
    }
  }

  /// `plan` is read in the transaction that makes the change, so no other edit, from this process
  /// or another, can come between the two.
  func editLibrary(_ plan: LibraryPlan) throws -> Reply {
    try whileUnderWay {
      try libraryTurn.withLock { _ in
        let made = try commit(plan)
        return record(made.outcome, undoneBy: .library(made.inverse))
      }
    }
  }

  /// The files that were written can be undone even if others failed.
  func editFiles(console: Console, _ plan: @escaping TagWriteJob.Plan) throws -> Reply {
    try whileUnderWay {
      let report = try writeFiles(plan, console: console)
      let failure = Failure(summarising: report.failures)
      if let failure, report.inverse.isEmpty { throw failure }
      let reply = record(report.outcome, undoneBy: .files(report.inverse))
      if let failure { throw failure }
      return reply
    }
  }

  private func record(_ outcome: Outcome, undoneBy change: Change) -> Reply {
    history.withLock { $0.record(outcome, undoneBy: change) }
    return Reply(outcome, isUndoable: keepsHistory)
  }

  private func whileUnderWay(alone: Bool = false, _ edit: () throws -> Reply) rethrows -> Reply {
    editsUnderWay.wait { count -> Bool? in
      if alone, count > 0 { return nil }
      count += 1
      return true
    }
    defer { editsUnderWay.update { $0 -= 1 } }
    return try edit()
  }

  private func commit(_ plan: LibraryPlan) throws -> (inverse: LibraryChange, outcome: Outcome) {
    var departed: [Source] = []
    let made = try library.write { database in
      let sources = try database.sources.all()
      let planned = try plan(database)
      let inverse = try planned.change.apply(to: database)
      departed = try sources.filter { try database.sources.current($0) == nil }
      return (inverse: inverse, outcome: planned.outcome)
    }
    // A source that has been removed or moved is no longer where its scans are looking.
    for source in departed {
      try jobs.cancel(.scans(of: source.id))
    }
    notices.post(.libraryChanged(made.inverse.changeSet))
    return made
  }

  private func writeFiles(_ plan: @escaping TagWriteJob.Plan, console: Console) throws
    -> TagWriteJob.Report
  {
    let job = TagWriteJob(library: library, helperProgram: helperProgram, plan: plan)
    jobs.start(job)
    defer { notices.post(.libraryChanged(.songs)) }
    return try jobs.wait(for: job.result, in: [job.lane], console: console)
  }
}

// MARK: - Undo and redo

extension Editor {
  /// A step that fails whole stays in the history, to be tried again.
  func step(_ direction: History.Direction, console: Console) throws -> Reply {
    try whileUnderWay(alone: true) {
      guard let step = history.withLock({ $0.take(direction) }) else {
        throw nothingToDo(direction)
      }
      let taken: (inverse: Change, failure: Failure?)
      do {
        taken = try take(step, console: console)
      } catch {
        history.withLock { $0.put(step, going: direction) }
        throw error
      }
      let wayBack = History.Step(outcome: step.outcome, change: taken.inverse)
      history.withLock { $0.put(wayBack, going: direction.opposite) }
      if let failure = taken.failure { throw failure }
      return Reply(direction == .back ? .undone(step.outcome) : .redone(step.outcome))
    }
  }

  /// The failure is that of a step which is over all the same.
  private func take(_ step: History.Step, console: Console) throws -> (Change, Failure?) {
    switch step.change {
    case .queue(let snapshot):
      return (.queue(try queue.ask { try $0.restore(snapshot) }), nil)

    case .library(let change):
      let inverse = try commit { _ in (change, step.outcome) }.inverse
      try scanSource(broughtBackBy: inverse)
      return (.library(inverse), nil)

    case .files(let changes):
      let report = try writeFiles(
        { [outcome = step.outcome] _ in (changes, outcome) }, console: console)
      let failure = Failure(summarising: report.failures)
      // Trying again cannot help files that have been retagged since.
      let mayYetSucceed = report.inverse.isEmpty && report.outdated < report.failures.count
      if let failure, mayYetSucceed { throw failure }
      return (.files(report.inverse), failure)
    }
  }

  /// A source that has come back, or moved, needs its path index made anew.
  private func scanSource(broughtBackBy inverse: LibraryChange) throws {
    switch inverse {
    case .removeSource(let path), .moveSource(let path, _, _):
      let source = try library.read { try $0.sources.source(at: path) }
      importer.send { $0.scan(source, quietly: true) }
    case .playlists, .favourites, .memberships, .tags, .restoreSource:
      break
    }
  }

  private func nothingToDo(_ direction: History.Direction) -> Failure {
    let verb = direction == .back ? "undo" : "redo"
    let reason = keepsHistory ? "" : ": edits can be taken back only while the player runs"
    return Failure("There is nothing to \(verb)\(reason)")
  }
}
