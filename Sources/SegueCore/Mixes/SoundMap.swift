/// Turns descriptions into points, so that songs that sound alike lie near each other.
///
/// It is fitted to one library, and needs no labels. What stays the same from a song's first half
/// to its second is taken to be the song's character, and counts for more than what drifts.
package struct SoundMap: Equatable, Sendable {
  /// A measure that varies less than this among all songs varies only by rounding.
  private static let leastSpread: Double = 0.05

  private let centre: [Double]
  /// A row for each dimension of a point.
  private let projection: Matrix

  /// There must be at least one description.
  package init(fitting descriptions: [SoundDescription]) {
    let measures = descriptions.map(\.measures)
    let columns = measures.columns
    let centre = columns.map(\.mean)
    let evening = Matrix(diagonal: columns.map { 1 / max($0.spread, Self.leastSpread) })

    let drift = evening * Matrix(scatterOf: descriptions.map(\.drift)) * evening
    let weighing = Self.damping(drift) * evening

    let variety = Matrix(scatterOf: measures.map { $0.minus(centre) })
    let axes = (weighing * variety * weighing.transposed).eigen().vectors
    self.centre = centre
    projection = Matrix(rows: Array(axes.rows.prefix(SoundPoint.dimensions))) * weighing
  }

  package func point(for description: SoundDescription) -> SoundPoint {
    SoundPoint(toward: projection * description.measures.minus(centre))
  }

  /// Shrinks each direction by how much songs drift along it. Every direction is taken to drift by
  /// the average as well, or a few songs would seem to show that some never do.
  private static func damping(_ drift: Matrix) -> Matrix {
    let (amounts, directions) = drift.eigen()
    let average = max(amounts.mean, leastSpread * leastSpread)
    return Matrix(diagonal: amounts.map { 1 / ($0 + average).squareRoot() }) * directions
  }
}

// MARK: - Storing

extension SoundMap {
  /// The centre and then each row of the projection, as little-endian 32-bit floats.
  package var bytes: [UInt8] {
    let numbers = (centre + projection.rows.joined()).map { Float($0).bitPattern.littleEndian }
    return numbers.withUnsafeBytes { [UInt8]($0) }
  }

  /// Nil unless they are as many as a map has.
  package init?(bytes: [UInt8]) {
    let numberSize = MemoryLayout<Float>.size
    let rowSize = SoundDescription.measureCount * numberSize
    guard bytes.count == (SoundPoint.dimensions + 1) * rowSize else { return nil }
    let rows = bytes.chunks(of: rowSize).map { row in
      row.chunks(of: numberSize).map { number in
        let bits = number.withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) }
        return Double(Float(bitPattern: UInt32(littleEndian: bits)))
      }
    }
    guard rows.joined().allSatisfy(\.isFinite) else { return nil }
    centre = rows[0]
    projection = Matrix(rows: Array(rows.dropFirst()))
  }
}
