import CPulse
import SegueCore
import SegueMedia
import SegueSystem

/// One playback stream, and the account of what the server holds for it.
///
/// Two rules make PulseAudio and PipeWire play the same frames:
/// - Sound that nothing follows is padded with silence. PipeWire reads a whole period or nothing,
///   so it would never play the last frames. The next write replaces the padding.
/// - Sound is taken back by writing over it, from a period ahead of where the server reads. A flush
///   would race with the server, and click whenever it lost.
final class PulseStream {
  /// What the server's buffer ends with.
  private enum Ending: Equatable {
    case nothing
    case sound
    case padding
  }

  private struct Timing {
    /// The frames that the server has yet to read, without those that were taken back.
    let queuedFrames: Int
    /// The time from there to the speaker.
    let latencySeconds: Double
  }

  /// The server asks for this much at a time and holds twice as much, so the output thread wakes
  /// seldom and may be late.
  private static let requestSeconds: Double = 0.5
  /// The server holds at most 4 MB for a stream.
  private static let largestRequestBytes: Int = 800_000
  /// What the buffer holds beyond two requests becomes the device's period: the most that it takes
  /// at once.
  private static let periodSeconds: Double = 0.03
  /// More than the longest period that PipeWire can be forced to, 8,192 frames.
  private static let paddingSeconds: Double = 0.25
  /// This much of the padding is waited for, since it pushes the last frames through the server's
  /// resampler.
  private static let resamplerSeconds: Double = 0.01

  let handle: OpaquePointer
  let format: AudioFormat
  private let connection: PulseConnection
  private(set) var isPaused: Bool = false
  /// Set when the server has left a question unanswered.
  private(set) var isUnresponsive: Bool = false
  private var ending: Ending = .nothing
  /// The frames at the end of the server's buffer that the next write replaces.
  private var takenBackFrames: Int = 0
  /// When the last frame will have left the device. Nil until the server has passed it on.
  private var silentAt: Double? = 0

