import Glibc
import SegueMedia

/// How loud each band of a moment of sound is, for drawing.
package enum Spectrum {
  package static let frames: Int = 2048

  /// Levels from 0 to 1 for bands spaced evenly in pitch, from `frames` samples of one channel.
  package static func levels(of sound: Sound, bands: Int) -> [Float] {
    let power = transform(
      sound.samples.indices.map {
        sound.samples[$0] * (1 - cosf(2 * .pi * Float($0) / Float(frames)))
      })
    func bin(_ band: Int) -> Int {
      Int(
        45 * powf(16000 / 45, Float(band) / Float(bands)) * Float(frames) / Float(sound.format.rate)
      )
    }
    return (0..<bands).map { band in
      let peak =
        power[(bin(band)..<max(bin(band) + 1, bin(band + 1))).clamped(to: 0..<(frames / 2))].max()
        ?? 0
      // Music has less energy the higher it goes; the tilt lets the treble show.
      let decibels =
        10 * log10f(peak * 4 / Float(frames * frames) + 1e-12) + 18 * Float(band) / Float(bands)
      return decibels.isFinite ? ((decibels + 60) / 54).clamped(to: 0...1) : 0
    }
  }

  /// The power at each frequency, by a radix-2 fast Fourier transform.
  private static func transform(_ samples: [Float]) -> [Float] {
    var values = [SIMD2<Float>](repeating: .zero, count: frames)
    for index in samples.indices {
      let reversed = (0..<frames.trailingZeroBitCount).reduce(0) { $0 << 1 | index >> $1 & 1 }
      values[reversed].x = samples[index]
    }
    for half in (0..<frames.trailingZeroBitCount).map({ 1 << $0 }) {
      for offset in 0..<half {
        let angle = -Float.pi * Float(offset) / Float(half)
        let (real, imaginary) = (cosf(angle), sinf(angle))
        for index in stride(from: offset, to: frames, by: half * 2) {
          let other = values[index + half]
          let turned = SIMD2(
            other.x * real - other.y * imaginary, other.x * imaginary + other.y * real)
          (values[index], values[index + half]) = (values[index] + turned, values[index] - turned)
        }
      }
    }
    return values.map { ($0 * $0).sum() }
  }
}
