import CSoxr
import SegueCore
import SegueMedia

/// Brings sound to stereo at a given rate.
final class Converter {
  private var resampler: Resampler?

  /// Some of the sound may be held back until the next call, or `finish`.
  func stereo(from sound: Sound, rate: Int) throws -> Sound {
    let stereo = Self.mixedToStereo(sound)
    guard sound.format.rate != rate else { return stereo }
    if let resampler, resampler.inputRate == sound.format.rate, resampler.outputRate == rate {
      return try resampler.process(stereo)
    }
    let fresh = try Resampler(from: sound.format.rate, to: rate)
    resampler = fresh
    return try fresh.process(stereo)
  }

  /// What was still held back.
  func finish() throws -> Sound? {
    try resampler?.finish()
  }

  private static func mixedToStereo(_ sound: Sound) -> Sound {
    let samples: [Float] =
      switch sound.format.channels {
      case 1: sound.samples.flatMap { [$0, $0] }
      case 2: sound.samples
      default: mixDown(surround: sound)
      }
    return Sound(format: AudioFormat(rate: sound.format.rate, channels: 2), samples: samples)
  }

  /// The front pair keeps its sides, and half of each other channel goes to both.
  private static func mixDown(surround sound: Sound) -> [Float] {
    let otherChannels = sound.format.channels - 2
    let headroom = 1 / (1 + Float(otherChannels) / 2)
    return sound.samples.chunks(of: sound.format.channels).flatMap { frame in
      let shared = frame.suffix(otherChannels).reduce(0, +) / 2
      return frame.prefix(2).map { ($0 + shared) * headroom }
    }
  }
}

/// Changes the rate of stereo sound, through soxr.
private final class Resampler {
  private static let channels: Int = 2
  /// Room is left for this many frames of earlier input, which soxr may have held back.
  private static let heldFrames: Int = 4096

  let inputRate: Int
  let outputRate: Int
  private let handle: soxr_t

  init(from inputRate: Int, to outputRate: Int) throws {
    var error: soxr_error_t?
    let created = soxr_create(
      Double(inputRate), Double(outputRate), UInt32(Self.channels), &error, nil, nil, nil)
    guard let created else { throw Self.failure(error) }
    self.inputRate = inputRate
    self.outputRate = outputRate
    handle = created
  }

  deinit { soxr_delete(handle) }

  func process(_ sound: Sound) throws -> Sound {
    try resample(sound.samples, frames: sound.frames)
  }

  func finish() throws -> Sound {
    try resample(nil, frames: 0)
  }

  /// A null input tells soxr that no more will come.
  private func resample(_ input: UnsafePointer<Float>?, frames: Int) throws -> Sound {
    let room = (frames + Self.heldFrames) * outputRate / inputRate
    var output = [Float](repeating: 0, count: room * Self.channels)
    var framesMade = 0
    if let error = soxr_process(handle, input, frames, nil, &output, room, &framesMade) {
      throw Self.failure(error)
    }
    let format = AudioFormat(rate: outputRate, channels: Self.channels)
    return Sound(format: format, samples: Array(output.prefix(framesMade * Self.channels)))
  }

  private static func failure(_ error: soxr_error_t?) -> Failure {
    let cause = error.map { String(cString: $0) } ?? "no reason given"
    return Failure("Its sample rate could not be converted (\(cause))", kind: .unsupported)
  }
}
