/// A result that one thread waits for and another provides.
package final class Promise<Value: Sendable>: Sendable {
  private let result: Monitor<Result<Value, any Error>?> = Monitor(nil)

  package init() {}

  /// Only the first outcome counts.
  package func resolve(_ outcome: Result<Value, any Error>) {
    result.update { result in
      if result == nil { result = outcome }
    }
  }

  /// Nil if there is no outcome within the time.
  package func wait(seconds: Double) throws -> Value? {
    try result.wait(seconds: seconds, for: { $0 })?.get()
  }

  package func wait() throws -> Value {
    try result.waitToTake { $0 }.get()
  }
}
