import CPulse
import SegueCore
import SegueMedia
import SegueSystem

/// Plays through PulseAudio or PipeWire, and reports what happens to the server, the device and the stream's volume.
///
/// It is `Sendable` because only the output thread uses it, apart from `wake`, which touches the doorbell alone.
package final class PulseSink: Sink, @unchecked Sendable {
  private let doorbell: Doorbell = Doorbell()
  private let connection: PulseConnection
  private var stream: PulseStream?
  private var settings: StreamSettings = StreamSettings()
  private var events: [SinkEvent] = []
  /// The stream's device, as it was when last looked at.
  private var device: PulseConnection.Device?
  private var hasLevelChanged: Bool = false
  private var hasDeviceChanged: Bool = false

  package init() { connection = PulseConnection(doorbell: doorbell) }

  package var now: Double { Clock.now }
  package var format: AudioFormat? { stream?.format }
  package var wantsMore: Bool { stream?.wantsMore ?? false }
  package var isSuspended: Bool { stream?.isSuspended ?? false }

  package func wake() { doorbell.ring() }

  package func connect() throws {
    guard !connection.isReady else { return }
    try connection.connect(as: settings.application)
    pa_context_set_subscribe_callback(
      connection.context,
      { _, kind, index, pointer in
        PulseSink.notice(pointer) { sink in
          let isDevice =
            kind.rawValue & PA_SUBSCRIPTION_EVENT_FACILITY_MASK.rawValue
            == PA_SUBSCRIPTION_EVENT_SINK.rawValue
          if isDevice, index == sink.device?.index { sink.hasDeviceChanged = true }
          if !isDevice, index == sink.stream?.index { sink.hasLevelChanged = true }
        }
      }, pointer)
  }

  package func open(_ format: AudioFormat) throws {
    close()
    try connect()
    // PipeWire would play on the default device instead.
    if let name = settings.device, connection.devices(.named(name)) == [] {
      throw Failure(
        "The device \"\(name)\" is not there. Connect it, or choose \"device default\"",
        kind: .soundServer)
    }
    let opened = try PulseStream(format, settings: settings, on: connection)
    stream = opened
    listen(to: opened.handle)
    watchServer()
    insistOnLevel(of: opened)
  }

  /// WirePlumber gives a new stream the volume and mute that any music player last had, over those that it asked for.
  private func insistOnLevel(of stream: PulseStream) {
    let deadline = now + 0.5
    repeat {
      stream.setVolume(settings.volume)
      stream.setMuted(settings.isMuted)
      guard let level = connection.level(ofStream: stream.index),
        level != (settings.volume, settings.isMuted)
      else {
        return
      }
      Clock.sleep(0.005)
    } while now < deadline
  }

  package func close() {
    guard stream != nil else { return }
    stream = nil
    watchServer()
  }

  package func apply(_ new: StreamSettings) {
    if new.volume != settings.volume { stream?.setVolume(new.volume) }
    if new.isMuted != settings.isMuted { stream?.setMuted(new.isMuted) }
    if new.title != settings.title { stream?.setTitle(new.title) }
    settings = new
  }

  package func setPaused(_ isPaused: Bool) {
    guard let stream, stream.isPaused != isPaused else { return }
    stream.setPaused(isPaused)
    watchServer()
  }

  package func write(_ samples: [Float]) { stream?.write(samples) }
  package func pendingFrames() -> Int? { stream?.pendingFrames() }
  package func discard(atMost frames: Int) -> Int { stream?.discard(atMost: frames) ?? 0 }

  package func wait(seconds: Double?) -> [SinkEvent] {
    stream?.padIfStarved()
    connection.run(seconds: seconds) { connection.needsAttention }
    connection.needsAttention = false
    if let stream { review(stream) }
    defer { events = [] }
    return events
  }

  /// Asks for only the news that matters now. At rest, a device's falling asleep would wake the player.
  private func watchServer() {
    var watched = PA_SUBSCRIPTION_MASK_NULL
    if stream != nil { watched.rawValue |= PA_SUBSCRIPTION_MASK_SINK_INPUT.rawValue }
    let playing = stream?.isPaused == false ? stream : nil
    if playing != nil { watched.rawValue |= PA_SUBSCRIPTION_MASK_SINK.rawValue }
    guard connection.isReady else { return }
    connection.send(pa_context_subscribe(connection.context, watched, nil, nil))
    device = playing.flatMap { connection.devices(.numbered($0.deviceIndex))?.first }
  }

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
    if !isServerThere { connection.disconnect() }
    events.append(isServerThere ? .deviceGone : .lost("The sound server has gone"))
  }

  private func reviewLevel(of stream: PulseStream) {
    hasLevelChanged = false
    guard let level = connection.level(ofStream: stream.index),
      level != (settings.volume, settings.isMuted)
    else {
      return
    }
    settings.volume = level.volume
    settings.isMuted = level.isMuted
    events.append(.volumeChanged(level.volume, isMuted: level.isMuted))
  }

  private func reviewDevice(of stream: PulseStream) {
    hasDeviceChanged = false
    if let before = device, !before.isStandIn,
      let found = connection.devices(.numbered(before.index))
    {
      let isUnplugged = found.first?.hasLost(port: before.activePort) ?? true
      if isUnplugged { events.append(.deviceGone) }
    }
    device = connection.devices(.numbered(stream.deviceIndex))?.first
  }

  private func listen(to stream: OpaquePointer) {
    let wake: pa_stream_notify_cb_t = { _, pointer in PulseSink.notice(pointer) { _ in } }
    pa_stream_set_state_callback(stream, wake, pointer)
    pa_stream_set_underflow_callback(stream, wake, pointer)
    pa_stream_set_suspended_callback(stream, wake, pointer)
    pa_stream_set_write_callback(
      stream, { _, _, pointer in PulseSink.notice(pointer) { _ in } }, pointer)
    pa_stream_set_moved_callback(
      stream, { _, pointer in PulseSink.notice(pointer) { $0.hasDeviceChanged = true } }, pointer)
    pa_stream_set_event_callback(
      stream,
      { _, name, _, pointer in
        let known: [String: SinkEvent] = [
          "request-cork": .pauseRequested, "request-uncork": .resumeAllowed,
        ]
        if let event = name.flatMap({ known[String(cString: $0)] }) {
          PulseSink.notice(pointer) { $0.events.append(event) }
        }
      }, pointer)
  }

  private var pointer: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  private static func notice(_ pointer: UnsafeMutableRawPointer?, _ note: (PulseSink) -> Void) {
    guard let sink = pointer.map({ Unmanaged<PulseSink>.fromOpaque($0).takeUnretainedValue() })
    else { return }
    note(sink)
    sink.connection.needsAttention = true
  }
}
