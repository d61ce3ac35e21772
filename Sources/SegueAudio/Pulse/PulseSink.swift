import CPulse
import SegueCore
import SegueMedia
import SegueSystem

/// Plays through PulseAudio or PipeWire, and reports what happens to the server, the device and
/// the stream's volume.
///
/// It is `Sendable` because only the output thread uses it, apart from `now`, which has no state,
/// and `wake`, which touches the doorbell alone.
final class PulseSink: Sink, @unchecked Sendable {
  /// For how long, and how often, a new stream's level is set again until it holds.
  private static let insistSeconds: Double = 0.5
  private static let insistIntervalSeconds: Double = 0.005

  private let doorbell: Doorbell = Doorbell()
  private let connection: PulseConnection
  private var stream: PulseStream?
  private var settings: StreamSettings = StreamSettings()
  /// The device of a playing stream, as it was when last looked at.
  private var device: PulseDevice?

  // What callbacks have noted, for `wait` to follow up.
  private var events: [SinkEvent] = []
  private var hasLevelChanged: Bool = false
  private var hasDeviceChanged: Bool = false

  init() {
    connection = PulseConnection(doorbell: doorbell)
  }

  var now: Double { Clock.now }
  var format: AudioFormat? { stream?.format }
  var wantsMore: Bool { stream?.wantsMore ?? false }
  var isSuspended: Bool { stream?.isSuspended ?? false }

  func connect() throws {
    guard !connection.isReady else { return }
    try connection.connect(as: settings.application)
    listenToServer()
  }

  func open(_ format: AudioFormat) throws {
    close()
    try connect()
    try requireChosenDevice()
    let stream = try PulseStream(format, settings: settings, on: connection)
    self.stream = stream
    listen(to: stream)
    updateSubscription()
    insistOnLevel(of: stream)
  }

  func close() {
    guard stream != nil else { return }
    stream = nil
    updateSubscription()
  }

  func apply(_ new: StreamSettings) {
    if new.volume != settings.volume { stream?.setVolume(new.volume) }
    if new.isMuted != settings.isMuted { stream?.setMuted(new.isMuted) }
    if new.title != settings.title { stream?.setTitle(new.title) }
    settings = new
  }

  func setPaused(_ isPaused: Bool) {
    guard let stream, stream.isPaused != isPaused else { return }
    stream.setPaused(isPaused)
    updateSubscription()
  }

  func write(_ samples: [Float]) {
    stream?.write(samples)
  }

  func pendingFrames() -> Int? {
    stream?.pendingFrames()
  }

  func discard(atMost frames: Int) -> Int {
    stream?.discard(atMost: frames) ?? 0
  }

  func wait(seconds: Double?) -> [SinkEvent] {
    stream?.padIfStarved()
    connection.run(seconds: seconds, until: { connection.needsAttention })
    connection.needsAttention = false
    if let stream { review(stream) }
    defer { events = [] }
    return events
  }

  func wake() {
    doorbell.ring()
  }
}

// MARK: Opening a stream

extension PulseSink {
  /// Asked for a device that is not there, PipeWire would play on the default one instead.
  private func requireChosenDevice() throws {
    guard let name = settings.device, connection.devices(.named(name)) == [] else { return }
    throw Failure(
      "The device \"\(name)\" is not there. Connect it, or choose \"device default\"",
      kind: .soundServer)
  }

  /// WirePlumber gives a new stream the volume and mute that any music player last had, over those
  /// that it asked for.
  private func insistOnLevel(of stream: PulseStream) {
    let deadline = now + Self.insistSeconds
    repeat {
      stream.setVolume(settings.volume)
      stream.setMuted(settings.isMuted)
      guard unexpectedLevel(of: stream) != nil else { return }
      Clock.sleep(Self.insistIntervalSeconds)
    } while now < deadline
  }

  /// The stream's level on the server, if that is not the one that was set.
  private func unexpectedLevel(of stream: PulseStream) -> StreamLevel? {
    let level = connection.level(ofStream: stream.index)
    return level == settings.level ? nil : level
  }

  /// Asks for only the news that matters now. At rest, a device's falling asleep would wake the
  /// player.
  private func updateSubscription() {
    guard connection.isReady else { return }
    let playingStream = stream?.isPaused == false ? stream : nil
    var mask = PA_SUBSCRIPTION_MASK_NULL
    if stream != nil { mask.rawValue |= PA_SUBSCRIPTION_MASK_SINK_INPUT.rawValue }
    if playingStream != nil { mask.rawValue |= PA_SUBSCRIPTION_MASK_SINK.rawValue }
    connection.send(pa_context_subscribe(connection.context, mask, nil, nil))
    device = playingStream.flatMap(askForDevice)
  }

