import SegueAudio
import SegueCore

extension ChangeSet {
  /// The changes that can alter what plays next, or from where.
  fileprivate static let affectingTracks: ChangeSet = [.songs, .sources, .offlineCopies, .loudness]
  /// The changes to which playback reacts at all. The status shows the current song's star.
  static let affectingPlayback: ChangeSet = affectingTracks.union(.favourites)
}

/// The rules for what happens unasked.
extension PlaybackStep {
  mutating func react(to event: PlaybackEvent) {
    switch event {
    case .started(let position, let heard): start(at: position, havingHeard: heard)
    case .engine(let event): followEngine(event)
    case .libraryChanged(let changes): followLibrary(changes)
    case .chosen(let picks): receive(picks)
    case .tick: passTime()
    case .quitting: quit()
    }
  }

  private mutating func start(at savedPosition: Double, havingHeard seconds: Double) {
    order(.setEffects(state.modes.effects))
    order(.setStream(state.modes.stream))
    hasNews = true
    var position = savedPosition
    let failure = attempt { position = try $0.expandDiscs(at: savedPosition) ?? savedPosition }
    guard let entry = state.queue.current else { return }
    state.unloadedStart = PlaybackState.ResumePoint(entry: entry, position: position)
    state.listening = Listening(earlierSeconds: seconds, stretchStart: position)
    if failure == nil { attempt { try $0.load(playing: false, fadesIn: false) } }
  }

  /// If autoplay's songs cannot be queued, no more are asked for after the same entry.
  private mutating func receive(_ picks: [Pick]) {
    let after = state.autoplay.awaitedAfter.take()
    let failure = attempt { try $0.takeAutoplay(picks, after: after) }
    if failure != nil { state.autoplay.deadEnd = after }
  }

  private mutating func quit() {
    savePosition()
    state.sleep = nil
    state.positionSaveTime = nil
    state.soundWaitEnd = nil
    state.hasQuit = true
    hasEnded = true
  }

  // MARK: The engine

  private mutating func followEngine(_ event: EngineEvent) {
    if audible.hasSounded { state.fallback = nil }
    switch event {
    case .finished(let track, let failure):
      finish(track.entry, failure: failure)
    case .advanced(let track):
      advance(to: track)
    case .ended:
      reachEnd()
    case .changed:
      noteEngineStatus()
    case .interrupted(let reason):
      emit(.post(.message(reason.text, isError: false)))
    case .volumeChanged(let volume, let isMuted):
      // It comes from the system's mixer, so the engine has it already.
      state.modes.stream.volume = volume
      state.modes.stream.isMuted = isMuted
    }
  }

  private mutating func finish(_ entry: EntryID, failure: Failure?) {
    guard entry == state.queue.current, let song = state.song else { return }
    if let failure {
      skipFailed(entry, song: song, failure: failure)
    } else {
      state.failedEntries = []
      state.fallback = nil
      setBookmark(nil)
      let end = song.audio.duration ?? state.listening.lastKnownPosition
      logListen(endingAt: end, of: end)
    }
  }

  /// The engine goes on to the next track by itself, unless that would be the same one again.
  private mutating func skipFailed(_ entry: EntryID, song: Song, failure: Failure) {
    reportSkip(of: song, failure)
    if failure.kind == .notFound || song.asset.onServer != nil { recheck(song) }
    // Repeating has come round to it with nothing played between, and would go on for ever.
    guard !state.failedEntries.contains(entry) else {
      if !fallBack() { stop() }
      return
    }
    state.failedEntries.insert(entry)
    guard state.modes.repeatMode == .one else { return }
    moveOn { step in
      step.state.queue.current = try step.planner.playable(.forward)
      try step.load(playing: true, fadesIn: false)
    }
  }

  private mutating func advance(to track: Track) {
    let entry = track.entry
    // An edit may have removed it just as it began.
    guard state.queue.contains(entry) else {
      return moveOn { step in
        try step.begin(at: step.planner.playable(.forward), playing: true, fadesIn: true)
      }
    }
    // To an observer, a song that repeats has jumped back to its start.
    if entry == state.queue.current { state.seeks += 1 }
    state.starts += 1
    selectWithoutReading(entry)
    state.listening = Listening(stretchStart: track.start)
    // Should this fail, the engine still has the rest of the tracks that it was given before.
    attempt { try $0.replan() }
    savePosition()
  }

  /// The engine has run out of tracks: at the end of the queue, or where it was told to sleep.
  private mutating func reachEnd() {
    if fallBack() { return }
    let isSleeping = state.sleep == .endOfSong
    if isSleeping { state.sleep = nil }
    let goesOn = isSleeping || state.modes.repeatMode != .one
    let leadsOn = !isSleeping && state.song?.isBook != true
    defer { state.autoplay.hasRunOut = leadsOn && state.queue.current == nil }
    moveOn { step in
      // With no current entry, playing again starts from the top, and songs added now come first.
      step.state.queue.current = goesOn ? try step.planner.following() : nil
      try step.load(playing: !isSleeping, fadesIn: false)
    }
  }

