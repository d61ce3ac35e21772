import SegueCore
import SegueSystem
import Testing

@testable import SegueServices

@Test func jobsOfOneLaneTakeTurnsAndOtherLanesDoNotWait() {
  let runner = JobRunner(notices: Notices())
  let first = HeldJob(in: .copies(from: .unsaved))
  let second = HeldJob(in: .copies(from: .unsaved))
  let other = HeldJob(in: .tagWrites)
  [first, second, other].forEach(runner.start)

  #expect(first.starts())
  #expect(other.starts())
  other.release()
  #expect(other.ends(with: .finished))
  #expect(!second.hasStarted.current)

  first.release()
  second.release()
  #expect(second.ends(with: .finished))
}

@Test func cancellingALaneStopsItsJobDropsTheNextAndSparesOtherLanes() throws {
  let runner = JobRunner(notices: Notices())
  let running = HeldJob(in: .copies(from: .unsaved))
  let waiting = HeldJob(in: .copies(from: .unsaved))
  let other = HeldJob(in: .tagWrites)
  [running, waiting, other].forEach(runner.start)
  #expect(running.starts())

  try runner.cancel(.copies(from: .unsaved))
  #expect(running.ends(with: .cancelled))
  #expect(waiting.ends(with: .cancelled))
  #expect(!waiting.hasStarted.current)

  other.release()
  #expect(other.ends(with: .finished))
  #expect(try !runner.cancelAll())
}

@Test func cancellingOneJobLeavesTheOthersOfItsLane() throws {
  let runner = JobRunner(notices: Notices())
  let running = HeldJob(in: .tagWrites)
  let waiting = HeldJob(in: .tagWrites)
  [running, waiting].forEach(runner.start)

  try runner.cancel(waiting)
  #expect(waiting.ends(with: .cancelled))
  running.release()
  #expect(running.ends(with: .finished))
}

@Test func aJobThatGetsNowhereIsStalledAndNoOtherWaitsForIt() {
  let runner = JobRunner(notices: Notices())
  let stuck = HeldJob(in: .copies(from: .unsaved), patience: 0.01)
  runner.start(stuck)
  #expect(stuck.ends(with: .stalled))

  let later = HeldJob(in: .copies(from: .unsaved))
  runner.start(later)
  #expect(later.ends(with: .stalled))

  stuck.release()
  #expect(stuck.ends(with: .stalled, .finished))
}

@Test func progressIsPostedWhileAJobRunsAndClearedAfterIt() {
  let notices = Notices()
  let totals = Monitor([Int]())
  let subscription = notices.subscribe { notice in
    guard case .progress(let jobs) = notice else { return }
    totals.update { $0 = jobs.map(\.total) }
  }
  defer { withExtendedLifetime(subscription) {} }
  let runner = JobRunner(notices: notices)
  let job = HeldJob(in: .copies(from: .unsaved))

  runner.start(job)
  #expect(totals.wait(seconds: 10) { $0 == [5] })
  job.release()
  #expect(totals.wait(seconds: 10) { $0.isEmpty })
}
