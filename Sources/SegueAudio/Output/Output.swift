import SegueCore
import SegueMedia
import SegueSystem

/// The engine's state machine: it moves blocks from the feed to the sink and says what is audible. It belongs to the
/// output thread, and waits for nothing but the sink.
final class Output {
  /// How much must be decoded before sound starts, so that it does not stutter at once.
  private static let primingSeconds: Double = 0.25
  /// How long silence may last before it is called waiting.
  private static let graceSeconds: Double = 0.3
  private static let retrySeconds: Double = 0.5

  private let shared: Monitor<Engine.Shared>
  private let sink: any Sink
  private let cache: StreamCache?
  private let onEvent: (EngineEvent, Int) -> Void
  let feed: Feed

  private(set) var timeline: Timeline = Timeline()
  private var status: EngineStatus = EngineStatus()
  private var effects: Effects = Effects()
  private var stream: StreamSettings = StreamSettings()
  private var events: [EngineEvent] = []
  private var epoch: Int = 0
  /// The audible turn, and its track.
  private var turn: Int = 0
  private var track: Track?
  private var wantsToPlay: Bool = false
  private var isPausedByServer: Bool = false
  private var isFeeding: Bool = false
  /// Set from a change of device until the fade on the old one has been heard.
  private var isOnOldDevice: Bool = false
  private var fadesIn: Bool = false
  private var silentSince: Double = 0
  private var retryAt: Double = 0
  /// When the device was last asked how far it is, and at what rate it plays.
  private var measured: (time: Double, rate: Double) = (0, 1)
  private var closing: Promise<Bool>?
  private(set) var isClosed: Bool = false

  init(
    shared: Monitor<Engine.Shared>, sink: any Sink, cache: StreamCache?,
    onEvent: @escaping (EngineEvent, Int) -> Void
  ) {
    (self.shared, self.sink, self.cache, self.onEvent) = (shared, sink, cache, onEvent)
    feed = Feed { sink.wake() }
  }

  /// Does all that is due, and gives the seconds until more is.
  func step(_ sinkEvents: [SinkEvent]) -> Double? {
    for event in sinkEvents { handle(event) }
    let orders = shared.withLock { $0.orders }
    for order in orders { carryOut(order) }
    listen()
    if wantsToPlay { fill() }
    let pause = wantsToPlay ? keepPlaying() : fallSilent()
    publish(ordersDone: orders.count)
    return pause
  }

  private func carryOut(_ order: Engine.Order) {
    switch order {
    case .load(let track, let upcoming, let playing, let fadesIn, let epoch):
      (self.epoch, events, isPausedByServer, status.hasSounded) = (epoch, [], false, false)
      if track.entry != self.track?.entry { (status.duration, status.liveTitle) = (nil, nil) }
      restart(with: [track] + upcoming)
      (wantsToPlay, self.fadesIn, retryAt) = (playing, self.fadesIn || fadesIn, 0)
    case .follow(let entry, let upcoming):
      if entry == track?.entry { follow(with: upcoming) }
    case .setPlaying(let isPlaying):
      isPausedByServer = false
      setPlaying(isPlaying)
    case .stop(let epoch):
      (self.epoch, events, wantsToPlay) = (epoch, [], false)
      restart(with: [])
    case .setEffects(let new):
      defer { effects = new }
      if new != effects { decodeAgain() }
    case .setStream(let new):
      if new.device != stream.device {
        feed.putBack(cut(keepingPlace: true))
        (retryAt, fadesIn) = (0, true)
        status.soundProblem = nil
        isOnOldDevice = true
        // The fade would never end there.
        if sink.isSuspended { sink.close() }
      }
      stream = new
    case .checkServer:
      do {
        try sink.connect()
        status.soundProblem = nil
      } catch {
        status.soundProblem = Failure(error).message
      }
    case .close(let promise): closing = promise
    }
    applyStream()
  }

  private func handle(_ event: SinkEvent) {
    if sink.format == nil, !timeline.isEmpty {
      let unheard =
        timeline.written - timeline.heard - Int(min(sink.now - measured.time, 0.5) * measured.rate)
      pass(timeline.advance(pending: max(0, unheard)))
      feed.putBack(timeline.takeBack(timeline.written - timeline.heard))
      pass(timeline.advance(pending: 0))
      fadesIn = true
    }
    switch event {
    case .lost(let reason):
      (status.soundProblem, retryAt) = (wantsToPlay ? reason : nil, sink.now + Self.retrySeconds)
    case .deviceGone, .pauseRequested:
      guard wantsToPlay else { return }
      setPlaying(false)
      isPausedByServer = event == .pauseRequested
      events.append(
        .interrupted(
          isPausedByServer
            ? "Paused at the sound server's request" : "Paused: the output device has gone"))
    case .resumeAllowed:
      if isPausedByServer { setPlaying(true) }
      isPausedByServer = false
    case .volumeChanged(let volume, let isMuted):
      // After a call so short that the stream never came to rest, the server only unmutes it.
      if stream.isMuted, !isMuted { handle(.resumeAllowed) }
      (stream.volume, stream.isMuted) = (volume, isMuted)
      events.append(.volumeChanged(volume, isMuted: isMuted))
    }
  }

