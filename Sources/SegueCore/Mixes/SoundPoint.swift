/// Where a song lies on a `SoundMap`: a direction, with a byte for each dimension.
package struct SoundPoint: Equatable, Sendable {
  package static let dimensions: Int = 32

  /// That of every point, but for rounding.
  private static let length: Double = Double(Int8.max)

  private let coordinates: SIMD32<Int8>

  init(toward vector: [Double]) {
    let norm = vector.dot(vector).squareRoot()
    let scale = norm > 0 ? Self.length / norm : 0
    coordinates = SIMD32(vector.map { Int8(($0 * scale).rounded()) })
  }

  /// Bytes of a wrong length give a point that is like no other.
  package init(bytes: UnsafeRawBufferPointer) {
    let isWhole = bytes.count == Self.dimensions
    coordinates = isWhole ? bytes.loadUnaligned(as: SIMD32<Int8>.self) : .zero
  }

  package var bytes: [UInt8] { withUnsafeBytes(of: coordinates) { [UInt8]($0) } }

  /// The cosine between the two: 1 for the same sound, and about 0 for two songs taken by chance.
  package func likeness(to other: SoundPoint) -> Double {
    var sum: Int32 = 0
    for index in 0..<Self.dimensions {
      sum &+= Int32(coordinates[index]) &* Int32(other.coordinates[index])
    }
    return Double(sum) / (Self.length * Self.length)
  }

  /// The point a fraction of the way to another.
  package func moved(_ fraction: Double, toward other: SoundPoint) -> SoundPoint {
    let between = (0..<Self.dimensions).map { index in
      (1 - fraction) * Double(coordinates[index]) + fraction * Double(other.coordinates[index])
    }
    return SoundPoint(toward: between)
  }
}
