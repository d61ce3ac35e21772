import SegueAudio
import SegueCore

/// The rules for the playback commands. Pausing, stopping and changing the sound read nothing from
/// the library, so they work even when it does not.
extension PlaybackStep {
  /// Further into a song than this, "previous" goes back to its start.
  static let restartSeconds: Double = 3

  mutating func control(_ command: PlaybackCommand) throws -> PlaybackOutcome {
    switch command {
    case .resume: try resume()
    case .pause: pause()
    case .toggle: try toggle()
    case .stop: leaveAndStop()
    case .next: try skip(.forward)
    case .previous: try skip(.backward)
    case .step(let forward): try step(forward ? .forward : .backward)
    case .seek(let adjustment): try seek(adjustment)
    case .chapter(let choice): return try go(toChapter: choice)
    case .volume(let adjustment): return setVolume(adjustment)
    case .mute(let isMuted): return setMuted(isMuted)
    case .device(let name): return setDevice(name)
    case .speed(let adjustment): return setSpeed(adjustment)
    case .equalizer(let equalizer): return setEqualizer(equalizer)
    case .crossfade(let seconds): return setCrossfade(seconds)
    case .gain(let mode): return try setGain(mode)
    case .shuffle(let mode): return try setShuffle(mode)
    case .autoplay(let isOn): return try setAutoplay(isOn)
    case .repeatMode(let mode): return try setRepeat(mode)
    case .sleep(let seconds): return try sleep(after: seconds)
    case .sleepAfterSong: return try sleepAfterSong()
    }
    return .done
  }

  // MARK: Starting, stopping and skipping

  mutating func pause() {
    order(.setPlaying(false))
  }

  private mutating func resume() throws {
    guard !state.queue.isEmpty else {
      throw Failure("The queue is empty: there is nothing to play")
    }
    guard audible.state == .stopped else { return order(.setPlaying(true)) }
    // If nothing seems playable the first entry is tried all the same, so that it can say why.
    let entry = try state.queue.current ?? planner.playable(.forward) ?? state.queue.order.first?.id
    try go(to: entry, playing: true, fadesIn: false)
  }

  private mutating func toggle() throws {
    if audible.isPlaying {
      pause()
    } else {
      try resume()
    }
  }

  private mutating func leaveAndStop() {
    leaveSong()
    stop()
  }

  mutating func skip(_ direction: PlayQueue.Direction) throws {
    guard !state.queue.isEmpty else { throw Failure("The queue is empty") }
    let playing = audible.state != .paused
    switch direction {
    case .forward:
      try go(to: planner.following(), playing: playing, fadesIn: true, isSkip: true)
    case .backward:
      let isNearStart = audible.position <= Self.restartSeconds
      if isNearStart, let previous = try planner.playable(.backward) {
        try go(to: previous, playing: playing, fadesIn: true)
      } else {
        try jumpWithinSong(to: 0, playing: playing)
      }
    }
  }

  /// Like a skip, but a stopped player stays stopped.
  private mutating func step(_ direction: PlayQueue.Direction) throws {
    guard audible.state == .stopped else { return try skip(direction) }
    let target = try planner.playable(direction)
    // As in a skip, the last song leads off the queue and the first one stays.
    switch direction {
    case .forward: try stop(at: target)
    case .backward: try stop(at: target ?? state.queue.current)
    }
  }

  private mutating func seek(_ adjustment: Adjustment) throws {
    let status = status
    guard status.state != .stopped else { throw Failure("Nothing is playing") }
    guard !status.isLive else { throw Failure("A broadcast cannot be sought in") }
    let end = status.duration ?? Limits.seconds
    let position = adjustment.applied(to: status.position).clamped(to: 0...end)
    try jumpWithinSong(to: position, playing: audible.isPlaying)
  }

  mutating func jumpWithinSong(to position: Double, playing: Bool) throws {
    state.seeks += 1
    try reload(at: position, playing: playing, fadesIn: true)
  }

  // MARK: The sound

