import SegueAudio
import SegueCore
import SegueMedia
import SegueSystem

/// Plays one `Media` on the user's PulseAudio or PipeWire server. It may be used from any thread or
/// task.
public final class Player: Sendable {
  /// All that changes. The engine is given its orders under the same lock, so the two agree.
  private struct Shared {
    var state: PlayerState = .paused
    var duration: Double?
    var effects: Effects = Effects()
    var stream: StreamSettings = StreamSettings()
    /// The engine's epoch for the last load.
    var epoch: Int = 0
    var listeners: Listeners = Listeners()
  }

  private typealias EventHandler = @Sendable (EngineEvent, _ epoch: Int) -> Void

  /// A listener that falls further behind than this loses its oldest events.
  private static let bufferedEvents: Int = 1000
  private static let progressTimer: String = "progress"

  private let media: Media
  private let engine: Engine
  private let timerThread: SerialThread = SerialThread("player")
  private let shared: Monitor<Shared> = Monitor(Shared())
  private let frameStreams: FrameStreams = FrameStreams()
  private let controls: SystemControls?

  init(_ media: Media) {
    self.media = media
    controls = media.controls.map { SystemControls(location: media.location, info: $0.info) }
    // The engine needs its handler before there is a `self` for that to capture.
    let handler = Monitor<EventHandler?>(nil)
    engine = Engine(cache: StreamCache(folder: media.cacheFolder)) { event, epoch in
      handler.current?(event, epoch)
    }
    handler.withLock { handler in
      handler = { [weak self] event, epoch in self?.handle(event, epoch: epoch) }
    }
    shared.withLock { shared in
      shared.stream.role = media.role
      engine.setStream(shared.stream)
      load(at: 0, playing: media.startsPlaying, &shared)
    }
    if let host = media.controls?.host { controls?.serve(self, as: host) }
  }

  deinit {
    engine.close()
    frameStreams.finish()
    controls?.finish()
    shared.withLock { $0.listeners.finish() }
  }

  public var state: PlayerState { shared.withLock { $0.state } }

  /// Nil until it has begun to play, and for a broadcast.
  public var duration: Double? { shared.withLock { $0.duration } }

  /// The time, in seconds, of what is audible.
  public var position: Double {
    if state == .finished { return duration ?? 0 }
    return engine.status.position(at: Clock.now)
  }

  /// The speed, from 0.5 to 3, with the pitch kept.
  public var rate: Double {
    get { shared.withLock { $0.effects.speed } }
    set {
      let speed = newValue.isNaN ? 1 : newValue.clamped(to: Effects.speeds)
      shared.withLock { shared in
        shared.effects.speed = speed
        engine.setEffects(shared.effects)
        shared.listeners.send(.rate(speed))
      }
      tellFollowers()
    }
  }

  /// The stream's own volume, from 0 to 1.
  public var volume: Double {
    get { shared.withLock { Double($0.stream.volume) / 100 } }
    set {
      let fraction = newValue.isNaN ? 0 : newValue.clamped(to: 0...1)
      shared.withLock { shared in
        shared.stream.volume = Int((fraction * 100).rounded())
        engine.setStream(shared.stream)
      }
      tellFollowers()
    }
  }

  /// What the desktop shows. It is nil, and stays so, unless the chain had `systemControls`.
  public var mediaInfo: MediaInfo? {
    get { controls?.info }
    set { controls?.info = newValue ?? MediaInfo() }
  }

  /// A video's frames, each as its sound is heard, at up to 30 a second and shrunk if need be to fit
  /// a size. Late ones are dropped, and nothing is decoded unless such a stream is held. It ends with
  /// the video, or at once if there is no moving picture, and throws only a `PlayerError`.
  public func frames(maxWidth: Int = .max, maxHeight: Int = .max)
    -> AsyncThrowingStream<VideoFrame, any Error>
  {
    let room = PixelSize(width: max(1, maxWidth), height: max(1, maxHeight))
    let stream = frameStreams.open(media.location, room: room) { [weak self] in
      guard let self else { return VideoFeed.Moment(position: 0, speed: 0) }
      let speed: Double = self.state == .playing ? self.rate : 0
      return VideoFeed.Moment(position: self.position, speed: speed)
    }
    if state.isOver { frameStreams.finish() }
    return stream
  }

  /// The duration, if it is known, and the present state; then all that happens, up to `finished`
  /// or `failed`. Each reading of this property gives a sequence of its own.
  public var events: AsyncStream<PlayerEvent> {
    AsyncStream(bufferingPolicy: .bufferingNewest(Self.bufferedEvents)) { listener in
      shared.withLock { shared in
        if let duration = shared.duration { listener.yield(.duration(duration)) }
        listener.yield(shared.state.event)
        if shared.state.isOver {
          listener.finish()
        } else {
          shared.listeners.add(listener)
        }
      }
    }
  }

