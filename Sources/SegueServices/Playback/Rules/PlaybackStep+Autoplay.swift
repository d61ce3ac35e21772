import SegueCore

/// What autoplay remembers within one run.
struct Autoplay: Sendable {
  /// The queue's last entry, while songs to follow it are being chosen.
  var awaitedAfter: EntryID?
  /// The entry that nothing was found to follow.
  var deadEnd: EntryID?
  /// Set when the queue has ended by itself, so that songs that come late still play.
  var hasRunOut: Bool = false
  /// Its latest songs, the newest first. Those that the listener has removed must not come back.
  var offered: [SongID] = []
}

/// The rules for keeping the queue going.
extension PlaybackStep {
  /// With fewer songs than this still to come, more are asked for.
  private static let leastAhead: Int = 2
  private static let songsAdded: Int = 5
  private static let songsFollowed: Int = 3
  private static let songsRemembered: Int = 50
  /// After so many songs in a row have failed, more would only fail too.
  private static let mostFailures: Int = 10

  mutating func setAutoplay(_ wanted: Bool?) throws -> PlaybackOutcome {
    let isOn = wanted ?? !state.modes.autoplays
    state.modes.autoplays = isOn
    state.autoplay.deadEnd = nil
    if !isOn, dropAutoplayAhead() { try replan() }
    return .autoplay(isOn)
  }

  /// Says whether there were any.
  @discardableResult
  mutating func dropAutoplayAhead() -> Bool {
    let entries = Set(state.queue.picksAhead.filter(\.value.isByAutoplay).keys)
    if !entries.isEmpty { state.queue.remove(entries) }
    return !entries.isEmpty
  }

  mutating func askForMoreIfLow() {
    guard wantsMore, state.autoplay.awaitedAfter == nil else { return }
    let latest = state.queue.order.suffix(Self.songsRemembered)
    guard let last = latest.last, last.id != state.autoplay.deadEnd else { return }
    state.autoplay.awaitedAfter = last.id
    let order = MixOrder(
      seeds: latest.suffix(Self.songsFollowed).map(\.song),
      count: Self.songsAdded,
      queued: latest.reversed().map(\.song) + state.autoplay.offered)
    emit(.chooseMore(order))
  }

  /// They are dropped if the queue has changed at its end meanwhile.
  mutating func takeAutoplay(_ chosen: [Pick], after: EntryID?) throws {
    guard wantsMore, after == state.queue.order.last?.id else { return }
    guard !chosen.isEmpty else {
      state.autoplay.deadEnd = after
      return
    }
    var picks = chosen
    for index in picks.indices { picks[index].isByAutoplay = true }
    state.queue.add(picks, next: false)
    let offered = picks.map(\.song) + state.autoplay.offered
    state.autoplay.offered = Array(offered.prefix(Self.songsRemembered))
    if exchange(&state.autoplay.hasRunOut, with: false) {
      try load(playing: true, fadesIn: false)
    } else {
      try replan()
    }
  }

  private var wantsMore: Bool {
    guard state.modes.autoplays, state.isRunning, !state.hasQuit else { return false }
    // A queue that repeats never runs out, and nobody wants music to follow a book unasked.
    guard state.modes.repeatMode == .off, state.song?.isBook != true else { return false }
    guard state.failedEntries.count < Self.mostFailures else { return false }
    if state.autoplay.hasRunOut { return true }
    // A new queue of which nothing can be heard gives way to the old one instead.
    let isOnTrial = state.fallback != nil && !audible.hasSounded
    return audible.state != .stopped && !isOnTrial && planner.walk(.forward).count < Self.leastAhead
  }
}
