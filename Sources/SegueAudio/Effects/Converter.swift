import CSoxr
import SegueMedia

/// Brings sound to stereo at another rate, through soxr.
final class Converter {
  private var resampler: soxr_t?
  private var rates: (from: Int, to: Int) = (0, 0)

  deinit { soxr_delete(resampler) }

  func convert(_ sound: Sound, to format: AudioFormat) -> Sound {
    let stereo = Self.stereo(sound)
    guard sound.format.rate != format.rate else { return Sound(format: format, samples: stereo) }
    if rates != (sound.format.rate, format.rate) {
      soxr_delete(resampler)
      rates = (sound.format.rate, format.rate)
      resampler = soxr_create(Double(rates.from), Double(rates.to), 2, nil, nil, nil, nil)
    }
    return stereo.withUnsafeBufferPointer { resample($0.baseAddress, frames: sound.frames) }
  }

  func finish() -> Sound? { resampler.map { _ in resample(nil, frames: 0) } }

  private func resample(_ input: UnsafePointer<Float>?, frames: Int) -> Sound {
    let room = (frames + 4096) * rates.to / rates.from
    var (output, made) = ([Float](repeating: 0, count: room * 2), 0)
    soxr_process(resampler, input, frames, nil, &output, room, &made)
    return Sound(
      format: AudioFormat(rate: rates.to, channels: 2), samples: Array(output.prefix(made * 2)))
  }

  /// The front pair keeps its sides; any other channels go to both.
  private static func stereo(_ sound: Sound) -> [Float] {
    let channels = sound.format.channels
    if channels <= 2 { return channels == 2 ? sound.samples : sound.samples.flatMap { [$0, $0] } }
    let level = 1 / (1 + 0.5 * Float(channels - 2))
    return sound.samples.chunks(of: channels).flatMap { frame in
      let rest = frame.dropFirst(2).reduce(0, +) / 2
      return frame.prefix(2).map { ($0 + rest) * level }
    }
  }
}
