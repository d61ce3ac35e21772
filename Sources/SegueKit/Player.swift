import SegueAudio
import SegueCore
import SegueMedia
import SegueSystem

/// Plays one `Media` on the user's PulseAudio or PipeWire server. It may be used from any thread or task.
public final class Player: Sendable {
  private struct Inner {
    var state: PlayerState = .paused
    var duration: Double?
    var effects: Effects = Effects()
    var stream: StreamSettings = StreamSettings()
    var epoch: Int = 0
    var listeners: [Int: AsyncStream<PlayerEvent>.Continuation] = [:]
    var nextListener: Int = 0
  }

  private let media: Media
  private let engine: Engine
  private let thread: SerialThread = SerialThread("player")
  private let inner: Monitor<Inner> = Monitor(Inner())

  init(_ media: Media) {
    self.media = media
    let listener = Monitor<(@Sendable (EngineEvent, Int) -> Void)?>(nil)
    engine = Engine(cache: StreamCache(folder: media.cacheFolder)) { listener.current?($0, $1) }
    listener.withLock { $0 = { [weak self] in self?.handle($0, epoch: $1) } }
    inner.withLock { inner in
      inner.stream.role = media.role
      engine.setStream(inner.stream)
      load(at: 0, playing: media.startsPlaying, &inner)
    }
  }

  deinit {
    engine.close()
    for listener in inner.current.listeners.values { listener.finish() }
  }

  public var state: PlayerState { inner.withLock { $0.state } }
  /// Nil until it has begun to play, and for a broadcast.
  public var duration: Double? { inner.withLock { $0.duration } }
  /// The time, in seconds, of what is audible.
  public var position: Double {
    state == .finished ? duration ?? 0 : engine.status.position(at: Clock.now)
  }

  /// The speed, from 0.5 to 3, with the pitch kept.
  public var rate: Double {
    get { inner.withLock { $0.effects.speed } }
    set {
      change { inner in
        inner.effects.speed = newValue.isNaN ? 1 : newValue.clamped(to: Effects.speeds)
        engine.setEffects(inner.effects)
        return [.rate(inner.effects.speed)]
      }
    }
  }

  /// The stream's own volume, from 0 to 1.
  public var volume: Double {
    get { inner.withLock { Double($0.stream.volume) / 100 } }
    set {
      inner.withLock { inner in
        inner.stream.volume =
          newValue.isNaN ? 0 : Int((newValue.clamped(to: 0...1) * 100).rounded())
        engine.setStream(inner.stream)
      }
    }
  }

  /// The duration, if it is known, and the present state; then all that happens, up to `finished` or `failed`.
  /// Each reading of this property gives a sequence of its own.
  public var events: AsyncStream<PlayerEvent> {
    AsyncStream(bufferingPolicy: .bufferingNewest(1000)) { listener in
      inner.withLock { inner in
        for event in (inner.duration.map { [PlayerEvent.duration($0)] } ?? []) + [inner.state.event]
        {
          listener.yield(event)
        }
        guard !inner.state.isOver else { return listener.finish() }
        inner.nextListener += 1
        inner.listeners[inner.nextListener] = listener
      }
    }
  }

  /// Resumes, or starts again from the beginning after it has finished or failed.
  public func play() {
    inner.withLock { inner in
      if inner.state.isOver { load(at: 0, playing: true, &inner) } else { engine.setPlaying(true) }
    }
    refresh()
  }

  public func pause() {
    engine.setPlaying(false)
    refresh()
  }

