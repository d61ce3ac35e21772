import SegueCore

/// The rules for a listener's requests. All but the controls are here.
extension PlaybackStep {
  mutating func carryOut(_ request: PlaybackRequest) throws -> PlaybackOutcome {
    if request.givesUpFallback { state.fallback = nil }
    state.autoplay.hasRunOut = false
    return switch request {
    case .control(let command): try control(command)
    case .play(let songs, let start): try play(songs, from: start)
    case .playAlbum(let songs): try play(album: songs)
    case .complete(let started, let rest): try complete(started, with: rest)
    case .add(let songs, let next): try add(songs, next: next)
    case .mix(let mix, let startsIfSilent): try add(mix, startingIfSilent: startsIfSilent)
    case .jump(let choice): try jump(to: choice)
    case .remove(let choice): try remove(choice)
    case .move(let choice, let destination): try move(choice, to: destination)
    case .nudge(let entries, let down): try nudge(entries, down: down)
    case .clear: try clear()
    case .restore(let earlier): try restore(earlier)
    case .chooseCache(let mode, let locations): chooseCache(mode, for: locations)
    }
  }

  private mutating func play(_ songs: [SongID], from start: Int?) throws -> PlaybackOutcome {
    let fallback = state.fallback ?? snapshot
    leaveSong()
    hasEnded = true
    let isByAlbum = state.queue.shuffleMode == .albums
    state.queue.replace(with: songs, startingAt: start, using: &state.random)
    if isByAlbum {
      if start == nil { state.queue.current = nil }
      try shuffleAlbums(from: 0)
      if start == nil { state.queue.current = state.queue.order.first?.id }
    }
    var first = state.queue.current
    // A song that was asked for by name is tried even if it was last seen to be missing.
    if start == nil, try planner.currentSong()?.isAvailable != true {
      first = try planner.playable(.forward) ?? first
    }
    try begin(at: first, playing: true, fadesIn: false)
    state.fallback = fallback
    guard songs.count == 1, let song = state.song else { return .playing(count: songs.count) }
    return .playingSong(title: song.title)
  }

  private mutating func play(album songs: [SongID]) throws -> PlaybackOutcome {
    let outcome = try play(songs, from: 0)
    state.queue.followListedOrder()
    try replan()
    guard let song = state.song, let title = song.tags.album else { return outcome }
    return .playingAlbum(title: title, artist: song.albumArtist)
  }

  private var snapshot: QueueSnapshot {
    QueueSnapshot(
      queue: state.queue, position: audible.position, state: audible.state, isLeftByEdit: true)
  }

  private mutating func complete(_ started: EntryList, with rest: [SongID]) throws
    -> PlaybackOutcome
  {
    let isReplaced = !started.contains { state.queue.contains($0.id) }
    if isReplaced { return .playing(count: started.count) }
    let isUnedited = state.queue.listed == started
    if isUnedited {
      state.queue.append(rest, using: &state.random)
      try shuffle(state.queue.shuffleMode)
    } else {
      try append(rest)
    }
    try replan()
    return .playing(count: state.queue.count)
  }

  private mutating func add(_ songs: [SongID], next: Bool) throws -> PlaybackOutcome {
    // Once a queue has been played through, what is appended to it plays next anyway.
    let isPlayedThrough = state.queue.current == nil && !state.queue.isEmpty
    dropAutoplayAhead()
    if next, !isPlayedThrough {
      state.queue.playNext(songs)
    } else {
      try append(songs)
    }
    try replan()
    return next ? .queuedNext(count: songs.count) : .queued(count: songs.count)
  }

  private mutating func append(_ songs: [SongID]) throws {
    let end = state.queue.count
    let current = state.queue.current
    state.queue.append(songs, using: &state.random)
    guard state.queue.shuffleMode == .albums else { return }
    state.queue.current = current
    try shuffleAlbums(from: end)
    state.queue.current = current ?? state.queue.order[safe: end]?.id
  }

  private mutating func add(_ mix: Mix, startingIfSilent: Bool) throws -> PlaybackOutcome {
    dropAutoplayAhead()
    let starts = startingIfSilent && !audible.isPlaying
    if starts { leaveSong() }
    let first = state.queue.add(mix.picks, next: true)
    if starts {
      try begin(at: first, playing: true, fadesIn: false)
    } else {
      try replan()
    }
    return .mixed(count: mix.picks.count, mix.basis, hasStarted: starts)
  }

  private mutating func jump(to choice: EntryChoice) throws -> PlaybackOutcome {
    try go(to: entries(choice).first, playing: true, fadesIn: true)
    return .done
  }

  private mutating func remove(_ choice: EntryChoice) throws -> PlaybackOutcome {
    let removed = try entries(choice)
    let removesCurrent = state.queue.current.map(removed.contains) ?? false
    if removesCurrent { leaveSong() }
    state.queue.remove(removed)
    if removesCurrent, audible.state != .stopped {
      try load(playing: audible.isPlaying, fadesIn: true)
    } else {
      try replan()
    }
    return .removed(count: removed.count)
  }

  private mutating func move(_ choice: EntryChoice, to destination: Int) throws -> PlaybackOutcome {
    let moved = try entries(choice, movingTo: destination)
    state.queue.move(moved, to: destination - 1)
    try replan()
    return .moved(count: moved.count)
  }

  private mutating func nudge(_ entries: Set<EntryID>, down: Bool) throws -> PlaybackOutcome {
    state.queue.nudge(entries, down: down)
    try replan()
    return .moved(count: entries.count)
  }

  private mutating func clear() throws -> PlaybackOutcome {
    leaveSong()
    state.queue.clear()
    try stop(at: nil)
    return .cleared
  }

  /// The music goes on, unless the edit that is being undone changed it or its entry is gone.
  @discardableResult
  mutating func restore(_ earlier: QueueSnapshot) throws -> PlaybackOutcome {
    let playingEntry = state.queue.current
    let isPaused = status.state == .paused
    state.queue.restore(earlier.queue)
    if earlier.isLeftByEdit { state.queue.current = earlier.queue.current }

    guard state.queue.current != playingEntry else {
      try replan()
      return .done
    }
    logListen(endingAt: audible.position, of: status.duration)
    if earlier.state == .stopped {
      try stop(at: state.queue.current)
    } else {
      let playing = earlier.state != .paused && !isPaused
      try load(at: earlier.position, playing: playing, fadesIn: false)
    }
    return .done
  }

  private mutating func chooseCache(
    _ mode: CacheMode?, for locations: [Location]
  ) -> PlaybackOutcome {
    for location in locations {
      state.cacheModes[location] = mode
    }
    return .done
  }

  private func entries(
    _ choice: EntryChoice, movingTo destination: Int = 1
  ) throws -> Set<EntryID> {
    try choice.ids(in: state.queue.order, of: "The queue", movingTo: destination)
  }
}

extension PlaybackRequest {
  /// Whether it edits the queue, so that going back to an earlier one would lose the edit.
  fileprivate var givesUpFallback: Bool {
    switch self {
    case .control, .play, .playAlbum, .complete, .jump, .chooseCache: false
    case .add, .mix, .remove, .move, .nudge, .clear, .restore: true
    }
  }
}
