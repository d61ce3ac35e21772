import SegueCore
import Testing

@Suite struct HighlighterTests {
  @Test func highlightsFollowTheFolding() {
    #expect(Highlighter("dont stras").matches(in: "Don’t Straße") == Set(0...4).union(6...10))
  }

  @Test func aMatchStartsAtAWordOrAtAnyCharacterOfAScriptWithoutSpaces() {
    #expect(Highlighter("art").matches(in: "Heart").isEmpty)
    #expect(Highlighter("火车").matches(in: "小火车站") == [1, 2])
  }

  @Test func aNameOfPunctuationAloneIsMatchedByIt() {
    #expect(Highlighter("!!!").matches(in: "!!!") == [0, 1, 2])
  }
}
