import Glibc
import SegueCore
import SegueMedia

/// A peaking filter for each band. The whole is turned down by its highest gain, so that a boost does not clip.
struct EqualizerFilter {
  private struct Band {
    var b0: Double, b1: Double, b2: Double, a2: Double

    init(frequency: Double, decibels: Double, rate: Int) {
      let (amplitude, angle) = (pow(10, decibels / 40), 2 * Double.pi * frequency / Double(rate))
      let width = sin(angle) / (2 * 1.414)
      let scale = 1 + width / amplitude
      (b0, b1) = ((1 + width * amplitude) / scale, -2 * cos(angle) / scale)
      (b2, a2) = ((1 - width * amplitude) / scale, (1 - width / amplitude) / scale)
    }

    /// In a peaking filter the middle coefficients above and below are the same.
    func gain(atAngle angle: Double) -> Double {
      func power(_ first: Double, _ last: Double) -> Double {
        pow(first + b1 * cos(angle) + last * cos(2 * angle), 2)
          + pow(b1 * sin(angle) + last * sin(2 * angle), 2)
      }
      return (power(b0, b2) / power(1, a2)).squareRoot()
    }
  }

  private let settings: Equalizer
  private var format: AudioFormat?
  private var bands: [Band] = []
  private var memory: [SIMD2<Double>] = []
  private var level: Double = 1

  init(_ settings: Equalizer) { self.settings = settings }

  mutating func process(_ sound: inout Sound) {
    if sound.format != format { prepare(for: sound.format) }
    let channels = sound.format.channels
    for index in sound.samples.indices {
      // The tiny offset keeps the filters' memory out of the slow subnormal numbers during silence.
      var value = Double(sound.samples[index]) * level + 1e-20
      for (number, band) in bands.enumerated() {
        let slot = index % channels * bands.count + number
        let output = band.b0 * value + memory[slot].x
        memory[slot] = SIMD2(
          band.b1 * (value - output) + memory[slot].y, band.b2 * value - band.a2 * output)
        value = output
      }
      sound.samples[index] = Float(value).clamped(to: -1...1)
    }
  }

  private mutating func prepare(for new: AudioFormat) {
    let usable = zip(Equalizer.frequencies, settings.gains).filter {
      $1 != 0 && $0 < Double(new.rate) * 0.45
    }
    (format, bands) = (new, usable.map { Band(frequency: $0, decibels: $1, rate: new.rate) })
    memory = Array(repeating: .zero, count: bands.count * new.channels)
    let gains = usable.map { frequency, _ in
      bands.reduce(1) { $0 * $1.gain(atAngle: 2 * .pi * frequency / Double(new.rate)) }
    }
    level = 1 / max(1, gains.max() ?? 1)
  }
}
