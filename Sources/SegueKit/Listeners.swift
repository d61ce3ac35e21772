/// The event sequences of a player that are still being read.
struct Listeners {
  typealias Listener = AsyncStream<PlayerEvent>.Continuation

  private var listeners: [Listener] = []

  mutating func add(_ listener: Listener) {
    listeners.append(listener)
  }

  /// Tells each listener, and forgets those that have stopped reading.
  mutating func send(_ event: PlayerEvent) {
    listeners.removeAll { listener in
      guard case .terminated = listener.yield(event) else { return false }
      return true
    }
  }

  /// Ends every sequence.
  mutating func finish() {
    for listener in listeners {
      listener.finish()
    }
    listeners = []
  }
}
