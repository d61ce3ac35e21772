import SegueAudio
import SegueCore
import SegueMedia
import TestSupport

@testable import SegueServices

/// A library that is a dictionary, and can be made to fail.
struct PaperLibrary: SongLookup {
  static let failure: Failure = Failure("The library is broken", kind: .storage)

  var all: [SongID: Song] = [:]
  var tracksByDisc: [SongID: [SongID]] = [:]
  var isBroken: Bool = false

  func tracksOfSupersededDiscs() throws -> [SongID: [SongID]] {
    if isBroken { throw Self.failure }
    return tracksByDisc
  }

  func songs(_ ids: Set<SongID>) throws -> [SongID: Song] {
    if isBroken { throw Self.failure }
    return all.filter { ids.contains($0.key) }
  }

  func placeToResume(in entries: Slice<PlayQueue.Walk>) throws -> Entry? {
    entries.first { all[$0.song]?.bookmark != nil }
  }

  /// The songs 1 to 4 are an album, then 5 to 8, and so on.
  func albums(of entries: [Entry]) throws -> [[Entry]] {
    if isBroken { throw Self.failure }
    let byAlbum = Dictionary(grouping: entries) { ($0.song.rawValue - 1) / 4 }
    return byAlbum.sorted { $0.key < $1.key }.map { $0.value.sorted { $0.song < $1.song } }
  }

  func firstAvailable(_ limit: Int, of entries: PlayQueue.Walk) throws -> [Entry] {
    if isBroken { throw Self.failure }
    return Array(entries.filter { all[$0.song]?.isAvailable == true }.prefix(limit))
  }
}

/// The rules of playback with no threads, files or sound. It plays the engine's part as far as
/// keeping the tracks that it is given, and going through them when a test says so.
///
/// Its library has the songs 1 to 20, each 100 seconds long. In the first queue that it plays, an
/// entry's id is its position from 1.
final class PaperPlayer {
  static let songIDs: [SongID] = (1...20).songIDs
  /// Long enough to have a bookmark.
  static let longSeconds: Double = 3600

  var state: PlaybackState
  var library: PaperLibrary = PaperLibrary()
  var audible: Audible = Audible()
  private(set) var now: Double = 1000
  private(set) var track: Track?
  private(set) var upcoming: [Track] = []
  private(set) var wakeTime: Double?
  /// All since the player was made, or since a test emptied it.
  var effects: [PlaybackEffect] = []

  init(queue: PlayQueue = PlayQueue(), isRunning: Bool = true, seed: UInt64 = 1) {
    let random = SeededRandom(seed: seed)
    state = PlaybackState(queue: queue, modes: Modes(), isRunning: isRunning, random: random)
    for id in Self.songIDs {
      var song = Song(
        id: id, location: .file(FilePath("/m/\(id).mp3")), tags: Tags(title: "Song \(id)"))
      song.asset.id = AssetID(rawValue: id.rawValue)
      song.audio.duration = 100
      library.all[id] = song
    }
  }

  convenience init(playing songs: [SongID], repeating mode: RepeatMode = .off) throws {
    self.init()
    try control(.repeatMode(mode))
    try request(.play(songs, start: nil))
    effects = []
  }

  // MARK: Making things happen

  @discardableResult
  func request(_ request: PlaybackRequest) throws -> PlaybackOutcome {
    let response = try state.carryOut(request, in: surroundings)
    response.effects.forEach(perform)
    return response.outcome
  }

  @discardableResult
  func control(_ command: PlaybackCommand) throws -> PlaybackOutcome {
    try request(.control(command))
  }

  func react(to event: PlaybackEvent) {
    state.react(to: event, in: surroundings).forEach(perform)
  }

  /// Changes a song in the library, and says so.
  func change(_ id: SongID, _ changes: ChangeSet = .songs, _ edit: (inout Song) -> Void) {
    guard var song = library.all[id] else { preconditionFailure("There is no song \(id)") }
    edit(&song)
    library.all[id] = song
    react(to: .libraryChanged(changes))
  }

