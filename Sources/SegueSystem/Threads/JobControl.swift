import SegueCore

/// What a job shares with its runner: how far it has come, and whether it is still wanted.
package final class JobControl: Sendable {
  private struct State {
    var progress: Progress?
    var started: Double = Clock.now
    var lastAdvance: Double = Clock.now
    var isCancelled: Bool = false
  }

  private let state: Monitor<State> = Monitor(State())

  package init() {}

  /// Nil until the job has begun some work.
  package var progress: Progress? {
    let state = state.current
    guard var progress = state.progress else { return nil }
    progress.perSecond = Double(progress.done) / max(0.001, state.lastAdvance - state.started)
    return progress
  }

  /// By this a mount that hangs is told from one that is slow.
  package var secondsSinceAdvance: Double { Clock.now - state.current.lastAdvance }

  /// Starts counting a new kind of work. A total of zero is unknown.
  package func begin(_ work: Progress.Work, total: Int = 0) throws {
    var progress = Progress(work)
    progress.total = total
    state.withLock { state in
      state.progress = progress
      state.started = Clock.now
    }
    try advance()
  }

  /// Says that the job is getting somewhere. Once it is cancelled, this throws `Failure.cancelled`.
  package func advance(by count: Int = 0, at path: FilePath? = nil) throws {
    try state.withLock { state in
      state.lastAdvance = Clock.now
      state.progress?.done += count
      if let path { state.progress?.current = path }
      if state.isCancelled { throw Failure.cancelled }
    }
  }

  package func cancel() {
    state.withLock { $0.isCancelled = true }
  }
}

// MARK: - Waiting

extension JobControl {
  private static let pollSeconds: Double = 0.05

  /// Waits for the lock on a file, by which the jobs of several processes take turns. It lasts as
  /// long as the result is kept.
  package func waitForLock(on path: FilePath) throws -> File {
    let lock = try File.writable(path)
    while !lock.tryLock() {
      try advance()
      Clock.sleep(Self.pollSeconds)
    }
    return lock
  }

  /// Runs a step that may hang on a mount, on a thread that can be left behind with it.
  ///
  /// It gives nil if the step gets nowhere for `patience` seconds, and throws if the step is not
  /// over `grace` seconds after the job is cancelled. The step advances its own control, which
  /// throws once it is left.
  package func supervise<Value: Sendable>(
    on thread: SerialThread,
    patience: Double,
    grace: Double = 0,
    _ step: @escaping @Sendable (JobControl) throws -> Value
  ) throws -> Value? {
    let inner = JobControl()
    let result = Promise<Value>()
    thread.perform { result.resolve(Result { try step(inner) }) }
    defer { inner.cancel() }

    var graceLeft = grace
    while inner.secondsSinceAdvance < patience {
      if let value = try result.wait(seconds: Self.pollSeconds) { return value }
      guard state.current.isCancelled else { continue }
      graceLeft -= Self.pollSeconds
      if graceLeft < 0 { throw Failure.cancelled }
    }
    return nil
  }
}
