import SegueCore
import SegueSystem

/// Runs producers on threads of their own while the calling thread consumes what they make, in batches.
enum Pipeline {
  private struct State<Item> {
    var items: [Item] = []
    var weight: Int = 0
    var producers: Int
    var error: (any Error)?
  }

  /// A batch is handed over when it weighs `batchWeight`, or after a short time so that slow sources show progress.
  static func run<Item: Sendable>(
    producers: Int, batchWeight: Int,
    produce: @escaping @Sendable (_ emit: (Item, _ weight: Int) throws -> Void) throws -> Void,
    consume: ([Item]) throws -> Void
  ) throws {
    let state = Monitor(State<Item>(producers: producers))
    for _ in 0..<producers {
      Thread.detach("import", background: true) {
        do {
          try produce { item, weight in
            let isFull = try state.wait { state -> Bool? in
              if let error = state.error { throw error }
              guard state.weight < batchWeight else { return nil }
              state.items.append(item)
              state.weight += weight
              return state.weight >= batchWeight
            }
            if isFull == true { state.update { _ in } }
          }
        } catch {
          state.update { $0.error = $0.error ?? error }
        }
        state.update { $0.producers -= 1 }
      }
    }
    while true {
      state.wait(seconds: 0.25) { $0.weight >= batchWeight || $0.producers == 0 || $0.error != nil }
      let taken = state.update { state in
        defer { (state.items, state.weight) = ([], 0) }
        return state
      }
      do {
        if !taken.items.isEmpty { try consume(taken.items) }
      } catch {
        state.update { $0.error = error }
        throw error
      }
      if let error = taken.error { throw error }
      if taken.producers == 0 { return }
    }
  }
}
