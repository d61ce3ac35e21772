import SegueCore
import Testing

@Suite struct LyricsTests {
  private func times(_ text: String) -> [Double?]? { Lyrics(text)?.lines.map(\.time) }
  private func words(_ text: String) -> [String]? { Lyrics(text)?.lines.map(\.text) }

  @Test func aLineWithSeveralTimesIsSungAtEach() {
    let text = "[ar:Me]\r\n[00:20.00][00:05.00] Chorus\r\n[00:10.00]Verse [two]\r\n"
    #expect(times(text) == [5, 10, 20])
    #expect(words(text) == ["Chorus", "Verse [two]", "Chorus"])
  }

  @Test(arguments: ["01:02.50", "01:02,50", "01:02:50"])
  func hundredthsMayFollowADotACommaOrAColon(time: String) {
    #expect(times("[\(time)]Words") == [62.5])
  }

  @Test func aPositiveOffsetShowsTheWordsSoonerButNotBeforeTheStart() {
    #expect(times("[offset:+500]\n[00:00.20]One\n[00:10.00]Two") == [0, 9.5])
  }

  @Test func theTimesOfSingleWordsAreLeftOut() {
    #expect(words("[00:05]<00:05.50>One <00:06.00>two <3") == ["One two <3"])
  }

  @Test func theLineBeingSungIsTheLastThatHasBegun() throws {
    let lyrics = try #require(Lyrics("[00:05]One\n[00:10]Two\n[00:20]Three"))
    #expect([0, 5, 12, 99].map(lyrics.index(at:)) == [nil, 0, 1, 2])
  }

  @Test func plainTextKeepsItsBracketsAndItsBlankLinesBetweenVerses() {
    #expect(words("\n[Chorus]\nOne\n\nTwo\n\n") == ["[Chorus]", "One", "", "Two"])
  }

  @Test func escapeSequencesAreDropped() {
    #expect(words("[00:01]One\n\u{1B}[31m[00:02]Two\u{1B}[0m") == ["One", "Two"])
  }

  @Test func textWithoutWordsIsNoLyrics() {
    #expect(Lyrics("[ti:Title]\n[00:01]\n") == nil)
  }
}
