import SegueScreens
import Testing

struct ReportTests {
  private static let backgrounds: [(answer: String, isLight: Bool)] = [
    ("rgb:ffff/ffff/dddd\u{07}", true),
    ("rgb:f/f/f^\\", true),
    ("rgba:0000/0000/1111/ffff\u{07}", false),
    ("rgba:eeee/eeee/eeee/0000^", true),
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
  func theBackgroundIsReadInEachSpelling(answer: String, isLight: Bool) {
    #expect(TypedInput("^]11;" + answer).events == [.background(isLight: isLight)])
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

  @Test func sixelIsKnownFromTheTerminalsFeaturesNotFromItsClass() {
    #expect(TypedInput("^[?62;4;22c").hasSixel)
    #expect(!TypedInput("^[?4;6c").hasSixel)
  }
}
