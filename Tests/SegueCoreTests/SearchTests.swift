import SegueCore
import Testing

@Test func highlightsFollowTheFolding() {
  #expect(Highlighter("dont stras").matches(in: "Don’t Straße") == Set(0...4).union(6...10))
  #expect(Highlighter("火车").matches(in: "小火车站") == [1, 2])
  #expect(Highlighter("art").matches(in: "Heart").isEmpty)
}
