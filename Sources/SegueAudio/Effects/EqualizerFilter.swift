import Glibc
import SegueCore
import SegueMedia

/// A peaking filter for each band. The whole is turned down by its highest gain, so that a boost
/// does not clip.
struct EqualizerFilter {
  /// Bands above this share of the sample rate are left out: a filter needs room below half of it.
  private static let highestShareOfRate: Double = 0.45
  /// Added to each sample, it keeps the filters' memory out of the slow subnormal numbers during
  /// silence.
  private static let subnormalGuard: Double = 1e-20

  private let settings: Equalizer
  private var format: AudioFormat?
  private var filters: [PeakingFilter] = []
  /// One for each filter of the first channel, then of the second, and so on.
  private var memories: [PeakingFilter.Memory] = []
  private var headroom: Double = 1

  init(_ settings: Equalizer) {
    self.settings = settings
  }

  mutating func process(_ sound: inout Sound) {
    if sound.format != format { prepare(for: sound.format) }
    let channels = sound.format.channels
    for index in sound.samples.indices {
      let firstMemory = (index % channels) * filters.count
      var value = Double(sound.samples[index]) * headroom + Self.subnormalGuard
      for band in filters.indices {
        value = filters[band].process(value, memory: &memories[firstMemory + band])
      }
      sound.samples[index] = Float(value).clamped(to: -1...1)
    }
  }

  private mutating func prepare(for format: AudioFormat) {
    self.format = format
    filters = []
    for (hertz, decibels) in zip(Equalizer.frequencies, settings.gains) {
      let isPlayable = hertz < Double(format.rate) * Self.highestShareOfRate
      guard decibels != 0, isPlayable else { continue }
      let angle = 2 * Double.pi * hertz / Double(format.rate)
      filters.append(PeakingFilter(centre: angle, decibels: decibels))
    }
    memories = Array(repeating: PeakingFilter.Memory(), count: filters.count * format.channels)
    let highestGain = filters.map { gain(at: $0.centre) }.max() ?? 1
    headroom = 1 / max(1, highestGain)
  }

  /// The gain of all the filters together.
  private func gain(at angle: Double) -> Double {
    filters.reduce(1) { $0 * $1.gain(at: angle) }
  }
}

/// A biquad that raises or lowers about an octave, in transposed direct form II.
///
/// Frequencies are angles, in radians a sample. The coefficients have their usual names, and are
/// divided by `a0`. In a peaking filter `a1` equals `b1`.
private struct PeakingFilter {
  /// What earlier samples add to the next output, and to the one after it.
  struct Memory {
    var next: Double = 0
    var afterNext: Double = 0
  }

  /// The Q that makes a band an octave wide.
  private static let quality: Double = 1.414

  let centre: Double
  private let b0: Double
  private let b1: Double
  private let b2: Double
  private let a2: Double

  init(centre: Double, decibels: Double) {
    let amplitude = pow(10, decibels / 40)
    let width = sin(centre) / (2 * Self.quality)
    let a0 = 1 + width / amplitude
    self.centre = centre
    b0 = (1 + width * amplitude) / a0
    b1 = -2 * cos(centre) / a0
    b2 = (1 - width * amplitude) / a0
    a2 = (1 - width / amplitude) / a0
  }

  func process(_ input: Double, memory: inout Memory) -> Double {
    let output = b0 * input + memory.next
    memory.next = b1 * (input - output) + memory.afterNext
    memory.afterNext = b2 * input - a2 * output
    return output
  }

  func gain(at angle: Double) -> Double {
    let numerator = Self.power(at: angle, b0, b1, b2)
    let denominator = Self.power(at: angle, 1, b1, a2)
    return (numerator / denominator).squareRoot()
  }

  /// The squared magnitude of a polynomial of the second degree on the unit circle.
  private static func power(at angle: Double, _ c0: Double, _ c1: Double, _ c2: Double) -> Double {
    let real: Double = c0 + c1 * cos(angle) + c2 * cos(2 * angle)
    let imaginary: Double = c1 * sin(angle) + c2 * sin(2 * angle)
    return real * real + imaginary * imaginary
  }
}