  private func askForDevice(of stream: PulseStream) -> PulseDevice? {
    connection.devices(.numbered(stream.deviceIndex))?.first
  }
}

// MARK: Following up

extension PulseSink {
  /// Follows up what the callbacks have noted. They cannot ask the server themselves.
  private func review(_ stream: PulseStream) {
    guard stream.isReady, !stream.isUnresponsive else { return giveUp(stream) }
    if hasLevelChanged { reviewLevel(of: stream) }
    if hasDeviceChanged { reviewDevice(of: stream) }
  }

  private func giveUp(_ stream: PulseStream) {
    // A server that is shutting down also takes the device away first, but then does not answer.
    let isServerThere = !stream.isUnresponsive && connection.devices(.all) != nil
    close()
    if isServerThere {
      events.append(.deviceGone)
    } else {
      connection.disconnect()
      events.append(.lost("The sound server has gone"))
    }
  }

  private func reviewLevel(of stream: PulseStream) {
    hasLevelChanged = false
    guard let level = unexpectedLevel(of: stream) else { return }
    settings.volume = level.volume
    settings.isMuted = level.isMuted
    events.append(.volumeChanged(level.volume, isMuted: level.isMuted))
  }

  private func reviewDevice(of stream: PulseStream) {
    hasDeviceChanged = false
    if let device, wasUnplugged(device) { events.append(.deviceGone) }
    device = askForDevice(of: stream)
  }

  /// Whether the device has gone, or the plug has been pulled from the socket that it played to.
  private func wasUnplugged(_ before: PulseDevice) -> Bool {
    guard !before.isStandIn, let answer = connection.devices(.numbered(before.index)) else {
      return false
    }
    guard let device = answer.first else { return true }
    return device.hasLost(port: before.activePort)
  }
}

// MARK: Callbacks

extension PulseSink {
  private func listenToServer() {
    let onChange: pa_context_subscribe_cb_t = { _, kind, index, userData in
      PulseSink.alert(userData)?.noteChange(kind, ofObject: index)
    }
    pa_context_set_subscribe_callback(connection.context, onChange, userData)
  }

  private func listen(to stream: PulseStream) {
    let onAnything: pa_stream_notify_cb_t = { _, userData in
      PulseSink.alert(userData)
    }
    let onRoom: pa_stream_request_cb_t = { _, _, userData in
      PulseSink.alert(userData)
    }
    let onMove: pa_stream_notify_cb_t = { _, userData in
      PulseSink.alert(userData)?.hasDeviceChanged = true
    }
    let onRequest: pa_stream_event_cb_t = { _, name, _, userData in
      guard let name, let event = SinkEvent(request: String(cString: name)) else { return }
      PulseSink.alert(userData)?.events.append(event)
    }
    pa_stream_set_state_callback(stream.handle, onAnything, userData)
    pa_stream_set_underflow_callback(stream.handle, onAnything, userData)
    pa_stream_set_suspended_callback(stream.handle, onAnything, userData)
    pa_stream_set_write_callback(stream.handle, onRoom, userData)
    pa_stream_set_moved_callback(stream.handle, onMove, userData)
    pa_stream_set_event_callback(stream.handle, onRequest, userData)
  }

  /// The object is a device or a stream, since nothing else is subscribed to.
  private func noteChange(_ kind: pa_subscription_event_type_t, ofObject index: UInt32) {
    let facility = kind.rawValue & PA_SUBSCRIPTION_EVENT_FACILITY_MASK.rawValue
    if facility == PA_SUBSCRIPTION_EVENT_SINK.rawValue {
      if index == device?.index { hasDeviceChanged = true }
    } else if index == stream?.index {
      hasLevelChanged = true
    }
  }

  /// It need not retain the sink, which owns the connection that calls back.
  private var userData: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  /// Ends the wait of the sink that a callback is for, and gives that sink.
  @discardableResult
  private static func alert(_ userData: UnsafeMutableRawPointer?) -> PulseSink? {
    guard let userData else { return nil }
    let sink = Unmanaged<PulseSink>.fromOpaque(userData).takeUnretainedValue()
    sink.connection.needsAttention = true
    return sink
  }
}

extension SinkEvent {
  /// Nil for a request of the server's that means nothing here.
  fileprivate init?(request name: String) {
    switch name {
    case PA_STREAM_EVENT_REQUEST_CORK: self = .pauseRequested
    case PA_STREAM_EVENT_REQUEST_UNCORK: self = .resumeAllowed
    default: return nil
    }
  }
}
