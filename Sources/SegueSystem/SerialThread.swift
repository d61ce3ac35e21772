import Glibc

/// An actor's own thread. Work runs in the order it was sent, may block in C calls, and costs no wake-ups when idle,
/// none of which holds for the shared concurrency pool.
package final class SerialThread: SerialExecutor {
  private struct Mailbox {
    var work: [@Sendable () -> Void] = []
    var timers: [String: (due: Double, work: @Sendable () -> Void)] = [:]
    var timersChanged: Bool = false
    var isClosed: Bool = false
    var thread: pthread_t?
  }

  private let mailbox: Monitor<Mailbox> = Monitor(Mailbox())

  package init(_ name: String, background: Bool = false) {
    Thread.detach(name, background: background) { [mailbox] in
      mailbox.withLock { $0.thread = pthread_self() }
      while let batch = Self.nextBatch(from: mailbox) { for work in batch { work() } }
    }
  }

  deinit { mailbox.update { $0.isClosed = true } }

  package func perform(_ work: @escaping @Sendable () -> Void) {
    mailbox.update { $0.work.append(work) }
  }

  /// Runs `work` after a delay, in place of any other waiting under the same name.
  package func schedule(
    _ name: String, after seconds: Double, _ work: @escaping @Sendable () -> Void
  ) {
    mailbox.update { ($0.timers[name], $0.timersChanged) = ((Clock.now + seconds, work), true) }
  }

  package func cancel(_ name: String) {
    mailbox.update { ($0.timers[name], $0.timersChanged) = (nil, true) }
  }
  package func isScheduled(_ name: String) -> Bool { mailbox.withLock { $0.timers[name] != nil } }

  package func enqueue(_ job: consuming ExecutorJob) {
    let (job, executor) = (UnownedJob(job), asUnownedSerialExecutor())
    perform { job.runSynchronously(on: executor) }
  }

  package func checkIsolated() { precondition(mailbox.withLock { $0.thread } == pthread_self()) }

  private static func nextBatch(from mailbox: Monitor<Mailbox>) -> [@Sendable () -> Void]? {
    let due = mailbox.withLock { $0.timers.values.map(\.due).min() }
    mailbox.wait(seconds: due.map { $0 - Clock.now }) {
      !$0.work.isEmpty || $0.timersChanged || $0.isClosed
    }
    return mailbox.withLock { box in
      let now = Clock.now
      let batch = box.work + box.timers.values.filter { $0.due <= now }.map(\.work)
      (box.work, box.timers, box.timersChanged) = (
        [], box.timers.filter { $0.value.due > now }, false
      )
      return batch.isEmpty && box.isClosed ? nil : batch
    }
  }
}

/// An actor on a `SerialThread`. Unlike tasks, messages sent to it keep their order.
package protocol ThreadedActor: Actor {
  nonisolated var thread: SerialThread { get }
}

extension ThreadedActor {
  package nonisolated func send(_ message: @escaping @Sendable (isolated Self) -> Void) {
    thread.perform { self.assumeIsolated(message) }
  }

  /// Sends a message and blocks for its answer. Never call it from the actor's own thread.
  package nonisolated func ask<Value: Sendable>(
    _ question: @escaping @Sendable (isolated Self) throws -> Value
  ) throws
    -> Value
  {
    let answer = Promise<Value>()
    send { actor in
      do { answer.resolve(.success(try question(actor))) } catch { answer.resolve(.failure(error)) }
    }
    return try answer.wait()
  }

  package nonisolated func send(
    _ name: String, after seconds: Double, _ message: @escaping @Sendable (isolated Self) -> Void
  ) {
    thread.schedule(name, after: seconds) { [weak self] in self?.assumeIsolated(message) }
  }
}
