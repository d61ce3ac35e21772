import SegueAudio
import SegueCore

/// One request or event being worked out: a copy of the state, and the effects so far. Nothing has
/// happened until they are handed over, so a step that throws is simply dropped.
///
/// This file has the moves that all rules are made of. The rules are in the extensions beside it.
struct PlaybackStep {
  /// The most of the position that a crash can lose.
  private static let positionSaveSeconds: Double = 4

  var state: PlaybackState
  /// What the engine will say once it has been given this step's orders.
  private(set) var audible: Audible
  /// Set when observers must be told although the state is as it was.
  var hasNews: Bool = false
  /// Set when the wake-up last asked for has been used.
  var hasWoken: Bool = false
  /// Set when the playing that a command may be waiting for is over.
  var hasEnded: Bool = false

  private let before: PlaybackState
  let surroundings: Surroundings
  private var effects: [PlaybackEffect] = []
  /// What the engine has been told to do to the sound.
  private var engineEffects: Effects

  init(from state: PlaybackState, in surroundings: Surroundings) {
    self.state = state
    self.surroundings = surroundings
    before = state
    audible = surroundings.audible
    engineEffects = state.effects
  }

  var now: Double { surroundings.now }
  var planner: TrackPlanner { TrackPlanner(state: state, surroundings: surroundings) }
  /// The player as the listener sees it.
  var status: PlayerStatus { state.status.completed(by: audible) }

  /// All the step's effects, with those that follow from how the state has changed.
  mutating func finish() -> [PlaybackEffect] {
    updateEngineEffects()
    askForMoreIfLow()
    if state.queue != before.queue { emit(.save(.queue(state.queue))) }
    if state.modes != before.modes { emit(.save(.modes(state.modes))) }
    if hasWoken || state.nextDeadline != before.nextDeadline { emit(.wake(at: state.nextDeadline)) }
    if hasNews || state.status != before.status { emit(.publish) }
    // This comes last, so that a command that it wakes finds the final status.
    if hasEnded { emit(.reportEnd) }
    return effects
  }

  mutating func emit(_ effect: PlaybackEffect) {
    effects.append(effect)
  }

  mutating func order(_ order: EngineOrder) {
    audible.anticipate(order)
    emit(.engine(order))
  }

  /// They change by command, and as a book with its own speed begins or ends.
  mutating func updateEngineEffects() {
    guard state.effects != engineEffects else { return }
    engineEffects = state.effects
    order(.setEffects(engineEffects))
  }

  // MARK: Telling the engine what to play

  /// Leaves the song that is playing for another entry. Nil stops.
  mutating func go(to entry: EntryID?, playing: Bool, fadesIn: Bool, isSkip: Bool = false) throws {
    leaveSong(isSkip: isSkip)
    try begin(at: entry, playing: playing, fadesIn: fadesIn)
  }

  /// Starts afresh at an entry, giving those that have failed another chance. Nil stops.
  mutating func begin(at entry: EntryID?, playing: Bool, fadesIn: Bool) throws {
    state.queue.current = entry
    state.failedEntries = []
    try load(playing: playing, fadesIn: fadesIn)
  }

  /// Cuts to the current entry, at a position or else where it was left. Without one, it stops.
  mutating func load(
    at position: Double? = nil, havingHeard seconds: Double = 0, playing: Bool, fadesIn: Bool
  ) throws {
    guard let plan = try planner.plan() else {
      state.song = nil
      return stop()
    }
    var track = plan.track
    track.start = position ?? state.unloadedPosition ?? state.startPosition(of: plan.song)
    if position == nil { state.starts += 1 }
    // What the last run heard of the entry still counts.
    let earlierSeconds = state.unloadedPosition == nil ? seconds : state.listening.earlierSeconds
    state.listening = Listening(earlierSeconds: earlierSeconds, stretchStart: track.start)
    state.song = plan.song
    state.upcomingSongs = plan.upcomingSongs
    state.unloadedStart = nil
    updateEngineEffects()
    order(.load(track, upcoming: plan.upcoming, playing: playing, fadesIn: fadesIn))
    savePosition()
  }

  /// Cuts to a position in the song that is playing, and goes on counting how much of it is heard.
  mutating func reload(at position: Double, playing: Bool, fadesIn: Bool) throws {
    let heard = state.listening.seconds(at: audible.position)
    try load(at: position, havingHeard: heard, playing: playing, fadesIn: fadesIn)
  }

  /// Lets the current entry play on, and tells the engine anew what follows it.
  mutating func replan() throws {
    guard let plan = try planner.plan() else {
      state.song = nil
      return
    }
    state.song = plan.song
    state.upcomingSongs = plan.upcomingSongs
    order(.follow(plan.track.entry, with: plan.upcoming))
  }

  mutating func stop() {
    order(.stop)
    state.fallback = nil
    state.unloadedStart = nil
    state.listening = Listening()
    hasEnded = true
    savePosition()
  }

  /// Stops on an entry other than the one that was playing.
  mutating func stop(at entry: EntryID?) throws {
    state.queue.current = entry
    try readSong()
    stop()
  }

  mutating func readSong() throws {
    state.song = try planner.currentSong()
  }

  // MARK: Keeping a record

  /// Logs what was heard of the song, and remembers the position in a long one.
  mutating func leaveSong(isSkip: Bool = false) {
    savePosition()
    logListen(endingAt: audible.position, of: status.duration, isSkip: isSkip)
  }

  mutating func logListen(endingAt position: Double, of duration: Double?, isSkip: Bool = false) {
    guard let song = state.song else { return }
    let listening = exchange(&state.listening, with: Listening(stretchStart: position))
    guard let ending = listening.ending(at: position, ofSongLasting: duration, isSkip: isSkip)
    else {
      return
    }
    emit(.save(.listen(to: song.id, seconds: listening.seconds(at: position), ending)))
  }

  mutating func savePosition() {
    let position = state.unloadedPosition ?? audible.position
    state.listening.lastKnownPosition = position
    emit(.save(.position(position, heard: state.listening.seconds(at: position))))
    // The very start of a file is a place in its book too.
    let isInBook = audible.state != .stopped && state.song?.isBook == true
    if audible.position > 0 || isInBook { setBookmark(audible.position) }
    state.positionSaveTime = audible.isPlaying ? now + Self.positionSaveSeconds : nil
  }

  /// Does nothing unless the current song is long enough to have a bookmark.
  mutating func setBookmark(_ position: Double?) {
    guard let song = state.song, song.remembersPosition else { return }
    state.bookmarks[song.id] = position ?? 0
    emit(.save(.bookmark(position, of: song.id)))
  }
}
