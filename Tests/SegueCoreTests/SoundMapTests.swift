import Testing

@testable import SegueCore

@Suite struct SoundMapTests {
  private static let count: Int = SoundDescription.measureCount

  @Test(arguments: 1...5 as ClosedRange<UInt64>)
  func eigenvectorsAreUnitVectorsThatAMatrixOnlyStretches(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    let vectors = (0..<5).map { _ in (0..<8).map { _ in Double.random(in: -1...1, using: &random) }
    }
    let matrix = Matrix(scatterOf: vectors)
    let (values, axes) = matrix.eigen()
    #expect(values == values.sorted(by: >))
    for (value, axis) in zip(values, axes.rows) {
      let error = (matrix * axis).minus(axis.map { $0 * value })
      #expect(error.dot(error) < 1e-12)
      #expect(abs(axis.dot(axis) - 1) < 1e-9)
    }
  }

  /// Ten measures tell two kinds of song apart. The others vary more, but within each song too.
  @Test func whatDriftsWithinASongCountsForLessThanWhatStays() throws {
    var random = SeededRandom(seed: 1)
    let descriptions = (0..<60).map { song in
      func half() -> [Double] {
        let wander = Double.random(in: -5...5, using: &random)
        return (0..<Self.count).map { measure in
          let character: Double = song.isMultiple(of: 2) ? 1 : -1
          return (measure < 10 ? character : wander) + Double.random(in: -0.2...0.2, using: &random)
        }
      }
      return SoundDescription(firstHalf: half(), secondHalf: half())
    }
    let map = try #require(SoundMap(bytes: SoundMap(fitting: descriptions).bytes))
    let points = descriptions.map(map.point)
    for (song, point) in points.enumerated() {
      #expect((point.likeness(to: points[0]) > 0) == song.isMultiple(of: 2))
    }
  }

  @Test func oneSongOrManyOfTheSameSoundMakeAMapAllTheSame() {
    let flat = [Double](repeating: 1000, count: Self.count)
    let description = SoundDescription(firstHalf: flat, secondHalf: flat)
    for count in [1, 3] {
      let map = SoundMap(fitting: Array(repeating: description, count: count))
      #expect(SoundMap(bytes: map.bytes) != nil)
      let point = map.point(for: description)
      #expect(point.likeness(to: point) > 0.9)
    }
  }

  @Test func damagedBytesAreNoMapAndNoDescription() {
    let mapSize = (SoundPoint.dimensions + 1) * Self.count * 4
    #expect(SoundMap(bytes: [1, 2, 3]) == nil)
    #expect(SoundMap(bytes: Array(repeating: 0xff, count: mapSize)) == nil)
    #expect(SoundDescription(bytes: [1, 2, 3]) == nil)
  }
}
