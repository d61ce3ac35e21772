import Glibc

/// A value behind a lock, whose changes other threads can wait for.
///
/// It is safe to share because every access to the value holds the lock.
package final class Monitor<Value>: @unchecked Sendable {
  private var value: Value
  // On the heap, because pthreads need addresses that never change.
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
  package func wait<Output>(
    seconds: Double? = nil,
    for take: (inout Value) throws -> Output?
  ) rethrows -> Output? {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    let deadline = seconds.map { timespec(seconds: Clock.now + max(0, $0)) }
    repeat {
      if let output = try take(&value) { return output }
    } while isWoken(before: deadline)
    return try take(&value)
  }

  /// Waits until the value is ready, and says whether it was so within `seconds`.
  @discardableResult
  package func wait(seconds: Double? = nil, until isReady: (Value) -> Bool) -> Bool {
    let ready: Void? = wait(seconds: seconds, for: { isReady($0) ? () : nil })
    return ready != nil
  }

  /// Waits for as long as it takes `take` to give something.
  package func waitToTake<Output>(_ take: (inout Value) throws -> Output?) rethrows -> Output {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    while true {
      if let output = try take(&value) { return output }
      pthread_cond_wait(condition, mutex)
    }
  }

  /// Sleeps without the lock, which must be held.
  private func isWoken(before deadline: timespec?) -> Bool {
    guard var deadline else {
      pthread_cond_wait(condition, mutex)
      return true
    }
    return pthread_cond_timedwait(condition, mutex, &deadline) != ETIMEDOUT
  }
}
