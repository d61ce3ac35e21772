/// Sixteen-bit sound for a test to play.
struct Wave {
  /// The rate of the mono waves, which keeps them small.
  static let monoRate: Int = 8000
  /// The rate of the stereo waves, which a crossfade leaves as they are.
  static let stereoRate: Int = 44_100

  let rate: Int
  let channels: Int
  let samples: [Int16]

  /// Mono, with one value throughout.
  static func steady(_ level: Int16, seconds: Double, rate: Int = monoRate) -> Wave {
    let samples = [Int16](repeating: level, count: Int(seconds * Double(rate)))
    return Wave(rate: rate, channels: 1, samples: samples)
  }

  /// Stereo, with one value throughout each channel.
  static func steady(left: Int16, right: Int16, seconds: Double) -> Wave {
    let frames = repeatElement([left, right], count: Int(seconds * Double(stereoRate)))
    return Wave(rate: stereoRate, channels: 2, samples: Array(frames.joined()))
  }

  /// Four seconds of mono in which each sample is the number of its frame.
  static let counting: Wave = Wave(rate: monoRate, channels: 1, samples: Array(0..<32_000))

  /// A sample as a decoder gives it.
  static func decoded(_ sample: Int16) -> Float { Float(sample) / 32768 }

  var decoded: [Float] { samples.map(Self.decoded) }

  /// As a WAV file.
  var file: [UInt8] {
    let data = samples.withUnsafeBytes(Array.init)
    let frameBytes = channels * MemoryLayout<Int16>.size
    let pcm = 1
    var format = Self.bytes(pcm, count: 2)
    format += Self.bytes(channels, count: 2)
    format += Self.bytes(rate, count: 4)
    format += Self.bytes(rate * frameBytes, count: 4)
    format += Self.bytes(frameBytes, count: 2)
    format += Self.bytes(Int16.bitWidth, count: 2)
    let chunks = Self.chunk("fmt ", format) + Self.chunk("data", data)
    return Self.chunk("RIFF", Array("WAVE".utf8) + chunks)
  }

  private static func chunk(_ name: String, _ body: [UInt8]) -> [UInt8] {
    Array(name.utf8) + bytes(body.count, count: 4) + body
  }

  private static func bytes(_ number: Int, count: Int) -> [UInt8] {
    withUnsafeBytes(of: number.littleEndian) { Array($0.prefix(count)) }
  }
}

extension [Float] {
  /// How many samples are exactly at a level.
  func count(at level: Int16) -> Int {
    count { $0 == Wave.decoded(level) }
  }

  var leftChannel: [Float] { stride(from: 0, to: count, by: 2).map { self[$0] } }
  var rightChannel: [Float] { stride(from: 1, to: count, by: 2).map { self[$0] } }

  /// Nil if they are the same. A failed test can show this, where it could not show the samples.
  func firstDifference(from other: [Float]) -> Int? {
    if self == other { return nil }
    return zip(self, other).prefix { $0 == $1 }.count
  }
}
