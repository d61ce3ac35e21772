import SegueCore
import SegueMedia
import TestSupport
import Testing

@Test(arguments: [1, 3, 7, 100])
func broadcastTitlesAreTakenOutHoweverTheBytesArrive(pieceSize: Int) throws {
  let stream: [UInt8] =
    [1, 2, 3, 4, 0, 5, 6, 7, 8, 2] + "StreamTitle='It's On';".filled(to: 32).utf8 + [9]
  var filter = try #require(IcyFilter(interval: 4))
  let parts = stream.chunks(of: pieceSize).map { filter.filter(Array($0)) }
  #expect(parts.flatMap(\.sound) == Array(1...9) && parts.compactMap(\.title) == ["It's On"])
}
