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
    let fresh = try Resampler(from: sound.format.rate, to: rate, channels: 2)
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