  private func setPlaying(_ isPlaying: Bool) {
    guard track != nil, isPlaying != wantsToPlay else { return }
    if !isPlaying { feed.putBack(cut(keepingPlace: true)) }
    (wantsToPlay, silentSince, retryAt) = (isPlaying && track != nil, sink.now, 0)
  }

  /// Silences what has been written, with a short fade, and gives back what will now not be heard.
  private func cut(keepingPlace: Bool) -> [Block] {
    guard !timeline.isEmpty else { return [] }
    var unheard = takeBackUnheard()
    // The cut may leave too little of its block for a whole fade, out or in.
    if unheard.count > 1, let joined = unheard[0].joined(with: unheard[1]) {
      unheard.replaceSubrange(0...1, with: [joined])
    }
    if keepingPlace { pass(timeline.advance(pending: 0)) } else { timeline.forget() }
    if let tail = unheard.first?.sound?.fadedOut {
      sink.write(tail.samples)
      timeline.skip(tail.frames)
      fadesIn = true
    }
    return unheard
  }

  private func takeBackUnheard() -> [Block] {
    timeline.takeBack(sink.discard(atMost: timeline.revocableFrames))
  }

  private func restart(with tracks: [Track]) {
    _ = cut(keepingPlace: false)
    feed.cut(from: Int.min + 1)
    turn += 1
    feed.state.withLock { $0.tracks = Dictionary(uniqueKeysWithValues: zip(turn..., tracks)) }
    (track, isFeeding, silentSince) = (tracks.first, false, sink.now)
    fadesIn = track?.start ?? 0 > 0
    status.anchor = (track?.start ?? 0, 0, 0, 0)
  }

  /// Starts over from what is audible, because what was decoded ahead no longer holds.
  private func decodeAgain() {
    guard isFeeding else { return }
    _ = cut(keepingPlace: true)
    guard var current = track else { return }
    current.start = status.anchor.position
    restart(with: [current] + upcoming)
  }

  private var upcoming: [Track] {
    feed.state.withLock { state in
      state.tracks.keys.filter { $0 > turn }.sorted().compactMap { state.tracks[$0] }
    }
  }

  private func follow(with new: [Track]) {
    let old = upcoming
    guard new != old else { return }
    let changed = turn + 1 + zip(old, new).prefix { $0 == $1 }.count
    let isBegun = feed.state.update { state in
      state.tracks = state.tracks.filter { $0.key <= turn }.merging(zip((turn + 1)..., new)) { $1 }
      return isFeeding && state.reachedTurn >= changed
    }
    guard isBegun else { return }
    guard effects.crossfade == 0 else { return decodeAgain() }
    if timeline.lastTurn ?? turn >= changed {
      feed.putBack(takeBackUnheard())
      // The device itself may have a moment of the wrong song already.
      if timeline.lastTurn ?? turn >= changed {
        timeline.forget()
        feed.cut(from: turn)
        return nextTurn(restarting: true)
      }
    }
    Feeder.start(
      feed, generation: feed.cut(from: changed), turn: changed, effects: effects, cache: cache)
  }

  /// Learns from the sink how much has been heard.
  private func listen() {
    guard timeline.written > timeline.heard || !timeline.isEmpty else { return }
    guard let pending = sink.format == nil ? 0 : sink.pendingFrames() else { return }
    measured = (sink.now, Double(sink.format?.rate ?? 1))
    pass(timeline.advance(pending: pending))
  }

  private func pass(_ blocks: [Block]) {
    for block in blocks where block.turn == turn {
      if case .end(let failure) = block.content {
        nextTurn(failure: failure)
      } else {
        (status.anchor, status.hasSounded, silentSince) = (
          (block.position(atFrame: block.frames), 0, 0, 0), true, sink.now
        )
      }
    }
  }

  private func nextTurn(failure: Failure? = nil, restarting: Bool = false) {
    if let track { events.append(.finished(track, failure)) }
    turn += 1
    track = feed.state.withLock { state in
      state.tracks[turn - 1] = nil
      return state.tracks[turn]
    }
    (status.anchor, status.duration, status.liveTitle) = ((track?.start ?? 0, 0, 0, 0), nil, nil)
    events.append(track.map(EngineEvent.advanced) ?? .ended)
    if track == nil || restarting {
      feed.cut(from: turn)
      (wantsToPlay, isFeeding) = (wantsToPlay && track != nil, false)
    }
  }

