import Testing

@testable import SegueCore

private let resolver: PathResolver = PathResolver(folder: "/music", home: "/home/me")

private func parse(_ line: String) throws -> Command {
  try CommandTable.parse(line, resolver: resolver)
}

/// What a wrong call is told.
private func complaint(about line: String) -> String {
  let failure = #expect(throws: Failure.self) { try parse(line) }
  #expect(failure?.kind == .usage)
  return failure?.message ?? ""
}

@Suite struct CommandTests {
  @Test func aSignMakesANumberAStep() throws {
    #expect(try parse("seek 1:30") == .playback(.seek(.to(90))))
    #expect(try parse("seek -5") == .playback(.seek(.by(-5))))
    #expect(try parse("volume 80%") == .playback(.volume(.to(80))))
    #expect(try parse("volume +500") == .playback(.volume(.by(500))))
  }

  @Test func filesAreMadeAbsoluteAndURLsAreKept() throws {
    let address = try #require(WebAddress(bytes: Array("https://host/a/../b".utf8)))
    let locations: [Location] = [.file("/music/a.mp3"), .file("/home/me/b"), .web(address)]
    let command = try parse("enqueue x/../a.mp3 ~/b https://host/a/../b")
    #expect(command == .queue(.add(.locations(locations), next: false)))
  }

  @Test func aSnapshotsURLKeepsItsPassword() throws {
    let video = Location(typed: "https://me:secret@host/a.mp4", in: "/")
    let command = try parse("snapshot https://me:secret@host/a.mp4 /a.png")
    #expect(command == .report(.snapshot(.locations([video]), to: "/a.png", at: nil)))
  }

  @Test func aFileNameThatIsNotUTF8KeepsItsBytes() throws {
    let name: [UInt8] = [0x2F, 0xE9, 0xFF]
    let call = try CommandTable.parse(
      words: ["import", CommandWord(bytes: name)], resolver: resolver)
    #expect(call.command == .source(.add([FilePath(bytes: name)])))
  }

  @Test func anEmptyWordIsNotTheWorkingFolder() {
    #expect(complaint(about: "remove ''").hasPrefix("A path is missing."))
  }

  @Test func optionsGoAnywhereBeforeTwoDashes() throws {
    #expect(try parse("--limit 3 search a") == .report(.search("a", limit: 3)))
    #expect(try parse("search a --limit=3 b") == .report(.search("a b", limit: 3)))
    #expect(try parse("search -- --limit 3") == .report(.search("--limit 3", limit: 50)))
  }

  @Test func aFlagThatIsGivenAValueHeedsIt() throws {
    #expect(try parse("rate 3 --write=no") == parse("rate 3"))
    #expect(try parse("rate 3 --write=YES") == parse("rate 3 --write"))
    #expect(throws: Failure.self) { try parse("rate 3 --write=later") }
  }

  @Test(arguments: ["crossfade off", "sleep off", "sleep song", "device default"])
  func aKeywordIsReadInAnyCase(line: String) throws {
    let words = line.split(separator: " ")
    #expect(try parse("\(words[0]) \(words[1].uppercased())") == parse(line))
  }

  @Test func anExportIsRelativeOrAbsoluteButNotBoth() {
    #expect(throws: Failure.self) { try parse("playlist export Mix a.m3u --relative --absolute") }
  }

  @Test func oneSetTakesSeveralAssignmentsButNoPath() throws {
    let songs = Selection.locations([.file("/music/year=1"), .file("/music/x=y")])
    let command = try parse("edit year=1 x=y --set title=A Album-Artist=B")
    #expect(command == .song(.edit(songs, [.title: "A", .albumArtist: "B"], write: false)))
  }

  @Test(arguments: Field.editable)
  func everyEditableFieldCanBeSet(field: Field) throws {
    let command = try parse("edit /a --set \(field.name)=1")
    #expect(command == .song(.edit(.locations([.file("/a")]), [field: "1"], write: false)))
  }

  @Test func aWrongCallIsToldItsUsage() {
    #expect(complaint(about: "queue move 1") == "A position is missing. Usage: queue move FROM TO")
    #expect(complaint(about: "stop now") == "\"now\" is one argument too many. Usage: stop")
  }

  @Test(arguments: [
    (typed: "q", meant: "quit"),
    (typed: "vol 50", meant: "volume"),
    (typed: "prev", meant: "previous"),
    (typed: "add x", meant: "enqueue"),
    (typed: "nxet", meant: "next"),
  ])
  func aCommandThatIsShortenedOrFromAnotherPlayerIsPointedOut(typed: String, meant: String) {
    #expect(complaint(about: typed).hasSuffix("Did you mean \"\(meant)\"?"))
  }

  @Test func theParserAndTheUsagesAgreeOnWhichOptionsTakeAValue() {
    // The usage SONGS stands for this one.
    var shownWithValue: Set<String> = ["id"]
    for spec in CommandTable.all {
      // A flag's name is closed by its bracket: "[--wait]", but "[--limit N]".
      for word in spec.usage.split(separator: " ") where word.contains("--") && word.last != "]" {
        shownWithValue.insert(String(word.drop { !$0.isLetter }))
      }
    }
    #expect(shownWithValue == Arguments.optionsWithValues)
  }

  @Test func everyScreenCommandHasOneRow() {
    let names = CommandTable.all.filter { $0.group == .screen }.map(\.name)
    #expect(names.sorted() == ScreenCommand.allCases.map(\.rawValue).sorted())
  }
}

@Suite struct OpeningTests {
  private func opening(_ words: CommandWord...) throws -> Opening? {
    try Opening(words, resolver: resolver)
  }

  @Test func noWordsOpenTheScreenAndPlayNothing() throws {
    #expect(try #require(try opening()).playCommand == nil)
  }

  @Test func whatIsNamedIsPlayedWithTheChosenCache() throws {
    let command = try opening("--cache", "off", "--", "--a.mp3")?.playCommand
    #expect(command == .queue(.play(.locations([.file("/music/--a.mp3")], cache: .off))))
  }

  @Test func aCommandOrAnotherOptionIsNoOpening() throws {
    #expect(try opening("play", "a.mp3") == nil)
    #expect(try opening("a.mp3", "--json") == nil)
  }
}
