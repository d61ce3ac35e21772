import SegueCore
import SegueMedia
import Testing

@Test func lyricsTakeOffsetsSeveralTimesAndWordTimes() throws {
  let lyrics = try #require(
    Lyrics(
      "[ar:Me]\r\n[offset:+500]\r\n[00:20.00][00:05,50] <00:05.50>Chorus <00:06.00>line\r\n[00:10:50]Verse [two]\r\n"))
  #expect(lyrics.lines.map(\.time) == [5, 10, 19.5])
  #expect(lyrics.lines.map(\.text) == ["Chorus line", "Verse [two]", "Chorus line"])
  #expect([0, 5, 12, 99].map(lyrics.index(at:)) == [nil, 0, 1, 2])
  #expect(Lyrics("\n[Chorus]\nWords\n\n")?.lines.map(\.text) == ["[Chorus]", "Words"])
  #expect(Lyrics("[00:01]One\n\u{1B}[31m[00:02]Two\u{1B}[0m")?.lines.map(\.text) == ["One", "Two"])
}

@Test func theDefaultConfigIsValidWithEveryLineSwitchedOnAndChangesNoKey() {
  let config = Config(
    Config.defaultText.lines.map { $0.hasPrefix("# ") ? $0 : String($0.trimmingPrefix("#")) }.joined(separator: "\n"))
  #expect(config.problems.isEmpty)
  #expect(config.keymap.bindings == Keymap.standard.bindings)
  #expect(config.network == NetworkOptions() && config.columns == Config().columns)
}

@Test func eachConfigMistakeNamesItsLineAndTheNearestWord() {
  let config = Config(
    "colums = title\n  Theme = DUKS \nMouse = No # a comment\n[keys]\nctl-x = next\nx = nxet\n[theme a]\naccent = cyna")
  let wanted = [(1, "columns"), (5, "ctrl-x"), (6, "next"), (8, "cyan"), (2, "dusk")]
  #expect(config.problems.count == wanted.count && !config.usesMouse)
  for (problem, (line, word)) in zip(config.problems, wanted) {
    #expect(problem.hasPrefix("line \(line):") && problem.hasSuffix("\"\(word)\"?"))
  }
}

@Test(arguments: [("q", "quit"), ("vol 50", "volume"), ("prev", "previous"), ("add x", "enqueue"), ("nxet", "next")])
func aCommandThatIsShortenedOrFromAnotherPlayerIsPointedOut(line: String, wanted: String) {
  let failure = #expect(throws: Failure.self) {
    try CommandTable.parse(line, place: Arguments.Place(folder: "/", home: "/"))
  }
  #expect(failure?.message.hasSuffix("Did you mean \"\(wanted)\"?") == true)
}

@Test func aPLSIsReadInTheOrderOfItsNumbers() throws {
  let items = try PlaylistFile.parse(
    Array("[Playlist]\rfile2 = b.mp3\rTitle2=Second\rFile1=a.mp3\rNumberOfEntries=9\r".utf8))
  #expect(items.map(\.spellings[0]) == ["a.mp3", "b.mp3"] && items.map(\.title) == [nil, "Second"])
  #expect(throws: Failure.self) { try PlaylistFile.parse(silentMP3) }
}

@Test func aBlankPlaylistFileIsRefusedButOneThatListsNoSongsIsRead() throws {
  #expect(throws: Failure.self) { try PlaylistFile.parse([0x0A]) }
  #expect(try PlaylistFile.parse(Array("#EXTM3U\n".utf8)).isEmpty)
}

@Test(arguments: [1, 3, 7, 100])
func broadcastTitlesAreTakenOutHoweverTheBytesArrive(pieceSize: Int) throws {
  let stream: [UInt8] = [1, 2, 3, 4, 0, 5, 6, 7, 8, 2] + "StreamTitle='It's On';".filled(to: 32).utf8 + [9]
  var filter = try #require(IcyFilter(interval: 4))
  let parts = stream.chunks(of: pieceSize).map { filter.filter(Array($0)) }
  #expect(parts.flatMap(\.sound) == Array(1...9) && parts.compactMap(\.title) == ["It's On"])
}

@Test func pathsStayBytesAndURLsLoseTheirPasswords() {
  #expect(FilePath("../b/./c").absolute(in: "/x/y") == "/x/b/c")
  #expect(FilePath(FilePath(bytes: [0x2F, 0xE9, 0x20]).uri).absolute(in: "/").bytes == [0x2F, 0xE9, 0x20])
  #expect(FilePath("http://me:p@ss@host/a@b").description == "http://host/a@b")
  #expect(!FilePath("/music").contains("/music2"))
}
