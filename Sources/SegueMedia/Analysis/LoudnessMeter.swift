import CEbur128
import SegueCore

extension Loudness {
  /// Measures some songs, and all of them together as an album. Those that fail are no part of it.
  static func ofAlbum(_ songs: [SongSound]) -> [Result<Loudness, Failure>] {
    let meters = songs.map { song in Result { try LoudnessMeter(song) }.mapError(Failure.init) }
    let measured = meters.compactMap { if case .success(let meter) = $0 { meter } else { nil } }
    let albumGain = LoudnessMeter.gain(of: measured)
    return meters.map { result in
      result.map { meter in
        var loudness = Loudness()
        loudness.trackGain = LoudnessMeter.gain(of: [meter])
        loudness.trackPeak = meter.peak
        loudness.albumGain = albumGain
        loudness.albumPeak = measured.map(\.peak).max()
        return loudness
      }
    }
  }
}

/// The loudness of one song by EBU R 128, through libebur128.
private final class LoudnessMeter {
  private static let refusal: Failure = Failure("libebur128 cannot measure it", kind: .unsupported)

  /// Of any sample.
  private(set) var peak: Double = 0
  /// Made when the first sound shows the format.
  private var state: UnsafeMutablePointer<ebur128_state>?
  private var format: AudioFormat?

  init(_ song: SongSound) throws {
    let source = try FileSource(song.path, blockSize: 1 << 18)
    try Decoders.open(source).forEachPiece(in: song.span, add)
    guard state != nil else { throw Failure.noSound }
  }

  deinit {
    if state != nil { ebur128_destroy(&state) }
  }

  /// What brings them, heard as one, to the reference level. Nil for silence.
  static func gain(of meters: [LoudnessMeter]) -> Double? {
    var states = meters.map(\.state)
    var level = -Double.infinity
    withExtendedLifetime(meters) {
      _ = ebur128_loudness_global_multiple(&states, states.count, &level)
    }
    return level.isFinite ? Loudness.reference - level : nil
  }

  private func add(_ sound: Sound) throws {
    if sound.format != format { try prepare(for: sound.format) }
    guard ebur128_add_frames_float(state, sound.samples, sound.frames) == 0 else {
      throw Self.refusal
    }
    var highest: Float = 0
    for sample in sound.samples where abs(sample) > highest { highest = abs(sample) }
    peak = max(peak, Double(highest))
  }

  private func prepare(for new: AudioFormat) throws {
    let channels = UInt32(new.channels)
    if state == nil {
      state = ebur128_init(channels, UInt(new.rate), Int32(EBUR128_MODE_I.rawValue))
    } else {
      ebur128_change_parameters(state, channels, UInt(new.rate))
    }
    guard state?.pointee.channels == channels else { throw Self.refusal }
    format = new
    let speakers = (0..<UInt64.bitWidth).filter { new.layout >> $0 & 1 == 1 }
    for (index, speaker) in zip(0..<channels, speakers) {
      ebur128_set_channel(state, index, Int32(Self.role(ofSpeaker: speaker).rawValue))
    }
  }

  /// By its bit in `AudioFormat.layout`. The standard leaves out the subwoofer, and gives more
  /// weight to the speakers beside and behind the listener.
  private static func role(ofSpeaker bit: Int) -> channel {
    switch bit {
    case 3: EBUR128_UNUSED
    case 4, 5, 8, 9, 10: EBUR128_LEFT_SURROUND
    default: EBUR128_CENTER
    }
  }
}