  /// Moves the clock on within the current track, waking the rules when they have asked for it.
  func pass(_ seconds: Double) {
    let end = now + seconds
    while let time = wakeTime, time <= end {
      moveClock(to: time)
      wakeTime = nil
      react(to: .tick)
    }
    moveClock(to: end)
  }

  /// The track is heard to its end, or fails, and the engine goes on to the next.
  func finishTrack(failure: Failure? = nil) {
    guard let finished = track else { preconditionFailure("Nothing is playing") }
    track = upcoming.first
    upcoming = Array(upcoming.dropFirst())
    audible.position = track?.start ?? 0
    if track == nil { audible.state = .stopped }
    let next = track.map(EngineEvent.advanced) ?? .ended

    let cutsBefore = cutCount
    react(to: .engine(.finished(finished, failure)))
    // As with the real engine, a load or a stop makes the events still on their way stale.
    if cutCount == cutsBefore { react(to: .engine(next)) }
  }

  /// Answers autoplay's question.
  func choose(_ songs: [SongID]) {
    react(to: .chosen(songs.map { Pick($0, reason: "Fits") }))
  }

  func wait(for reason: WaitingReason, soundProblem: String? = nil) {
    audible.state = .waiting
    audible.waitingReason = reason
    audible.soundProblem = soundProblem
    react(to: .engine(.changed))
  }

  /// Makes an edit as the history does, and gives what undoes it.
  func edit(_ edit: PlaybackRequest) throws -> QueueSnapshot {
    var before = QueueSnapshot(queue: state.queue, position: status.position, state: status.state)
    try request(edit)
    before.isLeftByEdit = before.queue.current != state.queue.current
    return before
  }

  // MARK: Seeing what happened

  var status: PlayerStatus { state.status.completed(by: audible) }
  var song: SongID? { state.song?.id }
  var queuedSongs: [SongID] { state.queue.order.map(\.song) }
  var upcomingEntries: [EntryID] { upcoming.map(\.entry) }

  var orders: [EngineOrder] {
    effects.compactMap { if case .engine(let order) = $0 { order } else { nil } }
  }

  var saves: [SessionChange] {
    effects.compactMap { if case .save(let change) = $0 { change } else { nil } }
  }

  var countedPlays: [SongID] {
    saves.compactMap { if case .listen(let song, _, .played) = $0 { song } else { nil } }
  }

  var listens: [SessionChange] {
    saves.filter { if case .listen = $0 { true } else { false } }
  }

  var mixOrders: [MixOrder] {
    effects.compactMap { if case .chooseMore(let order) = $0 { order } else { nil } }
  }

  var savedPositions: [Double] {
    saves.compactMap { if case .position(let position, _) = $0 { position } else { nil } }
  }

  var errors: [String] {
    effects.compactMap {
      if case .post(.message(let text, isError: true)) = $0 { text } else { nil }
    }
  }

  // MARK: The world's part

  private var cutCount: Int = 0

  private var surroundings: Surroundings {
    Surroundings(
      now: now, audible: audible, songs: library, network: NetworkOptions(),
      offlineCopies: "/copies", secrets: Secrets(folder: "/secrets", command: nil))
  }

  private func moveClock(to time: Double) {
    if audible.state == .playing {
      audible.position += time - now
      audible.hasSounded = true
    }
    now = time
  }

  private func perform(_ effect: PlaybackEffect) {
    effects.append(effect)
    switch effect {
    case .engine(let order): obey(order)
    case .wake(let time): wakeTime = time
    case .save, .publish, .post, .recheck, .chooseMore, .reportFailure, .reportEnd: break
    }
  }

  private func obey(_ order: EngineOrder) {
    audible.anticipate(order)
    switch order {
    case .load(let first, let rest, _, _): cut(to: first, upcoming: rest)
    case .stop: cut(to: nil, upcoming: [])
    case .follow(let entry, let rest): if entry == track?.entry { upcoming = rest }
    case .setPlaying, .setEffects, .setStream: break
    }
  }

  private func cut(to first: Track?, upcoming rest: [Track]) {
    track = first
    upcoming = rest
    cutCount += 1
  }
}