  init(_ format: AudioFormat, settings: StreamSettings, on connection: PulseConnection) throws {
    var spec = pa_sample_spec(
      format: PA_SAMPLE_FLOAT32LE, rate: UInt32(format.rate), channels: UInt8(format.channels))
    var map = pa_channel_map(format)
    let properties = pa_proplist_new()
    defer { pa_proplist_free(properties) }
    pa_proplist_sets(properties, "media.role", settings.role)
    let created = pa_stream_new_with_proplist(
      connection.context, settings.title, &spec, &map, properties)
    guard let created else {
      throw Failure(
        "The sound server cannot play \(format.channels) channels at \(format.rate) Hz",
        kind: .unsupported)
    }
    handle = created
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

  /// Whether the server has room, or holds something that is to be written over.
  var wantsMore: Bool {
    pa_stream_writable_size(handle) > 0 || takenBackFrames > 0 || ending == .padding
  }

  // MARK: Settings

  func setVolume(_ percent: Int) {
    var volume = pa_cvolume(percent: percent, channels: format.channels)
    connection.send(pa_context_set_sink_input_volume(connection.context, index, &volume, nil, nil))
  }

  func setMuted(_ isMuted: Bool) {
    let mute: Int32 = isMuted ? 1 : 0
    connection.send(pa_context_set_sink_input_mute(connection.context, index, mute, nil, nil))
  }

  func setTitle(_ title: String) {
    connection.send(pa_stream_set_name(handle, title, nil, nil))
  }

  func setPaused(_ isPaused: Bool) {
    self.isPaused = isPaused
    connection.send(pa_stream_cork(handle, isPaused ? 1 : 0, nil, nil))
  }

  // MARK: Sound

  func write(_ samples: [Float]) {
    guard !samples.isEmpty else { return }
    if ending == .padding { discard(atMost: 0) }
    silentAt = nil
    // A lone fade may leave the server less than a period to read, so its padding cannot wait.
    let isShorterThanPeriod = samples.count < frames(in: Self.periodSeconds) * format.channels
    if takenBackFrames > 0, isShorterThanPeriod {
      sendPadded(samples)
    } else {
      send(samples)
      ending = .sound
    }
  }

  /// To be called before each wait: if the server has room and was given no more, the sound may
  /// end here.
  func padIfStarved() {
    if ending == .sound, wantsMore { sendPadded([]) }
  }

  /// The frames of sound that have been written and not yet heard. Nil if the server does not
  /// answer.
  func pendingFrames() -> Int? {
    guard let timing = askForTiming() else { return nil }
    let idleFrames = max(0, paddingFrames - frames(in: Self.resamplerSeconds))
    let framesInServer = max(0, timing.queuedFrames - idleFrames)
    if framesInServer == 0, silentAt == nil { silentAt = Clock.now + timing.latencySeconds }
    let secondsInDevice = silentAt.map { max(0, $0 - Clock.now) } ?? timing.latencySeconds
    return framesInServer + frames(in: secondsInDevice)
  }

  /// Takes back the padding and up to `limit` frames of the sound before it. Gives the count of the
  /// latter.
  @discardableResult
  func discard(atMost limit: Int) -> Int {
    guard let timing = askForTiming() else { return 0 }
    let silence = paddingFrames
    let beyondNextPeriod = max(0, timing.queuedFrames - frames(in: Self.periodSeconds))
    let count = min(beyondNextPeriod, silence + limit)
    takenBackFrames += count
    ending = .sound
    return max(0, count - silence)
  }

  private func sendPadded(_ samples: [Float]) {
    ending = .padding
    send(samples + [Float](repeating: 0, count: paddingFrames * format.channels))
  }

  private func send(_ samples: [Float]) {
    let size = samples.count * MemoryLayout<Float>.size
    let offset = Int64(-takenBackFrames * frameBytes)
    // A write fails only on a stream that has failed, which its state callback reports.
    pa_stream_write(handle, samples, size, nil, offset, PA_SEEK_RELATIVE)
    takenBackFrames = 0
  }

  private func askForTiming() -> Timing? {
    guard !isUnresponsive else { return nil }
    let hasAnswered = connection.finish(pa_stream_update_timing_info(handle, nil, nil))
    guard hasAnswered, let info = pa_stream_get_timing_info(handle)?.pointee else {
      isUnresponsive = isReady
      connection.needsAttention = true
      return nil
    }
    let heldFrames = Int(info.write_index - info.read_index) / frameBytes
    return Timing(
      queuedFrames: max(0, heldFrames - takenBackFrames),
      latencySeconds: Double(info.sink_usec) / 1e6)
  }

  // MARK: Connecting

  private func connect(_ settings: StreamSettings) throws {
    var buffer = bufferAttributes
    var volume = pa_cvolume(percent: settings.volume, channels: format.channels)
    var flags = settings.isMuted ? PA_STREAM_START_MUTED : PA_STREAM_START_UNMUTED
    // Otherwise the server would move the music to the speakers when the chosen device goes.
    if settings.device != nil { flags.rawValue |= PA_STREAM_DONT_MOVE.rawValue }
    pa_stream_connect_playback(handle, settings.device, &buffer, flags, &volume, nil)
    connection.run(until: { pa_stream_get_state(handle) != PA_STREAM_CREATING })
    guard isReady else {
      let target = settings.device.map { "the device \"\($0)\"" } ?? "the sound server"
      throw Failure("Cannot play through \(target): \(connection.lastError)", kind: .soundServer)
    }
  }

  /// The stream starts with its first frame.
  private var bufferAttributes: pa_buffer_attr {
    let serversChoice = UInt32.max
    let requestFrames = min(frames(in: Self.requestSeconds), Self.largestRequestBytes / frameBytes)
    let targetFrames = 2 * requestFrames + frames(in: Self.periodSeconds)
    return pa_buffer_attr(
      maxlength: serversChoice,
      tlength: UInt32(targetFrames * frameBytes),
      prebuf: UInt32(frameBytes),
      minreq: UInt32(requestFrames * frameBytes),
      fragsize: serversChoice)
  }

  // MARK: Sizes

  private var frameBytes: Int { format.channels * MemoryLayout<Float>.size }

  /// The frames of silence that follow the last sound.
  private var paddingFrames: Int { ending == .padding ? frames(in: Self.paddingSeconds) : 0 }

  private func frames(in seconds: Double) -> Int {
    Int(seconds * Double(format.rate))
  }
}
