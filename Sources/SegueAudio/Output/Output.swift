import SegueCore
import SegueMedia
import SegueSystem

/// The engine's state machine: it moves blocks from the feed to the sink and says what is audible.
///
/// It belongs to the output thread, and waits for nothing but the sink.
final class Output {
  private enum Intent {
    /// There is always a track to play.
    case play
    /// Paused, or stopped if there is no track.
    case rest
    /// Paused at the server's request, which the server may take back.
    case yieldToServer
  }

  /// How much must be decoded before sound starts, so that it does not stutter at once.
  private static let primingSeconds: Double = 0.25
  /// How long silence may last before it is called waiting.
  private static let graceSeconds: Double = 0.3
  /// How long after a failure the sink is opened again.
  private static let retrySeconds: Double = 0.5
  /// The least time between steps while a turn is about to end.
  private static let shortestSleepSeconds: Double = 0.002
  /// The least and the most that the stream runs on after a cut, to let the fade be heard.
  private static let lingerSeconds: ClosedRange<Double> = 0.1...1
  /// The time between steps while it does.
  private static let lingerSleepSeconds: ClosedRange<Double> = 0.01...0.1

  let feed: Feed
  private let shared: Monitor<Engine.Shared>
  private let sink: any Sink
  private let cache: StreamCache?
  private let onEvent: (EngineEvent, Int) -> Void
  private var writer: SinkWriter

  // What has been asked for.
  private var intent: Intent = .rest
  private var effects: Effects = Effects()
  private var stream: StreamSettings = StreamSettings()
  private var epoch: Int = 0
  /// Set once the engine is to close, and kept when all is quiet.
  private var quiet: Promise<Bool>?

  // What is audible.
  private var turn: Int = 0
  private var track: Track?
  private var status: EngineStatus = EngineStatus()
  private var unpublishedEvents: [EngineEvent] = []
  private var silentSince: Double = 0

  /// Whether a feeder has been started for the present tracks.
  private var isFeeding: Bool = false
  /// Set from a change of device until the fade on the old one has been heard.
  private var isOnOldDevice: Bool = false
  /// The sink is not opened before this time.
  private var retryAt: Double = 0
  private var isClosed: Bool = false

  init(
    shared: Monitor<Engine.Shared>, sink: any Sink, cache: StreamCache?,
    onEvent: @escaping (EngineEvent, _ epoch: Int) -> Void
  ) {
    self.shared = shared
    self.sink = sink
    self.cache = cache
    self.onEvent = onEvent
    writer = SinkWriter(sink: sink)
    feed = Feed(wakeOutput: { sink.wake() })
  }

  var timeline: Timeline { writer.timeline }

  /// Returns once the engine has closed.
  func run() {
    var sleepSeconds = step([])
    while !isClosed {
      sleepSeconds = step(sink.wait(seconds: sleepSeconds))
    }
  }

  /// Does all that is due, and gives the seconds until more is. Nil if only a wake can bring more.
  func step(_ sinkEvents: [SinkEvent]) -> Double? {
    for event in sinkEvents {
      goBack(to: writer.recoverIfClosed())
      handle(event)
    }
    let orders = shared.withLock { $0.orders }
    for order in orders {
      carryOut(order)
      applyStreamSettings()
    }
    hear(writer.measure())
    if intent == .play { fillSink() }
    let sleepSeconds = intent == .play ? reportPlaying() : comeToRest()
    applyStreamSettings()
    publish(ordersDone: orders.count)
    return sleepSeconds
  }
}

// MARK: Orders

extension Output {
  private func carryOut(_ order: Engine.Order) {
    switch order {
    case .load(let load): self.load(load)
    case .follow(let entry, let upcoming): follow(entry, with: upcoming)
    case .setPlaying(true): resume()
    case .setPlaying(false): pause(to: .rest)
    case .stop(let epoch): stop(epoch: epoch)
    case .setEffects(let effects): setEffects(effects)
    case .setStream(let stream): setStream(stream)
    case .checkServer: checkServer()
    case .close(let quiet): self.quiet = quiet
    }
  }

  private func load(_ load: Engine.Load) {
    epoch = load.epoch
    unpublishedEvents = []
    status.hasSounded = false
    let isSeek = load.track.entry == track?.entry
    if !isSeek {
      status.duration = nil
      status.broadcast = nil
    }
    restart(with: [load.track] + load.upcoming)
    if load.fadesIn { writer.fadesIn = true }
    intent = load.isPlaying ? .play : .rest
    retryAt = 0
  }

  private func stop(epoch: Int) {
    self.epoch = epoch
    unpublishedEvents = []
    intent = .rest
    restart(with: [])
  }

  private func pause(to restingIntent: Intent) {
    if intent == .play {
      goBack(to: writer.fadeOut())
      silentSince = sink.now
    }
    intent = restingIntent
  }

  private func resume() {
    guard track != nil, intent != .play else { return }
    intent = .play
    silentSince = sink.now
    retryAt = 0
  }

  private func setEffects(_ new: Effects) {
    guard new != effects else { return }
    effects = new
    decodeAgain()
  }

