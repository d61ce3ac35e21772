import SegueCore
import SegueSystem

/// The bounded buffer between decoding and output, and the tracks that are to fill it.
///
/// The output thread calls the methods here, none of which waits. A feeder has a `FeedInlet`.
final class Feed: Sendable {
  struct State {
    /// By turn.
    var tracks: [Int: Track] = [:]
    var blocks: [Block] = []
    /// How long the blocks take to hear.
    var seconds: Double = 0
    /// Only the feeder of this generation may add blocks. An older one, maybe stuck on a dead
    /// mount, is left behind.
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

  init(wakeOutput: @escaping @Sendable () -> Void) {
    self.wakeOutput = wakeOutput
  }

  /// What the feeder is waiting for, if it has said.
  var waitingReason: WaitingReason? { state.withLock { $0.waitingReason } }

  // MARK: Tracks

  /// Dismisses the feeder, drops all that it made, and gives the tracks a turn each.
  func restart(with tracks: [Track], from turn: Int) {
    cut(from: turn)
    state.withLock { state in
      state.blocks = []
      state.seconds = 0
      state.tracks = Dictionary(uniqueKeysWithValues: zip(turn..., tracks))
    }
  }

  func tracks(after turn: Int) -> [Track] {
    let tracks = state.withLock { $0.tracks }
    let laterTurns = tracks.keys.filter { $0 > turn }
    return laterTurns.sorted().compactMap { tracks[$0] }
  }

  /// Gives the last turn that the feeder had begun with the old tracks.
  func replaceTracks(after turn: Int, with tracks: [Track]) -> Int {
    state.update { state in
      state.tracks = state.tracks.filter { $0.key <= turn }
      for (laterTurn, track) in zip((turn + 1)..., tracks) {
        state.tracks[laterTurn] = track
      }
      return state.reachedTurn
    }
  }

  /// Forgets the track of the turn before this one, and gives this one's.
  func advance(to turn: Int) -> Track? {
    state.withLock { state in
      state.tracks[turn - 1] = nil
      return state.tracks[turn]
    }
  }

  // MARK: Blocks

  /// Dismisses the feeder and drops what it made from a turn on. Gives the next feeder's inlet.
  @discardableResult
  func cut(from turn: Int) -> FeedInlet {
    state.update { state in
      state.blocks.removeAll { $0.turn >= turn }
      state.seconds = state.blocks.seconds
      state.generation += 1
      state.reachedTurn = min(state.reachedTurn, turn - 1)
      state.waitingReason = nil
      return FeedInlet(feed: self, generation: state.generation)
    }
  }

  /// The next block, which stays in the feed, once so many seconds or a turn's end are there.
  /// After a nil, the output is woken when more comes.
  func peek(onceHolding seconds: Double) -> Block? {
    state.withLock { state in
      let hasEnough = state.seconds >= seconds || state.blocks.contains(where: \.endsTurn)
      let block = hasEnough ? state.blocks.first : nil
      state.isAwaited = block == nil
      return block
    }
  }

  func removeFirst() {
    let isLow = state.withLock { state in
      let block = state.blocks.removeFirst()
      state.seconds = max(0, state.seconds - block.seconds)
      return state.seconds <= Self.lowSeconds
    }
    if isLow { wakeFeeder() }
  }

  /// Returns blocks that were taken and then not heard.
  func putBack(_ blocks: [Block]) {
    state.withLock { state in
      state.blocks.insert(contentsOf: blocks, at: 0)
      state.seconds += blocks.seconds
    }
  }

  private func wakeFeeder() {
    state.update { _ in }
  }
}
