import SegueCore
import SegueScreens
import Testing

@testable import SegueTerminal

struct ReportTests {
  private static let backgrounds: [(answer: String, colour: RGB)] = [
    ("rgb:ffff/ffff/dddd\u{07}", RGB(255, 255, 0xdd)),
    ("rgb:f/f/f^\\", .white),
    ("rgba:0000/0000/1111/ffff\u{07}", RGB(0, 0, 0x11)),
    ("rgba:eeee/eeee/eeee/0000^", RGB(0xee, 0xee, 0xee)),
  ]

  private static let mouseReports: [(report: String, mouse: Mouse)] = [
    ("^[<0;300;5M", Mouse(.press, x: 299, y: 4)),
    ("^[<0;1;1m", Mouse(.release, x: 0, y: 0)),
    ("^[<32;2;3M", Mouse(.drag, x: 1, y: 2)),
    ("^[<64;1;1M", Mouse(.scrollUp, x: 0, y: 0)),
    // With Ctrl held.
    ("^[<81;1;1M", Mouse(.scrollDown, x: 0, y: 0)),
    // In the old style.
    ("^[M q!", Mouse(.press, x: 80, y: 0)),
    ("^[M#q!", Mouse(.release, x: 80, y: 0)),
  ]

  @Test(arguments: backgrounds)
  func theBackgroundIsReadInEachSpelling(answer: String, colour: RGB) {
    #expect(TypedInput("^]11;" + answer).events == [.background(colour)])
  }

  @Test(arguments: mouseReports)
  func aMouseReportIsOneEvent(report: String, mouse: Mouse) {
    #expect(TypedInput(report, bytesPerRead: 1).events == [.mouse(mouse)])
  }

  @Test func aPasteIsOneEventEvenIfItHoldsTheStartOfItsClosingMark() {
    let input = TypedInput("^[200~q^[20x^^[201~", bytesPerRead: 1)
    #expect(input.events == [.paste("q\u{1B}[20x\u{1B}")])
  }

  @Test func theRestOfAPasteBeyondItsLimitIsDropped() {
    let kept = String(repeating: "a", count: 128 << 10)
    #expect(TypedInput("^[200~\(kept)rest^[201~").events == [.paste(kept)])
  }

  private static let pictureModes: [(answers: String, mode: CoverMode)] = [
    ("", .blocks),
    ("^[?62;4;22c", .sixel),
    // The first number is the terminal's class.
    ("^[?4;6c", .blocks),
    ("^P>|kitty(0.26.5)^\\^[?62;c^_Gi=1;OK^\\", .kitty),
    ("^[?62;4c^_Gi=1;ENOTSUPPORTED:no^\\", .sixel),
    ("^P>|WezTerm 20240203^\\^[?65;4c^_Gi=1;OK^\\", .iterm),
    ("^P>|tmux 3.4^\\^[?1;2;4c", .blocks),
  ]

  @Test(arguments: pictureModes)
  func theTerminalsAnswersTellHowToDraw(answers: String, mode: CoverMode) {
    let input = TypedInput(answers)
    #expect(input.abilities.pictureMode(knowsCellSize: true) == mode)
    #expect(input.events.isEmpty)
  }

  @Test func trueColourIsKnownByAColourThatComesBackUnrounded() {
    #expect(TypedInput("^P1$r0;38:2::11:22:33m^\\").abilities.hasTrueColour)
    #expect(TypedInput("^P1$r38;2;11;22;33m^\\").abilities.hasTrueColour)
    #expect(!TypedInput("^P1$r0;38:5:233m^\\").abilities.hasTrueColour)
    #expect(!TypedInput("^P0$r^\\").abilities.hasTrueColour)
  }
}
