import SegueCore
import Testing

@testable import SegueTerminal

struct ColourTests {
  @Test func eightColoursShowABrightOneAsItsBasicFormAndNoOthers() {
    let colours = TerminalColours(count: 8)
    #expect(colours.number(of: .indexed(3)) == 3)
    #expect(colours.number(of: .indexed(11)) == 3)
    #expect(colours.number(of: .indexed(100)) == TerminalColours.standard)
    #expect(colours.number(of: .rgb(255, 0, 0)) == TerminalColours.standard)
  }

  @Test func indexedColoursGiveTheNearestOfTheCubeOrTheGreys() {
    let colours = TerminalColours(count: 256)
    #expect(colours.number(of: .rgb(0, 0, 0)) == 16)
    #expect(colours.number(of: .rgb(255, 255, 255)) == 231)
    #expect(colours.number(of: .rgb(95, 135, 175)) == 67)
    #expect(colours.number(of: .rgb(8, 8, 8)) == 232)
    #expect(colours.number(of: .rgb(125, 128, 131)) == 244)
    #expect(colours.number(of: .rgb(243, 243, 243)) == 255)
  }

  @Test func directColoursKeepTheirValueButNeverPassForAnIndexedOne() {
    let colours = TerminalColours(count: 1 << 24)
    #expect(colours.number(of: .rgb(0x12, 0x34, 0x56)) == 0x123456)
    #expect(colours.number(of: .rgb(0, 0, 200)) == 0x0001c8)
    #expect(colours.number(of: .indexed(200)) == 200)
  }
}