  private mutating func setVolume(_ adjustment: Adjustment) -> PlaybackOutcome {
    let wanted = adjustment.applied(to: Double(state.modes.stream.volume))
    let volume = Int(wanted.clamped(to: Modes.volumes).rounded())
    changeStream { stream in
      stream.volume = volume
      stream.isMuted = false
    }
    return .volume(volume)
  }

  private mutating func setMuted(_ wanted: Bool?) -> PlaybackOutcome {
    let isMuted = wanted ?? !state.modes.stream.isMuted
    changeStream { $0.isMuted = isMuted }
    return .muted(isMuted)
  }

  private mutating func setDevice(_ name: String?) -> PlaybackOutcome {
    changeStream { $0.device = name }
    return .device(name)
  }

  private mutating func setSpeed(_ adjustment: Adjustment) -> PlaybackOutcome {
    let wanted = adjustment.applied(to: state.effects.speed).clamped(to: Effects.speeds)
    // In whole hundredths, so that steps up and down again come back to exactly 1.
    let speed = (wanted * 100).rounded() / 100
    if let book = state.song?.book {
      state.bookSpeeds[book] = speed
      emit(.save(.speed(speed, of: book)))
      return .bookSpeed(speed)
    }
    changeEffects { $0.speed = speed }
    return .speed(speed)
  }

  private mutating func setEqualizer(_ equalizer: Equalizer) -> PlaybackOutcome {
    changeEffects { $0.equalizer = equalizer }
    return .equalizer(equalizer)
  }

  private mutating func setCrossfade(_ seconds: Double) -> PlaybackOutcome {
    changeEffects { $0.crossfade = seconds }
    return .crossfade(seconds: seconds)
  }

  private mutating func setGain(_ mode: GainMode) throws -> PlaybackOutcome {
    changeEffects { $0.gainMode = mode }
    // The gain is part of a track, so the one that is playing must be loaded again.
    if status.state != .stopped {
      try reload(at: audible.position, playing: audible.isPlaying, fadesIn: false)
    }
    return .gain(mode)
  }

  private mutating func changeStream(_ change: (inout StreamSettings) -> Void) {
    let old = state.modes.stream
    change(&state.modes.stream)
    if state.modes.stream != old { order(.setStream(state.modes.stream)) }
  }

  private mutating func changeEffects(_ change: (inout Effects) -> Void) {
    change(&state.modes.effects)
    updateEngineEffects()
  }

  // MARK: What plays next

  private mutating func setShuffle(_ wanted: ShuffleMode?) throws -> PlaybackOutcome {
    let mode = wanted ?? (state.queue.isShuffled ? .off : .songs)
    guard mode != state.queue.shuffleMode else { return .shuffle(mode) }
    dropAutoplayAhead()
    try shuffle(mode)
    try replan()
    return .shuffle(mode)
  }

  /// Orders the whole queue anew. The current entry, or its album, comes first.
  mutating func shuffle(_ mode: ShuffleMode) throws {
    switch mode {
    case .off: state.queue.unshuffle()
    case .songs: state.queue.shuffle(using: &state.random)
    case .albums: try shuffleAlbums(from: 0)
    }
  }

  /// Of the entries that are listed from a position on.
  mutating func shuffleAlbums(from position: Int) throws {
    let entries = Array(state.queue.listed[position...])
    state.queue.shuffle(albums: try surroundings.songs.albums(of: entries), using: &state.random)
  }

  private mutating func setRepeat(_ wanted: RepeatMode?) throws -> PlaybackOutcome {
    let mode = wanted ?? state.modes.repeatMode.next
    state.modes.repeatMode = mode
    if mode != .off { dropAutoplayAhead() }
    try replan()
    return .repeatMode(mode)
  }

  /// Nil cancels the timer.
  private mutating func sleep(after seconds: Double?) throws -> PlaybackOutcome {
    guard let seconds else {
      try setSleep(nil)
      return .sleepCancelled
    }
    try setSleep(.at(now + seconds))
    return .sleeping(afterSeconds: seconds)
  }

  private mutating func sleepAfterSong() throws -> PlaybackOutcome {
    try setSleep(.endOfSong)
    return .sleepingAfterSong
  }

  private mutating func setSleep(_ timer: SleepTimer?) throws {
    state.sleep = timer
    try replan()
  }
}
