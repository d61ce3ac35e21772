import SegueCore

/// The edits that can be undone, and the undone ones that can be made again.
struct History {
  enum Direction {
    case back, forward
  }

  struct Step {
    /// What the edit did when it was first made.
    let outcome: Outcome
    /// Goes in the direction under which the step is kept.
    let change: Change
  }

  /// The next to be taken is the last.
  private var steps: [Direction: [Step]] = [:]

  /// Notes a new edit, after which nothing can be redone.
  mutating func record(_ outcome: Outcome, undoneBy change: Change) {
    let kept = steps[.back, default: []].suffix(Limits.undoSteps - 1)
    steps = [.back: kept + [Step(outcome: outcome, change: change)]]
  }

  mutating func take(_ direction: Direction) -> Step? {
    steps[direction]?.popLast()
  }

  mutating func put(_ step: Step, going direction: Direction) {
    steps[direction, default: []].append(step)
  }
}

extension History.Direction {
  var opposite: History.Direction { self == .back ? .forward : .back }
}
