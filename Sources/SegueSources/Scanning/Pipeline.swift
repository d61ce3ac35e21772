import SegueCore
import SegueSystem

/// Runs a producer in the background while the calling thread consumes what it makes.
final class Pipeline<Item: Sendable>: Sendable {
  private struct State {
    var batch: [Item] = []
    var weight: Int = 0
    var isProducing: Bool = true
    /// The first error on either side, which stops both.
    var error: (any Error)?
  }

  /// A batch is handed over after this long even if it is light, so that slow sources show
  /// progress.
  private static var patienceSeconds: Double { 0.25 }

  private let batchWeight: Int
  private let state: Monitor<State> = Monitor(State())

  /// A batch is handed over when it weighs `batchWeight`, and `emit` waits until it has been.
  init(batchWeight: Int) {
    self.batchWeight = batchWeight
  }

  /// The producer calls `emit` with what it makes, on any thread.
  func run(
    produce: @escaping @Sendable () throws -> Void,
    consume: ([Item]) throws -> Void
  ) throws {
    Thread.detach("import", background: true) { [self] in
      do { try produce() } catch { stop(with: error) }
      state.update { $0.isProducing = false }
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
      if !taken.isProducing { return }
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
      state.weight >= batchWeight || !state.isProducing || state.error != nil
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
