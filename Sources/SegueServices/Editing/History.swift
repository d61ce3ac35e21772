import SegueCore
import SegueSystem

/// The edits that can be undone, and the undone ones that can be made again.
///
/// Edits are kept in the order that they were asked for, which is not the order that they end in:
/// a queue edit overtakes a long write of tags. Its lock is never held through any work.
final class History: Sendable {
  enum Direction {
    case back, forward

    var opposite: Direction { self == .back ? .forward : .back }
    var verb: String { self == .back ? "undo" : "redo" }
  }

  /// A position in that order.
  struct Turn: Hashable, Comparable {
    fileprivate let number: Int

    static func < (left: Turn, right: Turn) -> Bool { left.number < right.number }
  }

  struct Step {
    let turn: Turn
    /// What the edit did when it was first made.
    let outcome: Outcome
    /// Goes in the direction under which the step is kept.
    let change: Change
    /// Whether making the change has been tried, and has failed.
    var hasFailed: Bool = false
  }

  private struct State {
    /// In the order of their turns.
    var steps: [Direction: [Step]] = [:]
    var openTurns: Set<Turn> = []
    var lastNumber: Int = 0

    /// The step that an undo or redo in this turn means, as far as is known yet.
    func index(going direction: Direction, in turn: Turn) -> Int? {
      steps[direction]?.lastIndex { $0.turn < turn }
    }

    /// False while an earlier command, which has not ended, may yet change which step is meant.
    func isCertain(going direction: Direction, in turn: Turn) -> Bool {
      let earlier = openTurns.filter { $0 < turn }
      guard direction == .back, let index = index(going: .back, in: turn) else {
        return earlier.isEmpty
      }
      let candidate = steps[.back, default: []][index]
      return earlier.allSatisfy { $0 < candidate.turn }
    }
  }

  private let state: Monitor<State> = Monitor(State())

  /// Every turn must be closed, whatever came of it.
  func openTurn() -> Turn {
    state.withLock { state in
      state.lastNumber += 1
      let turn = Turn(number: state.lastNumber)
      state.openTurns.insert(turn)
      return turn
    }
  }

  func close(_ turn: Turn) {
    state.update { _ = $0.openTurns.remove(turn) }
  }

  /// Notes a new edit, after which nothing can be redone.
  func record(_ step: Step) {
    state.withLock { $0.steps[.forward] = [] }
    put(step, going: .back)
  }

  func put(_ step: Step, going direction: Direction) {
    state.update { state in
      var steps = state.steps[direction, default: []]
      steps.insert(step, at: steps.partitionPoint { $0.turn > step.turn })
      state.steps[direction] = steps.suffix(Limits.undoSteps)
    }
  }

  /// Waits until it is certain which step is meant, and takes that out. Nil if there is none.
  func takeStep(going direction: Direction, in turn: Turn) -> Step? {
    state.wait { $0.isCertain(going: direction, in: turn) }
    return state.withLock { state in
      guard let index = state.index(going: direction, in: turn) else { return nil }
      return state.steps[direction]?.remove(at: index)
    }
  }

  /// Whether `takeStep` would at once give an edit of the queue.
  func isQueueEditNext(going direction: Direction, in turn: Turn) -> Bool {
    state.withLock { state in
      guard state.isCertain(going: direction, in: turn) else { return false }
      guard let index = state.index(going: direction, in: turn) else { return false }
      if case .queue = state.steps[direction]?[index].change { return true }
      return false
    }
  }
}
