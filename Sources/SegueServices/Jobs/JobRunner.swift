import SegueCore
import SegueSystem

/// Runs every job: in its lane's turn, on a thread of low priority, and watched for progress.
actor JobRunner: ThreadedActor {
  private struct LaneState {
    let running: any Job
    let control: JobControl = JobControl()
    var waiting: [any Job]
    var isStalled: Bool = false
  }

  private static let reviewTimer: String = "review"
  private static let reviewSeconds: Double = 0.2
  private static let stalledReviewSeconds: Double = 5

  nonisolated let thread: SerialThread = SerialThread("jobs")
  nonisolated var unownedExecutor: UnownedSerialExecutor { thread.asUnownedSerialExecutor() }

  private nonisolated let notices: Notices
  /// Only those that are busy.
  private var lanes: [Lane: LaneState] = [:]

  init(notices: Notices) {
    self.notices = notices
  }

  nonisolated func start(_ job: any Job) {
    send { $0.enqueue(job) }
  }

  /// Asks the running job to stop and drops those that wait.
  nonisolated func cancel(_ lane: Lane) throws {
    try ask { $0.cancelJobs(in: lane) }
  }

  /// Cancels one job, and leaves the others of its lane.
  nonisolated func cancel(_ job: any Job) throws {
    try ask { $0.cancelJobs(in: job.lane) { $0 === job } }
  }

  /// Gives whether there was anything to cancel.
  @discardableResult
  nonisolated func cancelAll() throws -> Bool {
    try ask { runner in
      for lane in runner.lanes.keys { runner.cancelJobs(in: lane) }
      return !runner.lanes.isEmpty
    }
  }

  /// A scan that is stuck does not count.
  nonisolated func isScanning() throws -> Bool {
    try ask { runner in
      runner.lanes.contains { lane, state in
        if case .scans = lane { !state.isStalled } else { false }
      }
    }
  }

  /// Waits for a job's result and shows progress meanwhile. `cancel` is called if whoever asked
  /// for it goes away.
  nonisolated func wait<Value>(
    for result: Promise<Value>, console: Console, cancel: () throws -> Void
  )
    throws -> Value
  {
    while true {
      if let value = try result.wait(seconds: Self.reviewSeconds) { return value }
      if console.hasLeft() { try cancel() }
      guard let progress = notices.progress.first else { continue }
      let parts = [progress.headline, progress.pace, progress.current.name.description]
      console.showProgress(parts.filter { !$0.isEmpty }.joined(separator: "  "))
    }
  }

  private func enqueue(_ job: any Job) {
    guard let lane = lanes[job.lane] else { return run(job, before: []) }
    if lane.isStalled {
      job.end(.stalled)
    } else {
      lanes[job.lane]?.waiting.append(job)
    }
  }

  private func run(_ job: any Job, before waiting: [any Job]) {
    let lane = LaneState(running: job, waiting: waiting)
    lanes[job.lane] = lane
    Thread.detach("job", background: true) { [control = lane.control] in
      let ending = JobEnding(Result { try job.run(control) })
      self.send { $0.finish(job, ending: ending) }
    }
    // A job that is over by the first review shows no progress at all.
    send(Self.reviewTimer, after: Self.reviewSeconds) { $0.review() }
  }

  private func finish(_ job: any Job, ending: JobEnding) {
    let waiting = lanes.removeValue(forKey: job.lane)?.waiting ?? []
    review()
    job.end(ending)
    if let next = waiting.first { run(next, before: Array(waiting.dropFirst())) }
  }

  private func cancelJobs(in lane: Lane, where isMeant: (any Job) -> Bool = { _ in true }) {
    guard let state = lanes[lane] else { return }
    lanes[lane]?.waiting.removeAll(where: isMeant)
    if isMeant(state.running) { state.control.cancel() }
    for job in state.waiting where isMeant(job) {
      job.end(.cancelled)
    }
  }

  /// Tells how the jobs are going, a few times a second while there are any.
  private func review() {
    let shown = lanes.keys.sorted().compactMap(review)
    if shown != notices.progress { notices.post(.progress(shown)) }

    guard !lanes.isEmpty else { return thread.cancel(Self.reviewTimer) }
    let areAllStalled = lanes.values.allSatisfy(\.isStalled)
    let seconds = areAllStalled ? Self.stalledReviewSeconds : Self.reviewSeconds
    send(Self.reviewTimer, after: seconds) { $0.review() }
  }

  /// Notes whether a lane has stalled, and gives the progress to show for it.
  private func review(_ lane: Lane) -> Progress? {
    guard let state = lanes[lane], let progress = state.control.progress else { return nil }
    let patience = state.running.patience(during: progress.work) ?? .infinity
    let isStalled = state.control.secondsSinceAdvance > patience
    lanes[lane]?.isStalled = isStalled
    if isStalled, !state.isStalled {
      for job in [state.running] + state.waiting { job.end(.stalled) }
    }
    return !isStalled && state.running.shows(progress.work) ? progress : nil
  }
}
