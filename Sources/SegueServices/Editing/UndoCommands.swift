import SegueCore
import SegueStore

/// Carries out undo and redo, which are one operation in two directions.
struct UndoCommands {
  /// What came of making a step's change.
  private struct Attempt {
    /// Takes back what was done. Nil if that was nothing.
    var inverse: Change?
    /// What is still to do, and stays in the history to be tried again.
    var rest: Change?
    var failure: Failure?
  }

  let editor: Editor
  let importer: ImportActor

  func run(_ direction: History.Direction, console: Console) throws -> Reply {
    let history = editor.history
    let turn = editor.openTurn()
    defer { history.close(turn) }
    guard let step = history.takeStep(going: direction, in: turn) else {
      throw nothingToDo(direction)
    }

    let attempt: Attempt
    do {
      attempt = try make(step, console: console)
    } catch {
      attempt = Attempt(rest: step.change, failure: Failure(error))
    }

    if let inverse = attempt.inverse {
      let wayBack = History.Step(turn: turn, outcome: step.outcome, change: inverse)
      history.put(wayBack, going: direction.opposite)
    }
    guard let failure = attempt.failure else {
      return Reply(direction == .back ? .undone(step.outcome) : .redone(step.outcome))
    }
    throw dealWith(failure, of: step, leaving: attempt.rest, going: direction)
  }

  /// What is left of a step gets one more try, and is then given up so that it blocks no earlier
  /// one. Gives the failure, which says so.
  private func dealWith(
    _ failure: Failure, of step: History.Step, leaving rest: Change?,
    going direction: History.Direction
  ) -> Failure {
    let isCancelled = failure.kind == .cancelled
    var advice = "That step is given up, and the next \(direction.verb) goes past it."
    if let rest, isCancelled || !step.hasFailed {
      let again = History.Step(
        turn: step.turn, outcome: step.outcome, change: rest,
        hasFailed: step.hasFailed || !isCancelled)
      editor.history.put(again, going: direction)
      advice = "The next \(direction.verb) tries once more."
    }
    if isCancelled { return failure }
    let stop = failure.message.hasSuffix(".") ? "" : "."
    return Failure("\(failure.message)\(stop) \(advice)", kind: failure.kind)
  }

  private func make(_ step: History.Step, console: Console) throws -> Attempt {
    switch step.change {
    case .queue(let snapshot):
      return Attempt(inverse: .queue(try editor.queue.ask { try $0.restore(snapshot) }))
    case .library(let change):
      let inverse = try editor.commit { _ in (change, step.outcome) }.inverse
      scanSource(broughtBackBy: inverse)
      return Attempt(inverse: .library(inverse))
    case .files(let changes):
      return try write(changes, as: step.outcome, console: console)
    }
  }

  private func write(_ changes: [FileChange], as outcome: Outcome, console: Console) throws
    -> Attempt
  {
    let report = try editor.writeFiles(console: console) { _ in (changes, outcome) }
    return Attempt(
      inverse: report.inverse.isEmpty ? nil : .files(report.inverse),
      rest: report.worthAnotherTry.isEmpty ? nil : .files(report.worthAnotherTry),
      failure: Failure(summarising: report.failures))
  }

  /// A source that has come back, or moved, needs its path index made anew.
  private func scanSource(broughtBackBy inverse: LibraryChange) {
    switch inverse {
    case .removeSource(let path), .moveSource(let path, _, _):
      importer.send { $0.scanQuietly { $0.path == path } }
    case .several(let inverses):
      inverses.forEach(scanSource)
    case .playlists, .favourites, .memberships, .tags, .forgetListens, .restoreListens, .tallies,
      .restoreSource:
      break
    }
  }

  private func nothingToDo(_ direction: History.Direction) -> Failure {
    let reason = editor.offersUndo ? "" : ": edits can be taken back only while the player runs"
    return Failure("There is nothing to \(direction.verb)\(reason)")
  }
}
