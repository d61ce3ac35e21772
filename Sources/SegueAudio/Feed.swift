import SegueCore
import SegueMedia
import SegueSystem

/// The bounded buffer between decoding and output, and the tracks that are to fill it.
final class Feed: Sendable {
  struct State {
    var tracks: [Int: Track] = [:]
    var blocks: [Block] = []
    var seconds: Double = 0
    /// Only the feeder of this generation may add blocks. An older one, maybe stuck on a dead mount, is left behind.
    var generation: Int = 0
    /// The last turn that the feeder has begun.
    var reachedTurn: Int = -1
    var waitingReason: WaitingReason?
    /// Whether the output has run out and wants waking when more comes.
    var isAwaited: Bool = false
  }

  /// Decoding pauses at the first and goes on at the second, so that it wakes seldom.
  static let fullSeconds: Double = 6
  static let lowSeconds: Double = 3

  let state: Monitor<State> = Monitor(State())
  let wakeOutput: @Sendable () -> Void

  init(wakeOutput: @escaping @Sendable () -> Void) { self.wakeOutput = wakeOutput }

  /// Dismisses the feeder and drops what it made from a turn on. Gives the generation of the next feeder.
  @discardableResult
  func cut(from turn: Int) -> Int {
    state.update { state in
      state.blocks.removeAll { $0.turn >= turn }
      state.seconds = state.blocks.reduce(0) { $0 + ($1.sound?.seconds ?? 0) }
      (state.generation, state.reachedTurn, state.waitingReason) = (
        state.generation + 1, min(state.reachedTurn, turn - 1), nil
      )
      return state.generation
    }
  }

  /// The next block, left in place. With `least`, only once that many seconds, or a turn's end, are there.
  func peek(least: Double) -> Block? {
    state.withLock { state in
      let isReady = state.seconds >= least || state.blocks.contains { $0.sound == nil }
      state.isAwaited = !isReady || state.blocks.isEmpty
      return isReady ? state.blocks.first : nil
    }
  }

  func removeFirst() {
    let isLow = state.withLock { state in
      state.seconds = max(0, state.seconds - (state.blocks.removeFirst().sound?.seconds ?? 0))
      return state.seconds <= Self.lowSeconds
    }
    if isLow { state.update { _ in } }
  }

  func putBack(_ blocks: [Block]) {
    state.withLock { state in
      state.blocks.insert(contentsOf: blocks, at: 0)
      state.seconds += blocks.reduce(0) { $0 + ($1.sound?.seconds ?? 0) }
    }
  }

  /// For the feeder: waits for room, and throws once it has been dismissed.
  func append(_ block: Block, generation: Int) throws {
    if state.withLock({ $0.seconds >= Self.fullSeconds }) {
      state.wait { $0.seconds <= Self.lowSeconds || $0.generation != generation }
    }
    let isAwaited = try state.withLock { state in
      guard state.generation == generation else { throw Failure.cancelled }
      state.blocks.append(block)
      state.seconds += block.sound?.seconds ?? 0
      return state.isAwaited
    }
    if isAwaited { wakeOutput() }
  }

  func setWaitingReason(_ reason: WaitingReason?, generation: Int) throws {
    let hasChanged = try state.withLock { state in
      guard state.generation == generation else { throw Failure.cancelled }
      defer { state.waitingReason = reason }
      return state.waitingReason != reason && state.isAwaited
    }
    if hasChanged { wakeOutput() }
  }
}
