/// Where a song lies on a `SoundMap`: a direction, with a byte for each dimension.
package struct SoundPoint: Equatable, Sendable {
  package static let dimensions: Int = 32

  /// That of every point, but for rounding.
  private static let length: Double = Double(Int8.max)

  private let coordinates: SIMD32<Int8>

  init(toward vector: [Double]) {
    let norm = vector.dot(vector).squareRoot()
    // Any direction will do for none, so long as the same sound always has the same.
    let unit = vector.map { norm > 0 ? $0 / norm : 1 / Double(Self.dimensions).squareRoot() }
    coordinates = SIMD32(unit.map { Int8(($0 * Self.length).rounded()) })
  }

  /// From `dimensions` bytes. Nil if they are all zero, which no point is.
  package init?(bytes: UnsafeRawBufferPointer) {
    coordinates = bytes.loadUnaligned(as: SIMD32<Int8>.self)
    if coordinates == .zero { return nil }
  }

  package var bytes: [UInt8] { withUnsafeBytes(of: coordinates) { [UInt8]($0) } }

  /// The cosine between the two: 1 for the same sound, and about 0 for two songs taken by chance.
  package func likeness(to other: SoundPoint) -> Double {
    var sum: Int32 = 0
    // The compiler vectorises a loop over bytes far better than `SIMD32`'s own operators.
    withUnsafeBytes(of: coordinates) { own in
      withUnsafeBytes(of: other.coordinates) { theirs in
        for index in 0..<Self.dimensions {
          sum &+= Int32(Int8(bitPattern: own[index])) &* Int32(Int8(bitPattern: theirs[index]))
        }
      }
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
