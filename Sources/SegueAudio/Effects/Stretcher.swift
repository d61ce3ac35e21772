import CSoundTouch
import SegueMedia

/// Changes the speed and keeps the pitch, through SoundTouch.
final class Stretcher {
  /// SoundTouch takes no higher rate, so such sound is first brought down to the second.
  private static let highestRate: Int = 192_000
  private static let reducedRate: Int = 96_000

  private let speed: Double
  private let converter: Converter = Converter()
  /// Nil for a format that SoundTouch refuses, which is then played as it is.
  private var handle: OpaquePointer?
  private var format: AudioFormat?

  init(speed: Double) {
    self.speed = speed
  }

  deinit { segue_stretcher_close(handle) }

  /// Some of the sound is held back until the next call, or `finish`.
  func process(_ original: Sound) throws -> Sound {
    guard speed != 1 else { return original }
    var sound = original
    if sound.format.rate > Self.highestRate {
      sound = try converter.stereo(from: sound, rate: Self.reducedRate)
    }
    if sound.format != format { prepare(for: sound.format) }
    guard let handle, sound.frames > 0 else { return sound }
    segue_stretcher_put(handle, sound.samples, sound.frames)
    return Self.takeOutput(of: handle, format: sound.format)
  }

  /// What was still held back.
  func finish() -> Sound? {
    guard let handle, let format else { return nil }
    segue_stretcher_finish(handle)
    return Self.takeOutput(of: handle, format: format)
  }

  private func prepare(for format: AudioFormat) {
    segue_stretcher_close(handle)
    handle = segue_stretcher_open(Int32(format.rate), Int32(format.channels), speed)
    self.format = format
  }

  private static func takeOutput(of handle: OpaquePointer, format: AudioFormat) -> Sound {
    let frames = segue_stretcher_ready_frames(handle)
    var samples = [Float](repeating: 0, count: frames * format.channels)
    segue_stretcher_take(handle, &samples, frames)
    return Sound(format: format, samples: samples)
  }
}
