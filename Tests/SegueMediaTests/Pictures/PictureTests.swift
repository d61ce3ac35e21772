import SegueCore
import Testing

@testable import SegueMedia

struct PictureTests {
  private static let red: [UInt8] = [255, 0, 0, 255]
  private static let blue: [UInt8] = [0, 0, 255, 255]

  private func picture(width: Int, height: Int, colour: (_ column: Int) -> [UInt8]) -> Picture {
    let row = (0..<width).flatMap(colour)
    return Picture(width: width, height: height, pixels: (0..<height).flatMap { _ in row })
  }

  private func isClose(_ pixels: some Sequence<UInt8>, to wanted: [UInt8]) -> Bool {
    pixels.elementsEqual(wanted) { abs(Int($0) - Int($1)) <= 2 }
  }

  @Test func aPictureSurvivesPNG() throws {
    let original = Picture(width: 3, height: 2, pixels: Array(1...24))
    #expect(try Picture(decoding: original.png()) == original)
  }

  @Test func aPictureThatIsCutOffIsRefused() throws {
    let png = try picture(width: 8, height: 8) { _ in Self.red }.png()
    #expect(throws: Failure("The picture is damaged", kind: .unsupported)) {
      try Picture(decoding: Array(png.prefix(40)))
    }
  }

  @Test func shrinkingKeepsTheShapeAndWhereTheColoursAre() {
    let halves = picture(width: 90, height: 60) { $0 < 45 ? Self.red : Self.blue }
    let shrunk = halves.shrunk(to: 40)
    #expect(shrunk.width == 30)
    #expect(shrunk.height == 20)
    #expect(isClose(shrunk.pixels.prefix(4), to: Self.red))
    #expect(isClose(shrunk.pixels.suffix(4), to: Self.blue))
  }

  @Test func shrinkingTakesTheMeanOfFineDetail() {
    let stripes = picture(width: 40, height: 40) { $0.isMultiple(of: 2) ? Self.red : Self.blue }
    let pixels = stripes.shrunk(to: 20).pixels.chunks(of: Picture.bytesPerPixel)
    #expect(pixels.allSatisfy { isClose($0, to: [127, 0, 127, 255]) })
  }

  @Test func aThinPictureKeepsOneRow() {
    let shrunk = picture(width: 100, height: 1) { _ in Self.red }.shrunk(to: 10)
    #expect(shrunk.width == 10)
    #expect(shrunk.height == 1)
  }
}
