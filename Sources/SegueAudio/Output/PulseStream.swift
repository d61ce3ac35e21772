import CPulse
import SegueCore
import SegueMedia
import SegueSystem

/// One playback stream, and the account of what the server holds for it.
///
/// Two rules make PulseAudio and PipeWire play the same frames:
/// - Sound that nothing follows is padded with silence. PipeWire reads a whole period or nothing, so it would never
///   play the last frames. The next write replaces the padding.
/// - Sound is taken back by writing over it, from a period ahead of where the server reads. A flush would race with
///   the server, and click whenever it lost.
final class PulseStream {
  /// The server asks for this much at a time and holds twice as much, so the output thread wakes seldom and may be late.
  private static let requestSeconds: Double = 0.5
  /// The server holds at most 4 MB for a stream.
  private static let largestRequestBytes: Int = 800_000
  /// What the buffer holds beyond two requests becomes the device's period: the most that it takes at once.
  private static let periodSeconds: Double = 0.03
  /// More than the longest period that PipeWire can be forced to, 8,192 frames.
  private static let paddingSeconds: Double = 0.25
  /// This much of the padding is waited for, since it pushes the last frames through the server's resampler.
  private static let resamplerSeconds: Double = 0.01

  let handle: OpaquePointer
  let format: AudioFormat
  private let connection: PulseConnection
  private(set) var isPaused: Bool = false
  /// The frames of silence that follow the last sound. Nil while sound is the last thing written.
  private var padding: Int? = 0
  /// The frames at the end of the server's buffer that the next write replaces.
  private var takenBack: Int = 0
  /// When the last frame will have left the device, once the server has passed it on.
  private var silentAt: Double? = 0
  /// Set when the server has left a question unanswered.
  private(set) var isUnresponsive: Bool = false

  init(_ format: AudioFormat, settings: StreamSettings, on connection: PulseConnection) throws {
    var spec = pa_sample_spec(
      format: PA_SAMPLE_FLOAT32LE, rate: UInt32(format.rate), channels: UInt8(format.channels))
    var map = Self.channelMap(format)
    let properties = pa_proplist_new()
    defer { pa_proplist_free(properties) }
    pa_proplist_sets(properties, "media.role", settings.role)
    guard
      let made = pa_stream_new_with_proplist(
        connection.context, settings.title, &spec, &map, properties)
    else {
      throw Failure(
        "The sound server cannot play \(format.channels) channels at \(format.rate) Hz",
        kind: .unsupported)
    }
    handle = made
    self.format = format
    self.connection = connection
    try connect(settings)
  }

  deinit {
    pa_stream_set_state_callback(handle, nil, nil)
    pa_stream_disconnect(handle)
    pa_stream_unref(handle)
  }

  var index: UInt32 { pa_stream_get_index(handle) }
  var deviceIndex: UInt32 { pa_stream_get_device_index(handle) }
  var isReady: Bool { pa_stream_get_state(handle) == PA_STREAM_READY }
  var isSuspended: Bool { pa_stream_is_suspended(handle) == 1 }
  var wantsMore: Bool { pa_stream_writable_size(handle) > 0 || takenBack > 0 || padding ?? 0 > 0 }

  func setVolume(_ percent: Int) {
    var volume = channelVolume(percent)
    connection.send(pa_context_set_sink_input_volume(connection.context, index, &volume, nil, nil))
  }

  func setMuted(_ isMuted: Bool) {
    connection.send(
      pa_context_set_sink_input_mute(connection.context, index, isMuted ? 1 : 0, nil, nil))
  }

  func setTitle(_ title: String) { connection.send(pa_stream_set_name(handle, title, nil, nil)) }

  func setPaused(_ isPaused: Bool) {
    self.isPaused = isPaused
    connection.send(pa_stream_cork(handle, isPaused ? 1 : 0, nil, nil))
  }

  func write(_ samples: [Float]) {
    guard !samples.isEmpty else { return }
    if padding ?? 0 > 0 { _ = discard(atMost: 0) }
    // A lone fade may leave the server less than a period to read, so its padding cannot wait.
    let isShortEnding =
      takenBack > 0 && samples.count < frames(Self.periodSeconds) * format.channels
    silentAt = nil
    padding = nil
    if isShortEnding { pad(after: samples) } else { send(samples) }
  }

  /// To be called before each wait: if the server has room and was given no more, the sound may end here.
  func padIfStarved() {
    if padding == nil, wantsMore { pad(after: []) }
  }

