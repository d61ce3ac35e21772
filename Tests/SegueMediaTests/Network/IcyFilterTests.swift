import SegueCore
import SegueMedia
import Testing

struct IcyFilterTests {
  @Test(arguments: [1, 3, 7, 100])
  func titlesAreTakenOutHoweverTheBytesArrive(pieceSize: Int) throws {
    let emptyBlock: [UInt8] = [0]
    var stream: [UInt8] = [1, 2, 3, 4]
    stream += emptyBlock
    stream += [5, 6, 7, 8]
    stream += icyBlock(title: "It's On")
    stream += [9]

    var filter = try #require(IcyFilter(interval: 4))
    let parts = stream.chunks(of: pieceSize).map { filter.filter(Array($0)) }
    #expect(parts.flatMap(\.sound) == Array(1...9))
    #expect(parts.compactMap(\.title) == ["It's On"])
  }
}

/// A broadcast's block of text, two units of sixteen bytes long.
func icyBlock(title: String) -> [UInt8] {
  [2] + "StreamTitle='\(title)';".filled(to: 32).utf8
}
