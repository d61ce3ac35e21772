import SegueCore
import Testing

@Suite struct ThemeTests {
  private func theme(_ name: String, in config: Config = Config()) throws -> Theme {
    try #require(config.themes.first { $0.name == name })
  }

  @Test func contrastIsThatOfWCAG() {
    #expect(abs(RGB.black.contrast(with: .white) - 21) < 0.01)
    // The lightest grey that passes on white, at 4.54.
    #expect(abs(RGB(0x76, 0x76, 0x76).contrast(with: .white) - 4.54) < 0.05)
  }

  @Test(arguments: 1...200 as ClosedRange<UInt64>)
  func anyCoversAccentCanBeReadOnADarkOrLightTerminal(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    func colour(_ range: ClosedRange<UInt8>) -> RGB {
      let parts = (0..<3).map { _ in UInt8.random(in: range, using: &random) }
      return RGB(parts[0], parts[1], parts[2])
    }
    let background = colour(seed.isMultiple(of: 2) ? 0...70 : 210...255)
    let fitted = try theme("cover").fitted(to: background, coverAccent: colour(0...255))
    let selection = try #require(fitted.colours[.selection]?.shade)
    for part in [Theme.Part.accent, .match, .warning] {
      let shade = try #require(fitted.colours[part]?.shade)
      #expect(shade.contrast(with: background) >= 4.5)
      #expect(shade.contrast(with: selection) >= 4.5)
    }
    #expect(try #require(fitted.colours[.muted]?.shade).contrast(with: background) >= 4.5)
  }

  @Test func theDefaultIsDuskUntilTheTerminalTellsItsBackground() throws {
    let auto = Config().themes[0]
    #expect(
      auto.fitted(to: nil, coverAccent: RGB(255, 0, 0)).colours == (try theme("dusk")).colours)
    #expect(auto.fitted(to: .white, coverAccent: nil).colours[.background] == nil)
  }

  @Test func whatTheListenerSetsInItStays() throws {
    let auto = try theme("auto", in: Config("[theme auto]\naccent = #ff8700"))
    #expect(auto.fitted(to: .black, coverAccent: nil).colours[.accent] == .rgb(0xff, 0x87, 0))
  }

  @Test func aCoversAccentIsItsVividColourRatherThanItsCommonest() {
    let red: [UInt8] = [120, 0, 0, 255]
    let grey: [UInt8] = [90, 90, 100, 255]
    let pixels = (0..<100).flatMap { $0 < 15 ? red : grey }
    #expect(Picture(width: 10, height: 10, pixels: pixels).accent == RGB(235, 0, 0))
    #expect(Picture(width: 1, height: 1, pixels: [90, 90, 90, 255]).accent == nil)
  }
}
