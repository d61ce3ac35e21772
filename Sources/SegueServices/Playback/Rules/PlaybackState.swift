import SegueCore

/// All that playback remembers. Its rules are the two functions `carryOut` and `react`, which are
/// pure: they learn of the world from `Surroundings` and act on it by returning effects.
struct PlaybackState: Sendable {
  var queue: PlayQueue
  var modes: Modes
  /// False in a process that is only there to carry out one command.
  let isRunning: Bool
  var random: SeededRandom

  /// The song of the current entry.
  var song: Song?
  /// The songs that the engine may go on to, so that following it needs no read of the library.
  var upcomingSongs: [SongID: Song] = [:]
  var listening: Listening = Listening()
  /// The entries that have failed since one last played.
  var failedEntries: Set<EntryID> = []
  /// The bookmarks set in this run, which the library may not have been able to store yet.
  var bookmarks: [SongID: Double] = [:]
  /// Likewise the speeds chosen for books.
  var bookSpeeds: [Book: Double] = [:]
  /// Where the last run left off, for as long as that entry cannot be loaded.
  var unloadedStart: ResumePoint?
  /// The URLs for which the listener has overruled the config.
  var cacheModes: [Location: CacheMode] = [:]
  /// What was playing before the queue was replaced, until something of the new one is heard.
  var fallback: QueueSnapshot?
  /// Why the last song that was skipped could not be played.
  var lastSkip: Failure?
  var autoplay: Autoplay = Autoplay()
  var seeks: Int = 0
  var starts: Int = 0
  var sleep: SleepTimer?
  var positionSaveTime: Double?
  /// When to stop waiting for a sound server or a device.
  var soundWaitEnd: Double?
  var hasQuit: Bool = false

  struct ResumePoint: Sendable {
    var entry: EntryID
    var position: Double
  }

  struct Response {
    var outcome: PlaybackOutcome
    var effects: [PlaybackEffect]
  }

  /// Does all that was asked or, if it throws, nothing.
  mutating func carryOut(
    _ request: PlaybackRequest, in surroundings: Surroundings
  ) throws -> Response {
    guard !hasQuit else {
      throw Failure("Segue is quitting, so nothing was changed", kind: .cancelled)
    }
    var step = PlaybackStep(from: self, in: surroundings)
    let outcome = try step.carryOut(request)
    let effects = step.finish()
    self = step.state
    return Response(outcome: outcome, effects: effects)
  }

  /// An event cannot be refused, so whatever goes wrong becomes a notice among the effects.
  mutating func react(to event: PlaybackEvent, in surroundings: Surroundings) -> [PlaybackEffect] {
    guard !hasQuit else { return [] }
    var step = PlaybackStep(from: self, in: surroundings)
    step.react(to: event)
    let effects = step.finish()
    self = step.state
    return effects
  }
}

extension PlaybackState {
  /// The player's status, but for what only the engine knows.
  var status: PlayerStatus {
    var status = PlayerStatus()
    status.song = song
    status.entry = queue.current
    status.queue = queue.order
    status.picks = queue.picks
    status.shuffleMode = queue.shuffleMode
    status.autoplays = modes.autoplays
    status.volume = modes.stream.volume
    status.isMuted = modes.stream.isMuted
    status.effects = effects
    status.repeatMode = modes.repeatMode
    status.sleep = sleep
    status.seeks = seeks
    status.starts = starts
    status.isRunning = isRunning
    return status
  }

  /// What is done to the current song. A book may have a speed of its own.
  var effects: Effects {
    var effects = modes.effects
    let chosenInThisRun = bookSpeeds.isEmpty ? nil : song?.book.flatMap { bookSpeeds[$0] }
    effects.speed = chosenInThisRun ?? song?.speed ?? effects.speed
    return effects
  }

  var sleepTime: Double? {
    switch sleep {
    case .at(let time): time
    case .endOfSong, nil: nil
    }
  }

  /// When the next `tick` is needed. It is nil at rest, so that an idle player never wakes.
  var nextDeadline: Double? {
    [sleepTime, positionSaveTime, soundWaitEnd].compactMap { $0 }.min()
  }

  /// Where the last run left the current entry, if that has not been loaded since.
  var unloadedPosition: Double? {
    guard let unloadedStart, unloadedStart.entry == queue.current else { return nil }
    return unloadedStart.position
  }

  /// Where a song begins: a long one where it was left, any other at its start.
  func startPosition(of song: Song) -> Double {
    guard song.remembersPosition else { return 0 }
    return bookmarks[song.id] ?? song.bookmark ?? 0
  }
}