  private func fill() {
    if !isFeeding {
      Feeder.start(
        feed, generation: feed.cut(from: turn), turn: turn, effects: effects, cache: cache)
    }
    isFeeding = true
    let wasEmpty = timeline.isEmpty
    while wantsToPlay, var block = feed.peek(least: timeline.isEmpty ? Self.primingSeconds : 0) {
      if var sound = block.sound {
        guard prepareSink(for: sound.format), sink.wantsMore else { break }
        if fadesIn { sound.fadeIn() }
        (block.content, fadesIn) = (.sound(sound), false)
        sink.write(sound.samples)
        sink.setPaused(false)
      }
      feed.removeFirst()
      timeline.append(block)
    }
    if wasEmpty { listen() }
  }

  private func prepareSink(for format: AudioFormat) -> Bool {
    if sink.format == format, !isOnOldDevice { return true }
    guard timeline.written == timeline.heard, sink.now >= retryAt else { return false }
    isOnOldDevice = false
    do {
      try sink.open(format)
      status.soundProblem = nil
    } catch let failure as Failure where failure.kind == .unsupported {
      timeline.forget()
      nextTurn(failure: failure, restarting: true)
      sink.wake()
    } catch {
      (status.soundProblem, retryAt) = (Failure(error).message, sink.now + Self.retrySeconds)
    }
    return sink.format == format
  }

  private func keepPlaying() -> Double? {
    (status.state, status.waitingReason) = (.playing, nil)
    let untilEvent =
      timeline.written > timeline.heard
      ? max(0.002, Double(timeline.framesToNextEvent) / measured.rate) : nil
    if let (block, frame) = timeline.audible, block.sound != nil, status.soundProblem == nil {
      let (position, delay) = (
        block.position(atFrame: max(0, frame)), Double(max(0, -frame)) / measured.rate
      )
      status.anchor = (
        position, measured.time + delay, sink.isSuspended ? 0 : block.speed,
        timeline.writtenPosition ?? position
      )
      (status.duration, status.liveTitle, status.hasSounded, silentSince) = (
        block.duration, block.liveTitle, true, sink.now
      )
      if sink.isSuspended { (status.state, status.waitingReason) = (.waiting, .deviceSuspended) }
      return sink.isSuspended ? nil : untilEvent
    }
    let graceLeft = silentSince + Self.graceSeconds - sink.now
    let noServer = status.soundProblem.map(WaitingReason.noSoundServer)
    let feedReason = feed.state.withLock { $0.waitingReason }
    let isLocal = track?.locations.first?.filePath != nil
    let ownReason: WaitingReason = isLocal ? .readingFile : .buffering
    status.waitingReason = noServer ?? feedReason ?? (graceLeft > 0 ? nil : ownReason)
    if status.waitingReason != nil { status.state = .waiting }
    return [untilEvent, graceLeft, retryAt - sink.now].compactMap(\.self).filter { $0 > 0 }.min()
  }

  /// Lets the last fade play out, and then rests the stream.
  private func fallSilent() -> Double? {
    (status.state, status.waitingReason, status.anchor.speed) = (
      track == nil ? .stopped : .paused, nil, 0
    )
    let fading =
      sink.format == nil
      ? 0
      : max(Double(timeline.written - timeline.heard) / measured.rate, silentSince + 0.1 - sink.now)
    if fading > 0, sink.now - silentSince < 1 { return max(0.01, min(fading, 0.1)) }
    if track == nil { sink.close() } else { sink.setPaused(true) }
    _ = timeline.advance(pending: 0)
    closing?.resolve(.success(true))
    isClosed = closing != nil
    return nil
  }

  private func applyStream() {
    var named = stream
    named.title = status.liveTitle?.nonEmpty ?? track?.name ?? stream.title
    sink.apply(named)
  }

  private func publish(ordersDone: Int) {
    applyStream()
    status.timeline = timeline
    let hasChanged = shared.update { shared in
      shared.orders.removeFirst(ordersDone)
      // Newer orders have already shown their effect, which this must not undo.
      guard shared.orders.isEmpty else { return false }
      let old = shared.status
      shared.status = status
      return ordersDone > 0
        || (
          old.state, old.waitingReason, old.soundProblem, old.duration, old.liveTitle,
          old.hasSounded
        )
          != (
            status.state, status.waitingReason, status.soundProblem, status.duration,
            status.liveTitle,
            status.hasSounded
          )
    }
    for event in events + (hasChanged ? [.changed] : []) { onEvent(event, epoch) }
    events = []
  }
}
