import SegueCore
import SegueSystem

@testable import SegueServices

/// A job that works until the test lets it go.
final class HeldJob: Job {
  let lane: Lane
  let hasStarted = Monitor(false)
  let endings = Monitor([JobEnding]())
  private let isReleased = Monitor(false)
  /// With a patience, it gets nowhere while it is held.
  private let patience: Double?

  init(in lane: Lane, patience: Double? = nil) {
    self.lane = lane
    self.patience = patience
  }

  func release() { isReleased.update { $0 = true } }
  func starts() -> Bool { hasStarted.wait(seconds: 10) { $0 } }
  func ends(with expected: JobEnding...) -> Bool { endings.wait(seconds: 10) { $0 == expected } }

  func run(_ control: JobControl) throws {
    try control.begin(.copying, total: 5)
    hasStarted.update { $0 = true }
    while !isReleased.wait(seconds: 0.005, until: { $0 }) {
      if patience == nil { try control.advance() }
    }
  }

  func end(_ ending: JobEnding) { endings.update { $0.append(ending) } }
  func patience(during work: Progress.Work) -> Double? { patience }
}
