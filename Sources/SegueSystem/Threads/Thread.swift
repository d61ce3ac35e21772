import CSystem
import Glibc

package enum Thread {
  /// Carries a closure through `pthread_create`'s one pointer.
  private final class Work {
    let body: @Sendable () -> Void

    init(_ body: @escaping @Sendable () -> Void) { self.body = body }
  }

  /// How long to wait for other threads to end, when the system has no room for one more.
  private static let retrySeconds: Double = 0.05

  /// Runs `body` on a thread of its own. Nobody joins it, so one that is stuck on a dead mount
  /// holds nothing up.
  package static func detach(
    _ name: String,
    background: Bool = false,
    _ body: @escaping @Sendable () -> Void
  ) {
    let work = Work {
      segue_name_thread(name)
      if background { segue_lower_thread_priority() }
      body()
    }
    let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { pointer in
      if let pointer { Unmanaged<Work>.fromOpaque(pointer).takeRetainedValue().body() }
      return nil
    }
    let pointer = Unmanaged.passRetained(work).toOpaque()
    var thread = pthread_t()
    while pthread_create(&thread, nil, start, pointer) != 0 {
      Clock.sleep(retrySeconds)
    }
    pthread_detach(thread)
  }

  /// The result of `body`, or nil if it takes too long, in which case it is left to finish alone.
  package static func attempt<Value: Sendable>(
    within seconds: Double,
    _ body: @escaping @Sendable () throws -> Value
  ) throws -> Value? {
    let promise = Promise<Value>()
    detach("attempt") { promise.resolve(Result(catching: body)) }
    return try promise.wait(seconds: seconds)
  }

  /// Gives memory that a large job has freed back to the system.
  package static func releaseFreeMemory() { segue_release_free_memory() }
}