  /// Goes back to what was playing, if nothing could be heard of the queue that replaced it.
  private mutating func fallBack() -> Bool {
    guard let earlier = state.fallback else { return false }
    state.fallback = nil
    state.failedEntries = []
    hasEnded = true
    guard attempt({ try $0.restore(earlier) }) == nil else { return false }
    if let cause = state.lastSkip, !earlier.queue.isEmpty {
      emit(.post(.message("The queue is as it was. \(cause.message)", isError: true)))
    }
    return true
  }

  private mutating func noteEngineStatus() {
    learnDuration()
    learnName()
    // A scan tells a mount that is slow from one that hangs.
    if audible.waitingReason == .readingFile, let song = state.song { recheck(song) }
    if !audible.isPlaying || state.positionSaveTime == nil { savePosition() }
    limitWaitForSound()
    hasNews = true
  }

  private mutating func learnDuration() {
    guard let song = state.song, song.audio.duration == nil else { return }
    guard let duration = audible.duration else { return }
    state.song?.audio.duration = duration
    emit(.save(.duration(duration, of: song.id)))
  }

  private mutating func learnName() {
    guard let song = state.song, song.isUnnamedURL else { return }
    guard let name = audible.broadcast?.station, name != song.title else { return }
    state.song?.tags.title = name
    emit(.save(.name(name, of: song.id)))
  }

  /// Music that came back by itself after a long outage, or at the next login, would startle.
  private mutating func limitWaitForSound() {
    if !audible.isPlaying || audible.soundProblem == nil {
      state.soundWaitEnd = nil
    } else if state.soundWaitEnd == nil {
      state.soundWaitEnd = now + Limits.soundWaitSeconds
    }
  }

  // MARK: The library

  private mutating func followLibrary(_ changes: ChangeSet) {
    if changes.intersects(.affectingTracks) {
      attempt { step in
        try step.followDividedDiscs()
        try step.replan()
        try step.skipSongOfHungSource()
      }
    } else if changes.intersects(.affectingPlayback) {
      attempt { try $0.readSong() }
    }
  }

  /// If the disc that is playing has been divided, it goes on at the same point in its track.
  private mutating func followDividedDiscs() throws {
    guard let position = try expandDiscs(at: audible.position) else { return }
    guard audible.state != .stopped else { return }
    try load(at: position, playing: audible.isPlaying, fadesIn: false)
  }

  /// A read from a mount that hangs never fails. Only a scan finds out, and marks its songs.
  private mutating func skipSongOfHungSource() throws {
    guard audible.waitingReason == .readingFile else { return }
    guard let song = state.song, !song.isAvailable else { return }
    reportSkip(of: song, Failure("Its source is not responding", kind: .unreadable))
    try begin(at: planner.playable(.forward), playing: true, fadesIn: false)
  }

  private mutating func recheck(_ song: Song) {
    guard song.isInLibrary, let path = song.location.path else { return }
    emit(.recheck(path))
  }

  // MARK: Time

  private mutating func passTime() {
    hasWoken = true
    if isDue(state.sleepTime) {
      state.sleep = nil
      pause()
    }
    if isDue(state.soundWaitEnd) { stopWaitingForSound() }
    if isDue(state.positionSaveTime) { savePosition() }
  }

  private func isDue(_ deadline: Double?) -> Bool {
    guard let deadline else { return false }
    return deadline <= now
  }

  private mutating func stopWaitingForSound() {
    state.soundWaitEnd = nil
    guard let problem = audible.soundProblem else { return }
    pause()
    emit(.reportFailure(Failure(problem, kind: .soundServer)))
    emit(.post(.message("Paused: there has been nothing to play through", isError: true)))
    hasEnded = true
  }

  // MARK: Failures

  private mutating func reportSkip(of song: Song, _ failure: Failure) {
    state.lastSkip = failure.about("Cannot play \(song.title)")
    emit(.post(.message("Skipped \(song.title): \(failure.message)", isError: true)))
    emit(.reportFailure(failure.about("Cannot play \(song.location)")))
  }

  /// Does some work that reads the library, or else none of it, and then tells the listener why.
  @discardableResult
  private mutating func attempt(_ work: (inout PlaybackStep) throws -> Void) -> Failure? {
    var trial = self
    do {
      try work(&trial)
      self = trial
      return nil
    } catch {
      let failure = Failure(error).about("Cannot tell what to play")
      emit(.post(.message(failure.message, isError: true)))
      return failure
    }
  }

  /// Attempts to leave an entry that is over. If the library cannot say where to, it stops on the
  /// entry after it, so that playing again loses nothing.
  private mutating func moveOn(by work: (inout PlaybackStep) throws -> Void) {
    guard let failure = attempt(work) else { return }
    emit(.reportFailure(failure))
    selectWithoutReading(planner.walk(.forward).first?.id)
    stop()
  }

  private mutating func selectWithoutReading(_ entry: EntryID?) {
    state.queue.current = entry
    state.song = state.queue.currentEntry.flatMap { state.upcomingSongs[$0.song] }
  }
}
