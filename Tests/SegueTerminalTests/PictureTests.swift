import SegueCore
import SegueScreens
import Testing

@testable import SegueTerminal

struct PictureTests {
  private static let environments: [(variables: [String: String], mode: CoverMode?)] = [
    (["TERM": "xterm-kitty"], .kitty),
    (["TERM": "xterm-256color", "TERM_PROGRAM": "WezTerm"], .iterm),
    (["TERM": "xterm-kitty", "TMUX": "socket"], .blocks),
    (["TERM": "linux"], .blocks),
    (["TERM": "xterm-256color"], nil),
  ]

  @Test(arguments: environments)
  func theEnvironmentTellsHowToDrawWhereItCan(variables: [String: String], mode: CoverMode?) {
    #expect(PictureStyle.mode(impliedBy: variables) == mode)
  }

  @Test func aPictureKeepsItsProportionsInTheMiddleOfItsRoom() {
    let square = Picture(width: 1, height: 1, pixels: [0, 0, 0, 0])
    let room = Rect(x: 2, y: 3, width: 40, height: 10)
    let area = RenderedPicture.fit(square, in: room, cell: TerminalSize.Cell(width: 8, height: 16))
    #expect(area == Rect(x: 12, y: 3, width: 20, height: 10))
  }
}