  /// Gives the position that was reached, once it is audible; while paused, at once.
  @discardableResult
  public func seek(to seconds: Double) async throws(PlayerError) -> Double {
    guard seconds.isFinite else { throw .other("The time to seek to is not a number") }
    let (target, epoch) = inner.withLock { inner in
      let target = seconds.clamped(to: 0...(inner.duration ?? Limits.seconds))
      load(at: target, playing: inner.state != .paused && !inner.state.isOver, &inner)
      return (target, inner.epoch)
    }
    return try await Self.offPool { [self] in
      inner.wait { inner in
        if case .waiting = inner.state {
          inner.epoch != epoch || engine.status.soundProblem != nil
        } else {
          true
        }
      }
      if case .failed(let error) = state { throw error }
      if let problem = engine.status.soundProblem, state != .paused {
        throw PlayerError.soundServer(problem)
      }
      return min(target, duration ?? target)
    }
  }

  /// Saves, as PNG, the frame of a video at a time (by default the present one), or else the song's cover.
  public func snapshot(to path: String, at seconds: Double? = nil) async throws(PlayerError) {
    let (location, time) = (media.location, seconds.flatMap { $0.isFinite ? $0 : nil } ?? position)
    try await Self.offPool {
      try MediaHelper(program: nil).savePicture(
        of: location, at: time, side: nil, to: FilePath(path).absolute(in: FileSystem.workingFolder)
      )
    }
  }

  private static func offPool<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value)
    async throws(PlayerError)
    -> Value
  {
    try await withCheckedContinuation { continuation in
      Thread.detach("player") {
        continuation.resume(
          returning: Result(catching: work).mapError { $0 as? PlayerError ?? PlayerError($0) })
      }
    }.get()
  }

  private func load(at position: Double, playing: Bool, _ inner: inout Inner) {
    var track = Track(
      entry: 1, locations: [Location(bytes: media.location.bytes)],
      name: media.name ?? media.location.titleFromName)
    (track.start, track.network) = (position, media.network)
    inner.epoch = engine.load(track, upcoming: [], playing: playing)
    inner.state = playing ? .waiting(reason: "loading") : .paused
  }

  private func handle(_ event: EngineEvent, epoch: Int) {
    change { inner in
      if case .volumeChanged(let volume, let isMuted) = event {
        (inner.stream.volume, inner.stream.isMuted) = (volume, isMuted)
      }
      guard epoch == inner.epoch, case .finished(_, let failure) = event else { return [] }
      inner.state = failure.map { .failed(PlayerError($0)) } ?? .finished
      return [inner.state.event]
    }
    refresh()
  }

  /// Brings the state in line with the engine's.
  private func refresh() {
    change { inner in
      let status = engine.status
      guard !inner.state.isOver, status.state != .stopped else { return [] }
      let (duration, state) = (inner.duration, inner.state)
      inner.duration = status.duration ?? duration
      inner.state =
        status.state == .paused
        ? .paused
        : status.state == .playing && status.hasSounded
          ? .playing : .waiting(reason: status.waitingReason?.text ?? "loading")
      if inner.state == .playing, !thread.isScheduled("progress") { scheduleProgress() }
      return (inner.duration == duration ? [] : [.duration(inner.duration ?? 0)])
        + (inner.state == state ? [] : [inner.state.event])
    }
  }

  private func scheduleProgress() {
    thread.schedule("progress", after: media.interval) { [weak self] in
      guard let self, state == .playing else { return }
      let now = position
      change { _ in [.progress(now)] }
      scheduleProgress()
    }
  }

  /// Changes the state, and tells the listeners the events that the change gives.
  private func change(_ body: (inout Inner) -> [PlayerEvent]) {
    inner.update { inner in
      for event in body(&inner) {
        inner.listeners = inner.listeners.filter {
          if case .terminated = $0.value.yield(event) { false } else { true }
        }
      }
      guard inner.state.isOver else { return }
      for listener in inner.listeners.values { listener.finish() }
      inner.listeners = [:]
    }
  }
}

extension PlayerState {
  fileprivate var isOver: Bool { if case .failed = self { true } else { self == .finished } }

  fileprivate var event: PlayerEvent {
    switch self {
    case .waiting(let reason): .waiting(reason: reason)
    case .playing: .playing
    case .paused: .paused
    case .finished: .finished
    case .failed(let error): .failed(error)
    }
  }
}
