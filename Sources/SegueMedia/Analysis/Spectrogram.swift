import Glibc
import SegueCore

/// The power at each pitch, moment by moment, of three seconds of sound.
struct Spectrogram {
  static let rate: Int = 22_050
  static let momentCount: Int = 128
  static let melBandCount: Int = 40

  private static let windowFrames: Int = 1024
  private static let hopFrames: Int = 512
  /// 70 dB below the average. Fainter sound is an encoder's noise, or none at all.
  private static let floor: Float = 1e-7

  /// For each moment, the power in each bin of 21.5 Hz.
  private(set) var moments: [[Float]]

  /// Too few samples are repeated. There must be some.
  init(_ samples: [Float]) {
    let frames = (Self.momentCount - 1) * Self.hopFrames + Self.windowFrames
    var filled = samples
    while filled.count < frames { filled += filled }
    let transform = FourierTransform(Self.windowFrames)
    moments = (0..<Self.momentCount).map { moment in
      transform.powers(of: Array(filled[(moment * Self.hopFrames)...].prefix(Self.windowFrames)))
    }
  }

  var meanPower: Double {
    moments.map { Double($0.reduce(0, +)) / Double($0.count) }.mean
  }

  /// Makes the powers relative to a level, so that a louder copy of a song is the same song.
  mutating func level(to power: Double) {
    let gain = Float(1 / max(power, 1e-20))
    moments = moments.map { powers in powers.map { $0 * gain + Self.floor } }
  }

  /// For each moment, the logarithm of the power in bands that the ear hears as evenly spaced.
  var melLevels: [[Double]] {
    moments.map { powers in Self.melBands.map { log($0.power(in: powers)) } }
  }

  /// For each moment, how far a few tones stand out from the rest in some bins. It is 0 for an even
  /// spectrum.
  func tonality(in bins: Range<Int>) -> [Double] {
    moments.map { powers in
      var sum: Float = 0
      var sumOfLogarithms: Float = 0
      for power in powers[bins] {
        sum += power
        sumOfLogarithms += logf(power)
      }
      let count = Float(bins.count)
      return Double(logf(sum / count) - sumOfLogarithms / count)
    }
  }
}

// MARK: - Mel bands

extension Spectrogram {
  /// A triangle over some bins.
  private struct MelBand {
    private let firstBin: Int
    private let weights: [Float]

    /// Its corners are in bins.
    init(low: Double, peak: Double, high: Double) {
      firstBin = Int(low) + 1
      weights = (firstBin...Int(high)).map { bin in
        let rising = (Double(bin) - low) / (peak - low)
        let falling = (high - Double(bin)) / (high - peak)
        return Float(min(rising, falling))
      }
    }

    func power(in powers: [Float]) -> Double {
      var sum: Float = 0
      for index in weights.indices { sum += weights[index] * powers[firstBin + index] }
      return Double(sum)
    }
  }

  private static let melRange: ClosedRange<Double> = 30...10_500
  /// The mel scale is even in hertz well below this, and even in octaves well above it.
  private static let melCornerHertz: Double = 700

  private static let melBands: [MelBand] = {
    let lowest = log1p(melRange.lowerBound / melCornerHertz)
    let step = (log1p(melRange.upperBound / melCornerHertz) - lowest) / Double(melBandCount + 1)
    func bin(at corner: Int) -> Double {
      let hertz = melCornerHertz * expm1(lowest + step * Double(corner))
      return hertz * Double(windowFrames) / Double(rate)
    }
    return (0..<melBandCount).map { band in
      MelBand(low: bin(at: band), peak: bin(at: band + 1), high: bin(at: band + 2))
    }
  }()
}