  /// The frames of sound that have been written and not yet heard. Nil if the server does not answer.
  func pendingFrames() -> Int? {
    guard let (queued, latency) = timing() else { return nil }
    let idle = max(0, (padding ?? 0) - frames(Self.resamplerSeconds))
    let sound = max(0, queued - idle)
    if sound == 0, silentAt == nil { silentAt = Clock.now + latency }
    let secondsInDevice = silentAt.map { max(0, $0 - Clock.now) } ?? latency
    return sound + frames(secondsInDevice)
  }

  /// Takes back the padding and up to `limit` frames of the sound before it. Gives the count of the latter.
  func discard(atMost limit: Int) -> Int {
    guard let queued = timing()?.queued else { return 0 }
    let silence = padding ?? 0
    let outOfReach = max(0, queued - frames(Self.periodSeconds))
    let count = min(outOfReach, silence + limit)
    takenBack += count
    padding = nil
    return max(0, count - silence)
  }

  private var frameBytes: Int { format.channels * MemoryLayout<Float>.size }
  private func frames(_ seconds: Double) -> Int { Int(seconds * Double(format.rate)) }

  private func connect(_ settings: StreamSettings) throws {
    let request = min(frames(Self.requestSeconds), Self.largestRequestBytes / frameBytes)
    let length = 2 * request + frames(Self.periodSeconds)
    var buffer = pa_buffer_attr(
      maxlength: .max, tlength: UInt32(length * frameBytes), prebuf: UInt32(frameBytes),
      minreq: UInt32(request * frameBytes), fragsize: .max)
    var flags = settings.isMuted ? PA_STREAM_START_MUTED : PA_STREAM_START_UNMUTED
    // Otherwise the server would move the music to the speakers when the chosen device goes.
    if settings.device != nil { flags.rawValue |= PA_STREAM_DONT_MOVE.rawValue }
    var volume = channelVolume(settings.volume)
    pa_stream_connect_playback(handle, settings.device, &buffer, flags, &volume, nil)
    connection.run { pa_stream_get_state(handle) != PA_STREAM_CREATING }
    guard isReady else {
      let target = settings.device.map { "the device \"\($0)\"" } ?? "the sound server"
      throw Failure(
        "Cannot play through \(target): \(connection.lastError.lowercased())", kind: .soundServer)
    }
  }

  private func pad(after samples: [Float]) {
    let count = frames(Self.paddingSeconds)
    send(samples + [Float](repeating: 0, count: count * format.channels))
    padding = count
  }

  private func send(_ samples: [Float]) {
    let size = samples.count * MemoryLayout<Float>.size
    pa_stream_write(handle, samples, size, nil, Int64(-takenBack * frameBytes), PA_SEEK_RELATIVE)
    takenBack = 0
  }

  /// The frames that the server has yet to read, and the seconds from there to the speaker.
  private func timing() -> (queued: Int, latency: Double)? {
    guard !isUnresponsive else { return nil }
    guard connection.finish(pa_stream_update_timing_info(handle, nil, nil)),
      let info = pa_stream_get_timing_info(handle)?.pointee
    else {
      isUnresponsive = isReady
      connection.needsAttention = true
      return nil
    }
    let held = Int(info.write_index - info.read_index) / frameBytes
    return (max(0, held - takenBack), Double(info.sink_usec) / 1e6)
  }

  private func channelVolume(_ percent: Int) -> pa_cvolume {
    var volume = pa_cvolume()
    pa_cvolume_set(&volume, UInt32(format.channels), UInt32((Double(percent) * 655.36).rounded()))
    return volume
  }

  private static func channelMap(_ format: AudioFormat) -> pa_channel_map {
    var map = pa_channel_map()
    let speakers = [
      "front-left", "front-right", "front-center", "lfe", "rear-left", "rear-right",
      "front-left-of-center",
      "front-right-of-center", "rear-center", "side-left", "side-right",
    ]
    let names = speakers.indices.filter { format.layout >> UInt64($0) & 1 == 1 }.map {
      speakers[$0]
    }
    if names.count != format.channels
      || pa_channel_map_parse(&map, names.joined(separator: ",")) == nil
    {
      pa_channel_map_init_extend(&map, UInt32(format.channels), PA_CHANNEL_MAP_WAVEEX)
    }
    return map
  }
}
