/// What a song sounds like: the same measures of its first half and of its second. By itself it
/// says little. A `SoundMap` makes it comparable with others.
package struct SoundDescription: Equatable, Sendable {
  package static let measureCount: Int = 85

  /// A measure is kept in one byte, on a scale that is fine near zero and reaches to about 60. It
  /// would take `stepsToInfinity` to go on for ever, and half of them to reach `halfway`.
  private static let stepsToInfinity: Double = 144
  private static let halfway: Double = 8

  /// As it is stored.
  package let bytes: [UInt8]

  /// Nil unless they are as many as a description has.
  package init?(bytes: [UInt8]) {
    guard bytes.count == 2 * Self.measureCount else { return nil }
    self.bytes = bytes
  }

  /// Each half has `measureCount` finite numbers.
  package init(firstHalf: [Double], secondHalf: [Double]) {
    bytes = (firstHalf + secondHalf).map { measure in
      let steps = (Self.stepsToInfinity * measure / (abs(measure) + Self.halfway)).rounded()
      return UInt8(bitPattern: Int8(clamping: Int(steps)))
    }
  }

  /// Of the whole song.
  var measures: [Double] {
    (0..<Self.measureCount).map { (measure($0) + measure($0 + Self.measureCount)) / 2 }
  }

  /// How far each measure moves within the song.
  var drift: [Double] {
    (0..<Self.measureCount).map { measure($0) - measure($0 + Self.measureCount) }
  }

  private func measure(_ index: Int) -> Double {
    let steps = Double(Int8(bitPattern: bytes[index]))
    return Self.halfway * steps / (Self.stepsToInfinity - abs(steps))
  }
}
