import SegueCore
import TestSupport
import Testing

@Suite struct PlayerStatusTests {
  private var status: PlayerStatus {
    var status = PlayerStatus()
    status.song = Song(
      id: 1, location: .file("/m/Untitled.mp3"), tags: Tags(artists: ["Ann", "Bo"]))
    status.state = .waiting
    status.waitingReason = .buffering
    status.position = 61
    status.duration = 200
    return status
  }

  @Test func theLineSaysWhatIsAwaitedAndWhere() {
    #expect(status.line == "waiting (buffering): Untitled · Ann, Bo  1:01 / 3:20")
    #expect(PlayerStatus().line == "stopped")
  }

  @Test func aTemplateShowsTagsAndThePlayersOwnFacts() throws {
    let line = try status.formatted("{artist} - {title} [{album}] {position} {waiting_reason}")
    #expect(line == "Ann, Bo - Untitled [] 1:01 buffering")
  }

  @Test(arguments: Field.all.filter { $0 != .albumArtist })
  func aTemplateFindsAnyTagInTheFieldTable(field: Field) throws {
    var status = status
    status.song?.tags.set("1", for: field)
    #expect(try status.formatted("{\(field.name)}") == "1")
  }

  @Test func bracesAroundAnythingButANameStay() throws {
    #expect(try status.formatted("{\"v\": {volume}} {} {a b} {") == "{\"v\": 100} {} {a b} {")
  }

  @Test func anUnknownNameIsRefusedWithAHint() {
    #expect(throws: Failure.usage("There is no {titel} to show. Did you mean \"title\"?")) {
      try status.formatted("{titel}")
    }
  }

  @Test func aTemplateFindsEveryFieldOfASongsJSON() throws {
    guard case .object(let members) = try #require(status.song).json else { return }
    for member in members {
      #expect(throws: Never.self) { try PlayerStatus().formatted("{\(member.key)}") }
    }
    #expect(try status.formatted("{id} {plays} {artists} {favourite}") == "1 0 Ann, Bo false")
  }

  private static let whenNothingPlays: [(template: String, line: String)] = [
    ("{artist} - {title}", ""),
    ("{artist}-{title}", ""),
    ("{title} ({year}) [{format}]", ""),
    ("{state}: {artist} – {title}", "stopped"),
    ("<b>{artist}</b> - {title}", "<b></b>"),
    ("{artist} - {title} [{position}/{duration}]", "[0:00]"),
    ("[{queue_position}/{queue_length}] {title}", "[0]"),
    ("[{state}] {title}", "[stopped]"),
    ("{artist} · {title} · vol {volume}%", "vol 100%"),
    ("{state} | {artist} - {title} | {volume}", "stopped | 100"),
    ("{state}|{title}\t{album}\t{volume}", "stopped|\t\t100"),
    ("{\"text\": \"{artist} - {title}\", \"v\": {volume}}", "{\"text\": \"\", \"v\": 100}"),
  ]

  @Test(arguments: whenNothingPlays)
  func noBareSeparatorIsPrintedWhenNothingPlays(template: String, line: String) throws {
    #expect(try PlayerStatus().formatted(template) == line)
  }
}
