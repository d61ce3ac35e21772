import SegueCore

/// One feeder's way into the feed. Once that feeder is dismissed, nothing gets through.
struct FeedInlet: Sendable {
  let feed: Feed
  let generation: Int

  /// Waits until a turn has a track, and marks the turn as begun. Nil once dismissed.
  func begin(turn: Int) -> Track? {
    while true {
      feed.state.wait { isDismissed(in: $0) || $0.tracks[turn] != nil }
      if let track = beginIfKnown(turn: turn) { return track }
      if isDismissed { return nil }
    }
  }

  /// Like `begin`, but gives nil at once if the turn has no track yet.
  func beginIfKnown(turn: Int) -> Track? {
    feed.state.withLock { state in
      guard !isDismissed(in: state), let track = state.tracks[turn] else { return nil }
      state.reachedTurn = turn
      return track
    }
  }

  /// Waits for room and adds the block. False once dismissed.
  func append(_ block: Block) -> Bool {
    let isFull = feed.state.withLock { $0.seconds >= Feed.fullSeconds }
    if isFull {
      feed.state.wait { isDismissed(in: $0) || $0.seconds <= Feed.lowSeconds }
    }
    var wakesOutput = false
    let isAdded = feed.state.withLock { state in
      guard !isDismissed(in: state) else { return false }
      state.blocks.append(block)
      state.seconds += block.seconds
      wakesOutput = state.isAwaited
      return true
    }
    if wakesOutput { feed.wakeOutput() }
    return isAdded
  }

  /// Says why no blocks come, or with nil that they do again. It throws once dismissed, which ends
  /// the wait.
  func setWaitingReason(_ reason: WaitingReason?) throws {
    let wakesOutput = try feed.state.withLock { state in
      guard !isDismissed(in: state) else { throw Failure.cancelled }
      let isNew = state.waitingReason != reason
      state.waitingReason = reason
      return isNew && state.isAwaited
    }
    if wakesOutput { feed.wakeOutput() }
  }

  func throwIfDismissed() throws {
    if isDismissed { throw Failure.cancelled }
  }

  private var isDismissed: Bool { feed.state.withLock { isDismissed(in: $0) } }

  private func isDismissed(in state: Feed.State) -> Bool {
    state.generation != generation
  }
}