  private func setStream(_ new: StreamSettings) {
    if new.device != stream.device { leaveDevice() }
    stream = new
  }

  private func leaveDevice() {
    goBack(to: writer.fadeOut())
    writer.fadesIn = true
    isOnOldDevice = true
    retryAt = 0
    status.soundProblem = nil
    // The fade would never end there.
    if sink.isSuspended { sink.close() }
  }

  private func checkServer() {
    do {
      try sink.connect()
      status.soundProblem = nil
    } catch {
      status.soundProblem = Failure(error).message
    }
  }
}

// MARK: News from the sink

extension Output {
  private func handle(_ event: SinkEvent) {
    switch event {
    case .lost(let reason):
      status.soundProblem = intent == .play ? reason : nil
      retryAt = sink.now + Self.retrySeconds
    case .deviceGone:
      interrupt(to: .rest, because: .deviceGone)
    case .pauseRequested:
      interrupt(to: .yieldToServer, because: .serverRequest)
    case .resumeAllowed:
      if intent == .yieldToServer { resume() }
    case .volumeChanged(let volume, let isMuted):
      // After a call so short that the stream never came to rest, the server only unmutes it.
      if stream.isMuted, !isMuted { handle(.resumeAllowed) }
      stream.volume = volume
      stream.isMuted = isMuted
      unpublishedEvents.append(.volumeChanged(volume, isMuted: isMuted))
    }
  }

  private func interrupt(to restingIntent: Intent, because reason: Interruption) {
    guard intent == .play else { return }
    pause(to: restingIntent)
    unpublishedEvents.append(.interrupted(reason))
  }
}

// MARK: Turns

extension Output {
  /// Drops all that was decoded, and makes the first of these tracks the audible one.
  private func restart(with tracks: [Track]) {
    writer.fadeOutAndForget()
    turn += 1
    feed.restart(with: tracks, from: turn)
    track = tracks.first
    isFeeding = false
    silentSince = sink.now
    let start = track?.start ?? 0
    writer.fadesIn = start > 0
    status.anchor = .resting(at: start)
  }

  /// Starts over from what is audible, because what was decoded ahead no longer holds.
  private func decodeAgain() {
    guard isFeeding else { return }
    hear(writer.fadeOut().heard)
    guard var current = track else { return }
    current.start = status.anchor.position
    restart(with: [current] + feed.tracks(after: turn))
  }

  private func follow(_ entry: EntryID, with upcoming: [Track]) {
    guard entry == track?.entry else { return }
    let old = feed.tracks(after: turn)
    guard upcoming != old else { return }
    let unchangedCount = zip(old, upcoming).prefix { $0 == $1 }.count
    let changedTurn = turn + 1 + unchangedCount
    let reachedTurn = feed.replaceTracks(after: turn, with: upcoming)
    guard isFeeding, reachedTurn >= changedTurn else { return }

    if effects.crossfade > 0 {
      // The end of the turn before it has been mixed into the wrong track.
      decodeAgain()
    } else {
      decodeAgain(from: changedTurn)
    }
  }

  /// Replaces a later turn and those after it, without a break in the audible one.
  private func decodeAgain(from changedTurn: Int) {
    if hasWritten(changedTurn) { feed.putBack(writer.takeBack()) }
    if hasWritten(changedTurn) {
      // The device itself has a moment of the wrong song already.
      abandonTurn(failure: nil)
    } else {
      startFeeder(from: changedTurn)
    }
  }

  private func hasWritten(_ laterTurn: Int) -> Bool {
    guard let lastTurn = timeline.lastTurn else { return false }
    return lastTurn >= laterTurn
  }

  /// Takes note of where the sound stopped, so that it goes on from there.
  private func goBack(to cut: SinkWriter.Cut) {
    hear(cut.heard)
    feed.putBack(cut.unheard)
  }

  /// Takes note of blocks that have been heard to their end.
  private func hear(_ blocks: [Block]) {
    for block in blocks where block.turn == turn {
      switch block.content {
      case .sound:
        status.anchor = .resting(at: block.endPosition)
        status.hasSounded = true
        silentSince = sink.now
      case .end(let failure):
        finishTurn(failure: failure)
      }
    }
  }

  private func finishTurn(failure: Failure?) {
    if let track { unpublishedEvents.append(.finished(track, failure)) }
    turn += 1
    track = feed.advance(to: turn)
    status.anchor = .resting(at: track?.start ?? 0)
    status.duration = nil
    status.broadcast = nil
    if let track {
      unpublishedEvents.append(.advanced(track))
    } else {
      unpublishedEvents.append(.ended)
      intent = .rest
      stopFeeder()
    }
  }

  /// Finishes the turn before its end has been heard, and decodes the next one afresh.
  private func abandonTurn(failure: Failure?) {
    writer.forget()
    // This comes first, so that the turn's own blocks are dropped too.
    stopFeeder()
    finishTurn(failure: failure)
  }

  private func startFeeder(from firstTurn: Int) {
    Feeder.start(into: feed.cut(from: firstTurn), from: firstTurn, effects: effects, cache: cache)
    isFeeding = true
  }

