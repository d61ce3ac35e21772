import SegueCore
import SegueSystem
import Testing

struct JobControlTests {
  private let control: JobControl = JobControl()
  private let thread: SerialThread = SerialThread("step")
  private let wakeUp: Promise<Void> = Promise()
  /// What the step's own control said when the step went on.
  private let afterwards: Promise<Void> = Promise()

  private func superviseStuckStep(patience: Double) throws -> Bool? {
    try control.supervise(on: thread, patience: patience) { step in
      try wakeUp.wait()
      afterwards.resolve(Result { try step.advance() })
      return true
    }
  }

  @Test func aStepThatGetsNowhereIsLeftBehindAndStopsWhenItWakes() throws {
    #expect(try superviseStuckStep(patience: 0.01) == nil)
    wakeUp.resolve(.success(()))
    #expect(throws: Failure.cancelled) { try afterwards.wait() }
  }

  @Test func cancellingFreesAJobFromAStuckStep() {
    control.cancel()
    #expect(throws: Failure.cancelled) { try superviseStuckStep(patience: .infinity) }
    wakeUp.resolve(.success(()))
  }

  @Test func aStepThatEndsWithinItsGraceOutlastsACancel() throws {
    control.cancel()
    let result = try control.supervise(on: thread, patience: .infinity, grace: 60) { _ in
      Clock.sleep(0.2)
      return 7
    }
    #expect(result == 7)
  }
}
