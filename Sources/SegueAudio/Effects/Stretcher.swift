import CSoundTouch
import SegueMedia

/// Changes the speed and keeps the pitch, through SoundTouch.
final class Stretcher {
  private let speed: Double
  private var handle: OpaquePointer?
  private var format: AudioFormat?
  private var converter: Converter = Converter()

  init(speed: Double) { self.speed = speed }
  deinit { segue_stretcher_close(handle) }

  func process(_ given: Sound) -> Sound {
    guard speed != 1 else { return given }
    // SoundTouch takes no rate above 192 kHz.
    let sound =
      given.format.rate > 192_000
      ? converter.convert(given, to: AudioFormat(rate: 96000, channels: 2)) : given
    if sound.format != format {
      segue_stretcher_close(handle)
      (handle, format) = (
        segue_stretcher_open(Int32(sound.format.rate), Int32(sound.format.channels), speed),
        sound.format
      )
    }
    guard let handle, sound.frames > 0 else { return sound }
    return take(segue_stretcher_put(handle, sound.samples, sound.frames), format: sound.format)
  }

  func finish() -> Sound? {
    guard let handle, let format else { return nil }
    return take(segue_stretcher_put(handle, nil, 0), format: format)
  }

  private func take(_ frames: Int, format: AudioFormat) -> Sound {
    var samples = [Float](repeating: 0, count: frames * format.channels)
    segue_stretcher_take(handle, &samples, frames)
    return Sound(format: format, samples: samples)
  }
}
