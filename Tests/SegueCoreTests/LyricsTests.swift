import SegueCore
import Testing

@Test func lyricsTakeOffsetsSeveralTimesAndWordTimes() throws {
  let lyrics = try #require(
    Lyrics(
      "[ar:Me]\r\n[offset:+500]\r\n[00:20.00][00:05,50] <00:05.50>Chorus <00:06.00>line\r\n[00:10:50]Verse [two]\r\n"
    ))
  #expect(lyrics.lines.map(\.time) == [5, 10, 19.5])
  #expect(lyrics.lines.map(\.text) == ["Chorus line", "Verse [two]", "Chorus line"])
  #expect([0, 5, 12, 99].map(lyrics.index(at:)) == [nil, 0, 1, 2])
  #expect(Lyrics("\n[Chorus]\nWords\n\n")?.lines.map(\.text) == ["[Chorus]", "Words"])
  #expect(Lyrics("[00:01]One\n\u{1B}[31m[00:02]Two\u{1B}[0m")?.lines.map(\.text) == ["One", "Two"])
}