  private func stopFeeder() {
    feed.cut(from: turn)
    isFeeding = false
  }
}

// MARK: Filling the sink

extension Output {
  private func fillSink() {
    if !isFeeding { startFeeder(from: turn) }
    let wasEmpty = timeline.isEmpty
    while intent == .play, let block = peekAtFeed() {
      if let format = block.sound?.format {
        guard prepareSink(for: format), sink.wantsMore else { break }
      }
      writer.write(block)
      feed.removeFirst()
    }
    if wasEmpty { hear(writer.measure()) }
  }

  private func peekAtFeed() -> Block? {
    feed.peek(onceHolding: timeline.isEmpty ? Self.primingSeconds : 0)
  }

  /// Tells whether the sink is open in this format. It is not opened anew before all that it holds
  /// has been heard.
  private func prepareSink(for format: AudioFormat) -> Bool {
    if sink.format == format, !isOnOldDevice { return true }
    guard timeline.unheardFrames == 0, sink.now >= retryAt else { return false }
    isOnOldDevice = false
    do {
      try sink.open(format)
      status.soundProblem = nil
    } catch let failure as Failure where failure.kind == .unsupported {
      abandonTurn(failure: failure)
      // The next step starts a feeder for the next turn.
      sink.wake()
    } catch {
      status.soundProblem = Failure(error).message
      retryAt = sink.now + Self.retrySeconds
    }
    return sink.format == format
  }

  private func applyStreamSettings() {
    var titled = stream
    titled.title = status.broadcast?.title ?? track?.name ?? stream.title
    sink.apply(titled)
  }
}

// MARK: The status

// Each function here that gives seconds gives those until the next step is due.
extension Output {
  private var secondsToNextEvent: Double? {
    guard timeline.unheardFrames > 0 else { return nil }
    return max(Self.shortestSleepSeconds, writer.seconds(ofFrames: timeline.framesToNextEvent))
  }

  private func reportPlaying() -> Double? {
    guard let (block, frame) = timeline.audible, !block.endsTurn, status.soundProblem == nil else {
      return reportSilence()
    }
    let position = block.position(atFrame: max(0, frame))
    let secondsUntilAudible = writer.seconds(ofFrames: max(0, -frame))
    status.anchor = EngineStatus.Anchor(
      position: position,
      time: writer.measuredAt + secondsUntilAudible,
      speed: sink.isSuspended ? 0 : block.speed,
      limit: timeline.writtenPosition ?? position)
    status.duration = block.duration
    status.broadcast = block.broadcast
    status.hasSounded = true
    silentSince = sink.now
    setWaitingReason(sink.isSuspended ? .deviceSuspended : nil)
    return sink.isSuspended ? nil : secondsToNextEvent
  }

  /// For when there should be sound and there is none.
  private func reportSilence() -> Double? {
    let graceLeft = silentSince + Self.graceSeconds - sink.now
    setWaitingReason(reasonForSilence(isInGrace: graceLeft > 0))
    let delays = [secondsToNextEvent ?? 0, graceLeft, retryAt - sink.now]
    return delays.filter { $0 > 0 }.min()
  }

  private func reasonForSilence(isInGrace: Bool) -> WaitingReason? {
    if let problem = status.soundProblem { return .noSoundServer(cause: problem) }
    if let reason = feed.waitingReason { return reason }
    if isInGrace { return nil }
    let isFile = track?.locations.first?.filePath != nil
    return isFile ? .readingFile : .buffering
  }

  private func setWaitingReason(_ reason: WaitingReason?) {
    status.state = reason == nil ? .playing : .waiting
    status.waitingReason = reason
  }

  /// Lets the last fade play out, and then rests the stream.
  private func comeToRest() -> Double? {
    status.state = track == nil ? .stopped : .paused
    status.waitingReason = nil
    status.anchor.speed = 0
    if let seconds = secondsLeftToLinger { return seconds.clamped(to: Self.lingerSleepSeconds) }

    if track == nil {
      sink.close()
    } else {
      sink.setPaused(true)
    }
    writer.countAllAsHeard()
    if let quiet {
      quiet.resolve(.success(true))
      isClosed = true
    }
    return nil
  }

  private var secondsLeftToLinger: Double? {
    let silentSeconds = sink.now - silentSince
    guard sink.format != nil, silentSeconds < Self.lingerSeconds.upperBound else { return nil }
    let fadeSeconds = writer.seconds(ofFrames: timeline.unheardFrames)
    let left = max(fadeSeconds, Self.lingerSeconds.lowerBound - silentSeconds)
    return left > 0 ? left : nil
  }

  private func publish(ordersDone: Int) {
    status.timeline = timeline
    let hasChanged = shared.update { shared in
      shared.orders.removeFirst(ordersDone)
      // Newer orders have already shown their effect, which this must not undo.
      guard shared.orders.isEmpty else { return false }
      let hasNews = status.hasNews(since: shared.status)
      shared.status = status
      return hasNews || ordersDone > 0
    }
    if hasChanged { unpublishedEvents.append(.changed) }
    for event in unpublishedEvents {
      onEvent(event, epoch)
    }
    unpublishedEvents = []
  }
}
