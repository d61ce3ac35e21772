import Glibc
import SegueMedia
import SegueSystem

/// How loud each band of a moment of sound is, for drawing.
enum Spectrum {
  /// The length of the moment.
  static let frames: Int = 2048

  private static let lowestHertz: Float = 45
  private static let highestHertz: Float = 16_000
  /// The loudness of an empty bar and of a full one.
  private static let emptyDecibels: Float = -60
  private static let fullDecibels: Float = -6
  /// Music has less energy the higher it goes. The treble is lifted by this much so that it shows.
  private static let tiltDecibels: Float = 18

  /// Made on first use, and locked because a transform works in memory of its own.
  private static let transform: Monitor<FourierTransform> = Monitor(FourierTransform(frames))

  /// Levels from 0 to 1 for bands spaced evenly in pitch, from `frames` samples of one channel.
  static func levels(of sound: Sound, bands: Int) -> [Float] {
    let powers = transform.withLock { $0.powers(of: sound.samples) }
    return (0..<bands).map { band in
      let lowEdge = Float(band) / Float(bands)
      let highEdge = Float(band + 1) / Float(bands)
      let firstBin = bin(at: lowEdge, rate: sound.format.rate)
      let endBin = max(firstBin + 1, bin(at: highEdge, rate: sound.format.rate))
      let bins = (firstBin..<endBin).clamped(to: powers.indices)
      return level(ofPower: powers[bins].max() ?? 0, at: lowEdge)
    }
  }

  /// A pitch runs from 0 at the lowest frequency shown to 1 at the highest.
  private static func bin(at pitch: Float, rate: Int) -> Int {
    let hertz = lowestHertz * powf(highestHertz / lowestHertz, pitch)
    return Int(hertz * Float(frames) / Float(rate))
  }

  private static func level(ofPower power: Float, at pitch: Float) -> Float {
    let decibels = 10 * log10f(power) + tiltDecibels * pitch
    guard decibels.isFinite else { return 0 }
    let level = (decibels - emptyDecibels) / (fullDecibels - emptyDecibels)
    return level.clamped(to: 0...1)
  }
}
