import SegueCore
import SegueSystem

/// Runs producers on threads of their own while the calling thread consumes what they make.
final class Pipeline<Item: Sendable>: Sendable {
  private struct State {
    var batch: [Item] = []
    var weight: Int = 0
    var producersLeft: Int
    /// The first error on either side, which stops both.
    var error: (any Error)?
  }

  /// A batch is handed over after this long even if it is light, so that slow sources show
  /// progress.
  private static var patienceSeconds: Double { 0.25 }

  private let producers: Int
  private let batchWeight: Int
  private let state: Monitor<State>

  /// A batch is handed over when it weighs `batchWeight`, and producers wait until it has been.
  init(producers: Int, batchWeight: Int) {
    self.producers = producers
    self.batchWeight = batchWeight
    state = Monitor(State(producersLeft: producers))
  }

  /// Each producer calls `emit` with what it makes.
  func run(
    produce: @escaping @Sendable () throws -> Void,
    consume: ([Item]) throws -> Void
  ) throws {
    for _ in 0..<producers {
      Thread.detach("import", background: true) { [self] in
        do { try produce() } catch { stop(with: error) }
        state.update { $0.producersLeft -= 1 }
      }
    }
    while true {
      let taken = takeBatch()
      do {
        if !taken.batch.isEmpty { try consume(taken.batch) }
      } catch {
        stop(with: error)
        throw error
      }
      if let error = taken.error { throw error }
      if taken.producersLeft == 0 { return }
    }
  }

  func emit(_ item: Item, weight: Int) throws {
    let isFull = try state.wait { state -> Bool? in
      if let error = state.error { throw error }
      guard state.weight < batchWeight else { return nil }
      state.batch.append(item)
      state.weight += weight
      return state.weight >= batchWeight
    }
    // The consumer is woken once a batch, not once an item.
    if isFull == true { state.update { _ in } }
  }

  private func takeBatch() -> State {
    state.wait(seconds: Self.patienceSeconds) { state in
      state.weight >= batchWeight || state.producersLeft == 0 || state.error != nil
    }
    return state.update { state in
      let taken = state
      state.batch = []
      state.weight = 0
      return taken
    }
  }

  private func stop(with error: any Error) {
    state.update { $0.error = $0.error ?? error }
  }
}
