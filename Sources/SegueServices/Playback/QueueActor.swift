import SegueAudio
import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// The queue as it was, for undo.
struct QueueSnapshot: Sendable {
  var queue: PlayQueue
  var position: Double
  var state: PlayState
  /// Whether the edit took playback off the current entry, so that undoing it goes back there.
  var isLeftByEdit: Bool = false
}

/// How the playing of a queue went, for a caller that waits for it.
struct Hearing: Sendable {
  var failures: [Failure] = []
  var isOver: Bool = false
}

/// Owns the queue, tells the engine what to play, and follows what the engine says was heard.
package actor QueueActor: ThreadedActor {
  package nonisolated let thread: SerialThread = SerialThread("queue")
  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    thread.asUnownedSerialExecutor()
  }

  nonisolated let keeper: SessionKeeper
  package nonisolated let engine: Engine
  private nonisolated let published: Monitor<PlayerStatus> = Monitor(PlayerStatus())
  private let library: Library
  private let folders: Folders
  private let notices: Notices
  private let network: NetworkOptions
  private let recheck: @Sendable (FilePath) -> Void
  private var subscription: Notices.Subscription?

  var queue: PlayQueue
  var modes: Modes
  var sleep: SleepTimer?
  var seeks: Int = 0
  var cacheModes: [FilePath: CacheMode] = [:]
  var random: SystemRandomNumberGenerator = SystemRandomNumberGenerator()
  private(set) var song: Song?
  private var epoch: Int = 0
  private var hearings: [Monitor<Hearing>] = []
  /// The entries that have failed since one last played.
  private var failed: Set<Int> = []
  private var saved: (queue: PlayQueue, modes: Modes)

  init(
    library: Library, folders: Folders, config: Config, notices: Notices, isRunning: Bool,
    recheck: @escaping @Sendable (FilePath) -> Void
  ) throws {
    (self.library, self.folders, self.notices, self.recheck, network) = (
      library, folders, notices, recheck, config.network
    )
    let (stored, settings) = try library.read {
      (try $0.session.loadQueue(), try $0.session.settings())
    }
    (queue, modes) = (stored.queue, Modes(settings: settings, config: config))
    saved = (stored.queue, Modes(settings: settings, config: config))
    keeper = SessionKeeper(library: library, notices: notices, pages: stored.pages)
    let listener = Monitor<(@Sendable (EngineEvent, Int) -> Void)?>(nil)
    engine = Engine(cache: StreamCache(folder: folders.streams)) { listener.current?($0, $1) }
    published.withLock { $0.isRunning = isRunning }
    listener.withLock {
      $0 = { [weak self] event, epoch in self?.send { $0.handle(event, epoch: epoch) } }
    }
    let position = settings["position"].flatMap { Double($0) }.flatMap {
      (0...Limits.seconds).contains($0) ? $0 : nil
    }
    try ask { $0.takeUp(at: position ?? 0) }
  }

  /// The player right now. It waits for nothing, so any thread may read it often.
  package nonisolated var status: PlayerStatus {
    var (status, heard) = (published.current, engine.status)
    (status.state, status.waitingReason, status.soundProblem) = (
      status.isRunning ? heard.state : .stopped, heard.waitingReason, heard.soundProblem
    )
    (status.position, status.duration) = (
      heard.position(at: Clock.now), status.song.flatMap { $0.audio.duration ?? heard.duration }
    )
    status.isLive = heard.liveTitle != nil
    if let title = heard.liveTitle?.nonEmpty, var live = status.song {
      (live.tags.album, live.tags.title) = (live.title, title)
      status.song = live
    }
    return status
  }

  var snapshot: QueueSnapshot {
    QueueSnapshot(queue: queue, position: status.position, state: status.state)
  }
  var isPlaying: Bool { [.playing, .waiting].contains(engine.status.state) }

  func plan<Value>(_ body: (TrackPlanner) throws -> Value?) -> Value? {
    let options: (FilePath) -> NetworkOptions = { [network, cacheModes] path in
      var options = network
      options.cache = cacheModes[path] ?? network.cache
      return options
    }
    return try? library.read {
      try body(
        TrackPlanner(
          database: $0, queue: queue, modes: modes, copies: folders.offlineCopies, network: options)
      )
    }
  }

  /// Cuts to the current entry: at a position, or else where a long file was left.
  func load(at position: Double? = nil, playing: Bool, fadesIn: Bool = false) {
    guard let entry = queue.currentEntry, var track = plan({ try $0.track(entry) }) else {
      return stop()
    }
    refreshSong()
    track.start = position ?? (song?.remembersPosition == true ? song?.bookmark : nil) ?? 0
    epoch = engine.load(track, upcoming: upcoming, playing: playing, fadesIn: fadesIn)
    publish()
    savePosition()
  }

  /// Leaves the song that is playing for another entry.
  func go(to entry: Int?, playing: Bool, fadesIn: Bool = true) {
    leaveSong()
    begin(at: entry, playing: playing, fadesIn: fadesIn)
  }

  func begin(at entry: Int?, playing: Bool = true, fadesIn: Bool = false) {
    (queue.current, failed) = (entry, [])
    load(playing: playing, fadesIn: fadesIn)
  }

  func stop() {
    epoch = engine.stop()
    refreshSong()
    endHearings()
    publish()
    savePosition()
  }

  /// Counts a song that was mostly heard, and remembers the place in a long one.
  func leaveSong() {
    savePosition()
    let now = status
    guard let id = song?.id, engine.status.hasSounded,
      now.position >= min(240, (now.duration ?? .infinity) / 2)
    else {
      return
    }
    countPlay(of: id)
  }

  /// Brings the engine, the screen and the disk in line with an edit of the queue or the modes.
  func settle() {
    if modes.effects != saved.modes.effects { engine.setEffects(modes.effects) }
    if modes.stream != saved.modes.stream { engine.setStream(modes.stream) }
    refreshSong()
    if let entry = queue.current { engine.follow(entry: entry, with: upcoming) }
    publish()
  }

  /// Starts a record of how the queue plays from here on.
  func hear() -> Monitor<Hearing> {
    let hearing = Monitor(Hearing(isOver: !isPlaying))
    hearings = hearings.suffix(16) + [hearing]
    return hearing
  }

  func endHearings() {
    for hearing in hearings { hearing.update { $0.isOver = true } }
    hearings = []
  }

  func shutDown() {
    savePosition()
    thread.cancel("position")
    endHearings()
    (epoch, subscription) = (-1, nil)
    _ = try? engine.close().wait(seconds: 0.5)
  }

  private var upcoming: [Track] { sleep == .endOfSong ? [] : plan { try $0.upcoming() } ?? [] }

  private func takeUp(at position: Double) {
    subscription = notices.subscribe { [weak self] in
      if case .libraryChanged(let changes) = $0, changes != .plays {
        self?.send { $0.followLibrary() }
      }
    }
    engine.setEffects(modes.effects)
    engine.setStream(modes.stream)
    refreshSong()
    if let entry = queue.currentEntry, var track = plan({ try $0.track(entry) }) {
      track.start = position
      epoch = engine.load(track, upcoming: upcoming, playing: false)
    }
    publish()
  }

  private func followLibrary() {
    settle()
    guard engine.status.isWaitingForFile, song?.isAvailable == false, let entry = queue.current
    else { return }
    report(Failure("Its source is not responding", kind: .unreadable))
    let next = plan { try $0.playable(step: 1) }?.id
    begin(at: next == entry ? nil : next)
  }

  private func refreshSong() {
    song = queue.currentEntry.flatMap { entry in plan { try $0.database.songs.song(entry.song) } }
  }

  private func handle(_ event: EngineEvent, epoch eventEpoch: Int) {
    if case .volumeChanged(let volume, let isMuted) = event {
      (modes.stream.volume, modes.stream.isMuted) = (volume, isMuted)
      return publish()
    }
    guard eventEpoch == epoch else { return }
    switch event {
    case .finished(let track, let failure): finish(track, failure: failure)
    case .advanced(let track):
      // An edit may have removed it just as it began.
      guard queue.listed.position(of: track.entry) != nil else {
        return go(to: plan { try $0.playable(step: 1) }?.id, playing: true)
      }
      if queue.current == track.entry { seeks += 1 }
      queue.current = track.entry
      settle()
      savePosition()
    case .ended: reachEnd()
    case .interrupted(let reason): notices.post(.message(reason, isError: false))
    case .changed, .volumeChanged:
      if let id = song?.id, song?.audio.duration == nil, let duration = engine.status.duration {
        song?.audio.duration = duration
        keeper.save { try $0.songs.learnDuration(duration, of: id) }
      }
      // A scan tells a mount that is slow from one that hangs.
      if engine.status.isWaitingForFile, let song, song.isInLibrary { recheck(song.path) }
      if !isPlaying || !thread.isScheduled("position") { savePosition() }
      limitWaitForSound()
      publish()
    }
  }

  /// Music that came back by itself after a long outage, or at the next login, would startle.
  private func limitWaitForSound() {
    let timer = "sound wait"
    guard isPlaying, engine.status.soundProblem != nil else { return thread.cancel(timer) }
    guard !thread.isScheduled(timer) else { return }
    send(timer, after: Limits.soundWaitSeconds) { actor in
      guard let problem = actor.engine.status.soundProblem else { return }
      actor.engine.setPlaying(false)
      for hearing in actor.hearings {
        hearing.update { $0.failures.append(Failure(problem, kind: .soundServer)) }
      }
      actor.endHearings()
      actor.notices.post(.message("Paused: there has been nothing to play through", isError: true))
    }
  }

  private func finish(_ track: Track, failure: Failure?) {
    guard let song, track.entry == queue.current else { return }
    guard let failure else {
      failed = []
      if song.remembersPosition { keeper.save { try $0.songs.setBookmark(nil, of: song.id) } }
      return countPlay(of: song.id)
    }
    report(failure)
    if failure.kind == .notFound, song.isInLibrary { recheck(song.path) }
    guard failed.insert(track.entry).inserted else { return stop() }
    if modes.repeatMode == .one {
      queue.current = plan { try $0.playable(step: 1) }?.id
      load(playing: true)
    }
  }

  private func report(_ failure: Failure) {
    guard let song else { return }
    notices.post(.message("Skipped \(song.title): \(failure.message)", isError: true))
    for hearing in hearings {
      hearing.update { $0.failures.append(failure.about("Cannot play \(song.path)")) }
    }
  }

  private func reachEnd() {
    let next = plan { try $0.playable(step: 1) }
    let (wasAsleep, hasMore) = (sleep == .endOfSong, next != nil && modes.repeatMode != .one)
    if wasAsleep { sleep = nil }
    guard hasMore || (wasAsleep && next != nil) else {
      // With no current entry, playing again starts from the top, and songs added now come first.
      queue.current = nil
      return stop()
    }
    queue.current = next?.id
    load(playing: !wasAsleep)
  }

  private func countPlay(of id: Int) {
    keeper.save { try $0.songs.countPlay(of: id) }
    keeper.whenSaved { [notices] in notices.post(.libraryChanged(.plays)) }
  }

  private func savePosition() {
    guard epoch >= 0 else { return }
    let position = engine.status.position(at: Clock.now)
    keeper.save(settings: ["position": String(position)])
    if let song, song.remembersPosition, position > 0 {
      keeper.save { try $0.songs.setBookmark(position, of: song.id) }
    }
    if isPlaying {
      send("position", after: 4) { $0.savePosition() }
    } else {
      thread.cancel("position")
    }
  }

  private func publish() {
    published.withLock { status in
      (status.song, status.entry, status.queue, status.seeks) = (
        song, queue.current, queue.order, seeks
      )
      (status.volume, status.isMuted, status.effects) = (
        modes.stream.volume, modes.stream.isMuted, modes.effects
      )
      (status.isShuffled, status.repeatMode, status.sleep) = (
        queue.isShuffled, modes.repeatMode, sleep
      )
    }
    if queue != saved.queue { keeper.save(queue: queue) }
    if modes != saved.modes { keeper.save(settings: modes.settings) }
    saved = (queue, modes)
    notices.post(.playerChanged)
  }
}
