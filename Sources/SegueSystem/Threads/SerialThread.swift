import Glibc

/// An actor's own thread. Work runs in the order it was sent, may block in C calls, and costs no
/// wake-ups when idle, none of which holds for the shared concurrency pool.
package final class SerialThread: SerialExecutor {
  package typealias Work = @Sendable () -> Void

  private struct Timer {
    let due: Double
    let work: Work
  }

  private struct Mailbox {
    var work: [Work] = []
    var timers: [String: Timer] = [:]
    /// Tells the thread that it may be sleeping toward the wrong time.
    var haveTimersChanged: Bool = false
    var isClosed: Bool = false
    var thread: pthread_t?

    var nextDue: Double? { timers.values.map(\.due).min() }
    var needsAttention: Bool { !work.isEmpty || haveTimersChanged || isClosed }

    mutating func setTimer(_ name: String, to timer: Timer?) {
      timers[name] = timer
      haveTimersChanged = true
    }

    /// Takes out what is to run now. Nil when nothing ever will again.
    mutating func takeBatch(now: Double) -> [Work]? {
      var batch = work
      work = []
      for (name, timer) in timers where timer.due <= now {
        batch.append(timer.work)
        timers[name] = nil
      }
      haveTimersChanged = false
      return batch.isEmpty && isClosed ? nil : batch
    }
  }

  private let mailbox: Monitor<Mailbox> = Monitor(Mailbox())

  package init(_ name: String, background: Bool = false) {
    Thread.detach(name, background: background) { [mailbox] in
      mailbox.withLock { $0.thread = pthread_self() }
      while let batch = Self.nextBatch(from: mailbox) {
        for work in batch { work() }
      }
    }
  }

  deinit { mailbox.update { $0.isClosed = true } }

  package func perform(_ work: @escaping Work) {
    mailbox.update { $0.work.append(work) }
  }

  /// Returns when all that has been sent so far is done, or the time is over. Nil is no limit.
  package func drain(within seconds: Double? = nil) {
    let done = Monitor(false)
    perform { done.update { $0 = true } }
    done.wait(seconds: seconds) { $0 }
  }

  /// Runs `work` after a delay, instead of any other that waits under the same name.
  package func schedule(_ name: String, after seconds: Double, _ work: @escaping Work) {
    let timer = Timer(due: Clock.now + seconds, work: work)
    mailbox.update { $0.setTimer(name, to: timer) }
  }

  package func cancel(_ name: String) {
    mailbox.update { $0.setTimer(name, to: nil) }
  }

  package func isScheduled(_ name: String) -> Bool {
    mailbox.withLock { $0.timers[name] != nil }
  }

  package func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    let executor = asUnownedSerialExecutor()
    perform { job.runSynchronously(on: executor) }
  }

  package func checkIsolated() {
    precondition(mailbox.withLock { $0.thread } == pthread_self())
  }

  private static func nextBatch(from mailbox: Monitor<Mailbox>) -> [Work]? {
    let due = mailbox.withLock { $0.nextDue }
    mailbox.wait(seconds: due.map { $0 - Clock.now }, until: \.needsAttention)
    return mailbox.withLock { $0.takeBatch(now: Clock.now) }
  }
}
