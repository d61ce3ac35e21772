/// An actor on a `SerialThread`. Unlike tasks, messages sent to it keep their order.
package protocol ThreadedActor: Actor {
  nonisolated var thread: SerialThread { get }
}

extension ThreadedActor {
  package nonisolated func send(_ message: @escaping @Sendable (isolated Self) -> Void) {
    thread.perform { self.assumeIsolated(message) }
  }

  /// Sends a message after a delay, instead of any other that waits under the same name. It does
  /// not keep the actor alive.
  package nonisolated func send(
    _ name: String,
    after seconds: Double,
    _ message: @escaping @Sendable (isolated Self) -> Void
  ) {
    thread.schedule(name, after: seconds) { [weak self] in self?.assumeIsolated(message) }
  }

  /// Sends a message and blocks for its answer. Never call it from the actor's own thread.
  package nonisolated func ask<Value: Sendable>(
    _ question: @escaping @Sendable (isolated Self) throws -> Value
  ) throws -> Value {
    let answer = Promise<Value>()
    send { actor in
      do {
        answer.resolve(.success(try question(actor)))
      } catch {
        answer.resolve(.failure(error))
      }
    }
    return try answer.wait()
  }
}
