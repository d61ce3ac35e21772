import SegueCore
import Testing

@Suite struct CommandWordTests {
  private func texts(_ line: String) -> [String] { CommandWord.split(line).map(\.text) }

  @Test func quotesAndBackslashesKeepAWordTogether() {
    #expect(texts("  play\ta  ") == ["play", "a"])
    #expect(texts(#"'a b' "c d" e\ f g"h i""#) == ["a b", "c d", "e f", "gh i"])
    #expect(texts(#"'a\b' "a\"b""#) == [#"a\b"#, #"a"b"#])
  }

  @Test func anEmptyPairOfQuotesIsAWord() {
    #expect(texts(#"a "" ''"#) == ["a", "", ""])
  }

  @Test func anApostropheInsideAWordIsALetter() {
    #expect(texts("don't stop") == ["don't", "stop"])
  }

  @Test func aQuoteThatIsLeftOpenEndsWithTheLine() {
    #expect(texts(#"play "a b"#) == ["play", "a b"])
  }

  @Test func aWordIsShownWithoutItsPasswordAndControls() {
    #expect(CommandWord("https://me:secret@host/a\u{1B}b").description == "https://host/a b")
  }
}
