import CPulse
import SegueCore
import SegueMedia
import SegueSystem

/// A playback stream on PulseAudio or PipeWire.
///
/// It is `Sendable` because only the output thread uses it, apart from `wake`, which touches the doorbell alone.
package final class PulseSink: Sink, @unchecked Sendable {
  /// The server asks for this much at a time and holds twice as much, so the output thread wakes seldom and may be late.
  private static let requestSeconds: Double = 0.5
  /// What the buffer holds beyond two requests becomes the device's latency, and so the time that a pause takes.
  private static let deviceSeconds: Double = 0.03

  private let doorbell: Doorbell = Doorbell()
  private let connection: PulseConnection
  private var stream: OpaquePointer?
  private var settings: StreamSettings = StreamSettings()
  private var events: [SinkEvent] = []
  private var isPaused: Bool = false
  private var device: (index: UInt32, port: String?) = (0, nil)
  private var hasLevelChanged: Bool = false
  private var hasDeviceChanged: Bool = false
  private var isUnresponsive: Bool = false
  /// When the last frame will have left the device, once the server's own buffer is empty.
  private var silentAt: Double?
  package private(set) var format: AudioFormat?

  package init() { connection = PulseConnection(doorbell: doorbell) }
  deinit { close() }

  package var now: Double { Clock.now }
  package var wantsMore: Bool { stream.map { pa_stream_writable_size($0) > 0 } ?? false }
  package var isSuspended: Bool { stream.map { pa_stream_is_suspended($0) == 1 } ?? false }

  package func wake() { doorbell.ring() }

  package func connect() throws {
    guard !connection.isReady else { return }
    try connection.connect(as: settings.application)
    pa_context_set_subscribe_callback(
      connection.context,
      { _, kind, index, pointer in
        PulseSink.notice(pointer) { sink in
          let isDevice =
            kind.rawValue & PA_SUBSCRIPTION_EVENT_FACILITY_MASK.rawValue == PA_SUBSCRIPTION_EVENT_SINK.rawValue
          if isDevice, index == sink.device.index { sink.hasDeviceChanged = true }
          if !isDevice, index == sink.stream.map(pa_stream_get_index) { sink.hasLevelChanged = true }
        }
      }, pointer)
    let watched = pa_subscription_mask_t(PA_SUBSCRIPTION_MASK_SINK.rawValue | PA_SUBSCRIPTION_MASK_SINK_INPUT.rawValue)
    connection.send(pa_context_subscribe(connection.context, watched, nil, nil))
  }

  package func open(_ format: AudioFormat) throws {
    close()
    try connect()
    var spec = pa_sample_spec(format: PA_SAMPLE_FLOAT32LE, rate: UInt32(format.rate), channels: UInt8(format.channels))
    var map = Self.channelMap(format)
    let properties = pa_proplist_new()
    defer { pa_proplist_free(properties) }
    pa_proplist_sets(properties, "media.role", settings.role)
    guard let made = pa_stream_new_with_proplist(connection.context, settings.title, &spec, &map, properties) else {
      throw Failure("The sound server cannot play \(format.channels) channels at \(format.rate) Hz", kind: .unsupported)
    }
    (stream, self.format, isPaused, silentAt) = (made, format, false, 0)
    listen(to: made)
    func bytes(_ seconds: Double) -> UInt32 { UInt32(Int(seconds * Double(format.rate)) * format.channels * 4) }
    // The server holds at most 4 MB for a stream.
    let request = min(Self.requestSeconds, 800_000 / Double(bytes(1)))
    var buffer = pa_buffer_attr(
      maxlength: .max, tlength: bytes(2 * request + Self.deviceSeconds), prebuf: UInt32(format.channels * 4),
      minreq: bytes(request), fragsize: .max)
    var volume = channelVolume
    pa_stream_connect_playback(
      made, settings.device, &buffer, settings.isMuted ? PA_STREAM_START_MUTED : PA_STREAM_START_UNMUTED, &volume, nil)
    connection.run { pa_stream_get_state(made) != PA_STREAM_CREATING }
    guard pa_stream_get_state(made) == PA_STREAM_READY else {
      defer { close() }
      throw Failure(
        "Cannot play through \(settings.device.map { "the device \"\($0)\"" } ?? "the sound server"): \(connection.lastError.lowercased())",
        kind: .soundServer)
    }
    device.index = pa_stream_get_device_index(made)
    device.port = connection.devices(index: device.index)?.first?.activePort
  }

  package func close() {
    guard let closing = stream else { return }
    (stream, format) = (nil, nil)
    pa_stream_set_state_callback(closing, nil, nil)
    pa_stream_disconnect(closing)
    pa_stream_unref(closing)
  }

  package func apply(_ new: StreamSettings) {
    let old = settings
    settings = new
    guard let stream, case let index = pa_stream_get_index(stream), let context = connection.context else { return }
    var volume = channelVolume
    if new.volume != old.volume { connection.send(pa_context_set_sink_input_volume(context, index, &volume, nil, nil)) }
    if new.isMuted != old.isMuted {
      connection.send(pa_context_set_sink_input_mute(context, index, new.isMuted ? 1 : 0, nil, nil))
    }
    if new.title != old.title { connection.send(pa_stream_set_name(stream, new.title, nil, nil)) }
  }

  package func setPaused(_ isPaused: Bool) {
    guard let stream, isPaused != self.isPaused else { return }
    self.isPaused = isPaused
    connection.send(pa_stream_cork(stream, isPaused ? 1 : 0, nil, nil))
  }

  package func write(_ samples: [Float]) {
    guard let stream, !samples.isEmpty else { return }
    pa_stream_write(stream, samples, samples.count * 4, nil, 0, PA_SEEK_RELATIVE)
    silentAt = nil
  }

  package func pendingFrames() -> Int? {
    guard let format, let (queued, latency) = timing() else { return nil }
    if queued == 0, silentAt == nil { silentAt = now + latency }
    return queued + Int(max(0, silentAt.map { $0 - now } ?? latency) * Double(format.rate))
  }

  package func discard() -> Int {
    guard let queued = timing()?.queued, queued > 0 else { return 0 }
    connection.send(pa_stream_flush(stream, nil, nil))
    return queued
  }

  package func wait(seconds: Double?) -> [SinkEvent] {
    connection.run(seconds: seconds) { connection.needsAttention }
    connection.needsAttention = false
    if let stream { review(stream) }
    defer { events = [] }
    return events
  }

  /// Follows up what the callbacks have noted. They cannot ask the server themselves.
  private func review(_ stream: OpaquePointer) {
    if isUnresponsive || pa_stream_get_state(stream) != PA_STREAM_READY {
      // A server that is shutting down also takes the device away first, but then does not answer.
      let isServerThere = !isUnresponsive && connection.devices(index: nil) != nil
      close()
      if !isServerThere { connection.disconnect() }
      isUnresponsive = false
      return events.append(isServerThere ? .deviceGone : .lost("The sound server has gone"))
    }
    if hasLevelChanged, let level = connection.level(ofStream: pa_stream_get_index(stream)),
      level != (settings.volume, settings.isMuted)
    {
      (settings.volume, settings.isMuted) = level
      events.append(.volumeChanged(level.volume, isMuted: level.isMuted))
    }
    if hasDeviceChanged, let before = connection.devices(index: device.index) {
      let isUnplugged =
        before.first.map { $0.activePort != device.port && $0.unpluggedPorts.contains(device.port ?? "") } ?? true
      if isUnplugged { events.append(.deviceGone) }
      device.index = pa_stream_get_device_index(stream)
      device.port = connection.devices(index: device.index)?.first?.activePort
    }
    (hasLevelChanged, hasDeviceChanged) = (false, false)
  }

  private func timing() -> (queued: Int, latency: Double)? {
    guard let stream, let format, !isUnresponsive else { return nil }
    guard connection.finish(pa_stream_update_timing_info(stream, nil, nil)),
      let info = pa_stream_get_timing_info(stream)?.pointee
    else {
      (isUnresponsive, connection.needsAttention) = (pa_stream_get_state(stream) == PA_STREAM_READY, true)
      return nil
    }
    return (max(0, Int(info.write_index - info.read_index)) / (format.channels * 4), Double(info.sink_usec) / 1e6)
  }

  private func listen(to stream: OpaquePointer) {
    let wake: pa_stream_notify_cb_t = { _, pointer in PulseSink.notice(pointer) { _ in } }
    pa_stream_set_state_callback(stream, wake, pointer)
    pa_stream_set_underflow_callback(stream, wake, pointer)
    pa_stream_set_suspended_callback(stream, wake, pointer)
    pa_stream_set_write_callback(stream, { _, _, pointer in PulseSink.notice(pointer) { _ in } }, pointer)
    pa_stream_set_moved_callback(
      stream, { _, pointer in PulseSink.notice(pointer) { $0.hasDeviceChanged = true } }, pointer)
    pa_stream_set_event_callback(
      stream,
      { _, name, _, pointer in
        let known: [String: SinkEvent] = ["request-cork": .pauseRequested, "request-uncork": .resumeAllowed]
        if let event = name.flatMap({ known[String(cString: $0)] }) {
          PulseSink.notice(pointer) { $0.events.append(event) }
        }
      }, pointer)
  }

  private var channelVolume: pa_cvolume {
    var volume = pa_cvolume()
    pa_cvolume_set(&volume, UInt32(format?.channels ?? 1), UInt32((Double(settings.volume) * 655.36).rounded()))
    return volume
  }

  private static func channelMap(_ format: AudioFormat) -> pa_channel_map {
    var map = pa_channel_map()
    let speakers = [
      "front-left", "front-right", "front-center", "lfe", "rear-left", "rear-right", "front-left-of-center",
      "front-right-of-center", "rear-center", "side-left", "side-right",
    ]
    let names = speakers.indices.filter { format.layout >> UInt64($0) & 1 == 1 }.map { speakers[$0] }
    if names.count != format.channels || pa_channel_map_parse(&map, names.joined(separator: ",")) == nil {
      pa_channel_map_init_extend(&map, UInt32(format.channels), PA_CHANNEL_MAP_WAVEEX)
    }
    return map
  }

  private var pointer: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  private static func notice(_ pointer: UnsafeMutableRawPointer?, _ note: (PulseSink) -> Void) {
    guard let sink = pointer.map({ Unmanaged<PulseSink>.fromOpaque($0).takeUnretainedValue() }) else { return }
    note(sink)
    sink.connection.needsAttention = true
  }
}
