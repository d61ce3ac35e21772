import CSystem
import Glibc
import SegueCore

package enum Clock {
  /// Seconds on a clock that never jumps.
  package static var now: Double {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }

  /// Seconds since 1970.
  package static var date: Int { time(nil) }

  package static func sleep(_ seconds: Double) { usleep(UInt32(seconds * 1e6)) }
}

package enum Thread {
  private final class Work {
    let body: @Sendable () -> Void
    init(_ body: @escaping @Sendable () -> Void) { self.body = body }
  }

  /// Runs `body` on a thread of its own that nobody joins, so one stuck on a dead mount holds nothing up.
  package static func detach(
    _ name: String, background: Bool = false, _ body: @escaping @Sendable () -> Void
  ) {
    let work = Work {
      segue_name_thread(name)
      if background { segue_lower_thread_priority() }
      body()
    }
    var thread = pthread_t()
    let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { pointer in
      if let pointer { Unmanaged<Work>.fromOpaque(pointer).takeRetainedValue().body() }
      return nil
    }
    let pointer = Unmanaged.passRetained(work).toOpaque()
    while pthread_create(&thread, nil, start, pointer) != 0 { Clock.sleep(0.05) }
    pthread_detach(thread)
  }

  /// The result of `body`, or nil if it takes too long, in which case it is left to finish alone.
  package static func attempt<Value: Sendable>(
    within seconds: Double, _ body: @escaping @Sendable () throws -> Value
  )
    throws -> Value?
  {
    let promise = Promise<Value>()
    detach("attempt") { promise.resolve(Result(catching: body)) }
    return try promise.wait(seconds: seconds)
  }

  /// Gives memory that a large job has freed back to the system.
  package static func releaseFreeMemory() { segue_release_free_memory() }
}

/// A value behind a lock, whose changes other threads can wait for. All access to the value holds the lock.
package final class Monitor<Value>: @unchecked Sendable {
  private var value: Value
  private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
  private let condition: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)

  package init(_ value: Value) {
    self.value = value
    var attributes = pthread_condattr_t()
    pthread_condattr_init(&attributes)
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC)
    pthread_mutex_init(mutex, nil)
    pthread_cond_init(condition, &attributes)
  }

  deinit {
    pthread_cond_destroy(condition)
    pthread_mutex_destroy(mutex)
    condition.deallocate()
    mutex.deallocate()
  }

  package var current: Value { withLock { $0 } }

  /// Reads or changes the value without waking anyone.
  package func withLock<Output>(_ body: (inout Value) throws -> Output) rethrows -> Output {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return try body(&value)
  }

  /// Changes the value and wakes all who wait on it.
  @discardableResult
  package func update<Output>(_ body: (inout Value) throws -> Output) rethrows -> Output {
    defer { pthread_cond_broadcast(condition) }
    return try withLock(body)
  }

  /// Waits until `take` gives something, or gives nil after `seconds`.
  @discardableResult
  package func wait<Output>(seconds: Double? = nil, for take: (inout Value) throws -> Output?)
    rethrows -> Output?
  {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    let end = seconds.map { Clock.now + max(0, $0) }
    while true {
      if let output = try take(&value) { return output }
      guard let end else {
        pthread_cond_wait(condition, mutex)
        continue
      }
      var deadline = timespec(tv_sec: Int(end), tv_nsec: Int((end - end.rounded(.down)) * 1e9))
      if pthread_cond_timedwait(condition, mutex, &deadline) == ETIMEDOUT {
        return try take(&value)
      }
    }
  }

  @discardableResult
  package func wait(seconds: Double? = nil, until isReady: (Value) -> Bool) -> Bool {
    wait(seconds: seconds, for: { isReady($0) ? true : nil }) ?? false
  }
}

/// A result that one thread waits for and another provides. The first one provided counts.
package final class Promise<Value: Sendable>: Sendable {
  private let result: Monitor<Result<Value, any Error>?> = Monitor(nil)

  package init() {}

  package func resolve(_ outcome: Result<Value, any Error>) { result.update { $0 = $0 ?? outcome } }
  package func wait(seconds: Double) throws -> Value? {
    try result.wait(seconds: seconds, for: { $0 })?.get()
  }
  package func wait() throws -> Value {
    try (result.wait(for: { $0 }) ?? .failure(Failure.cancelled)).get()
  }
}

/// A descriptor that becomes readable when any thread rings it, to wake a `poll` loop.
package final class Doorbell: Sendable {
  package let descriptor: Int32 = eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK))

  package init() {}
  deinit { close(descriptor) }

  package func ring() { eventfd_write(descriptor, 1) }

  package func reset() {
    var count: eventfd_t = 0
    eventfd_read(descriptor, &count)
  }
}

/// Waits until some of the descriptors can be read or have hung up, and gives what happened to each.
package func waitForInput(_ descriptors: [Int32], seconds: Double?) -> [(
  isReady: Bool, hasHungUp: Bool
)] {
  var polls = descriptors.map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
  poll(
    &polls, nfds_t(polls.count),
    seconds.map { Int32(($0.clamped(to: 0...86400) * 1000).rounded(.up)) } ?? -1)
  return polls.map { ($0.revents != 0, $0.revents & Int16(POLLHUP | POLLERR | POLLNVAL) != 0) }
}