  /// Resumes, or starts again from the beginning after it has finished or failed.
  public func play() {
    shared.withLock { shared in
      if shared.state.isOver {
        load(at: 0, playing: true, &shared)
      } else {
        engine.setPlaying(true)
      }
    }
    followEngine()
  }

  public func pause() {
    engine.setPlaying(false)
    followEngine()
  }

  /// Gives the position that was reached, once it is audible; while paused, at once.
  @discardableResult
  public func seek(to seconds: Double) async throws(PlayerError) -> Double {
    guard seconds.isFinite else { throw .other("The time to seek to is not a number") }
    let (target, epoch) = startSeek(to: seconds)
    return try await Self.onOwnThread { [self] in
      try waitForSeek(epoch: epoch)
      return min(target, duration ?? target)
    }
  }

  /// Saves, as PNG, the frame of a video at a time (by default the present one), or else the song's
  /// cover.
  public func snapshot(to path: String, at seconds: Double? = nil) async throws(PlayerError) {
    let time = if let seconds, seconds.isFinite { seconds } else { position }
    let destination = FilePath(path).absolute(in: FileSystem.workingFolder)
    try await Self.onOwnThread { [media] in
      let helper = MediaHelper(program: nil)
      try helper.savePicture(of: media.location, at: time, side: nil, to: destination)
    }
  }
}

// MARK: Following the engine

extension Player {
  @discardableResult
  func startSeek(to seconds: Double) -> (target: Double, epoch: Int) {
    defer {
      controls?.noteSeek()
      tellFollowers()
    }
    return shared.withLock { shared in
      let target = seconds.clamped(to: 0...(shared.duration ?? Limits.seconds))
      let keepsPlaying = shared.state != .paused && !shared.state.isOver
      load(at: target, playing: keepsPlaying, &shared)
      return (target: target, epoch: shared.epoch)
    }
  }

  private func tellFollowers() {
    controls?.noteChange()
    if state.isOver { frameStreams.finish() } else { frameStreams.follow() }
  }

  private func load(at position: Double, playing: Bool, _ shared: inout Shared) {
    var track = media.track
    track.start = position
    shared.epoch = engine.load(track, upcoming: [], playing: playing)
    shared.state = playing ? .loading : .paused
  }

  private func handle(_ event: EngineEvent, epoch: Int) {
    switch event {
    case .volumeChanged(let volume, let isMuted):
      shared.withLock { shared in
        shared.stream.volume = volume
        shared.stream.isMuted = isMuted
      }
    case .finished(_, let failure):
      finish(failure: failure, epoch: epoch)
    case .advanced, .ended, .changed, .interrupted:
      break
    }
    followEngine()
  }

  private func finish(failure: Failure?, epoch: Int) {
    shared.update { shared in
      guard epoch == shared.epoch else { return }
      shared.state = failure.map { .failed(PlayerError($0)) } ?? .finished
      shared.listeners.send(shared.state.event)
      shared.listeners.finish()
    }
  }

  /// Brings the state in line with the engine's, and tells the listeners what is new.
  private func followEngine() {
    defer { tellFollowers() }
    shared.update { shared in
      let status = engine.status
      guard !shared.state.isOver, let state = PlayerState(status) else { return }
      if let duration = status.duration, duration != shared.duration {
        shared.duration = duration
        shared.listeners.send(.duration(duration))
      }
      if state != shared.state {
        shared.state = state
        shared.listeners.send(state.event)
      }
      if state == .playing, !timerThread.isScheduled(Self.progressTimer) { scheduleProgress() }
    }
  }

  private func scheduleProgress() {
    timerThread.schedule(Self.progressTimer, after: media.progressSeconds) { [weak self] in
      guard let self, state == .playing else { return }
      let progress = PlayerEvent.progress(position)
      shared.withLock { $0.listeners.send(progress) }
      scheduleProgress()
    }
  }
}

// MARK: Waiting

extension Player {
  /// Waits until a seek is heard, has failed, or has been overtaken by another.
  private func waitForSeek(epoch: Int) throws {
    shared.wait { shared in
      let isOvertaken = shared.epoch != epoch
      return !shared.state.isWaiting || isOvertaken || engine.status.soundProblem != nil
    }
    if case .failed(let error) = state { throw error }
    if let problem = engine.status.soundProblem, state != .paused {
      throw PlayerError.soundServer(problem)
    }
  }

  /// Runs work that blocks, which the threads of the shared concurrency pool must not.
  private static func onOwnThread<Value: Sendable>(
    _ work: @escaping @Sendable () throws -> Value
  ) async throws(PlayerError) -> Value {
    let result: Result<Value, PlayerError> = await withCheckedContinuation { continuation in
      Thread.detach("player") {
        continuation.resume(returning: Result(catching: work).mapError(PlayerError.init))
      }
    }
    return try result.get()
  }
}
