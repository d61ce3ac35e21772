import SegueCore
import TestSupport
import Testing

@testable import SegueMedia

private let twoTracks = """
  PERFORMER "Rook"
  TITLE "Tide"
  FILE "Tide.wav" WAVE
    TRACK 01 AUDIO
      TITLE "Salt"
      INDEX 01 00:00:00
    TRACK 02 AUDIO
      TITLE "Wind"
      INDEX 00 00:58:00
      INDEX 01 01:00:15
  """

private func divided(by text: String, entry: Int = 0, seconds: Double = 9000) throws -> SongFile {
  var file = SongFile(path: "/m/Tide.flac")
  file.audio.duration = seconds
  try CueParser.parse(text).apply(fileAt: entry, to: &file)
  return file
}

struct CueSheetTests {
  @Test func aGapBelongsToTheSongBeforeIt() throws {
    let parts = try divided(by: twoTracks).parts
    #expect(parts.map(\.span) == [Span(start: 0, end: 60.2), Span(start: 60.2, end: nil)])
    #expect(parts.map(\.tags.title) == ["Salt", "Wind"])
    #expect(parts.allSatisfy { $0.tags.artist == "Rook" && $0.tags.album == "Tide" })
  }

  @Test(arguments: [("00:00:32", [1, 2]), ("00:02:00", [1, 2]), ("00:30:00", [0, 1, 2])])
  func noSoundBeforeTheFirstTrackIsLost(start: String, tracks: [Int]) throws {
    let parts = try divided(by: twoTracks.replacing("00:00:00", with: start)).parts
    #expect(parts.map(\.tags.track) == tracks)
    #expect(parts.map(\.span.start) == [0] + parts.dropLast().map(\.span.end))
  }

  @Test func theMinutesMayBeMoreThan99() throws {
    let parts = try divided(by: twoTracks.replacing("01:00:15", with: "120:00:00")).parts
    #expect(parts[1].span.start == 7200)
  }

  @Test func dataIsNoPartOfAnySong() throws {
    let data = "\nTRACK 03 MODE1/2352\nINDEX 00 02:00:00\nINDEX 01 02:02:00"
    #expect(try divided(by: twoTracks + data).parts.map(\.span.end) == [60.2, 120])
    #expect(try divided(by: twoTracks + data, seconds: 110).parts.map(\.span.end) == [60.2, nil])
    let dataFirst = twoTracks.replacing("01 AUDIO", with: "01 MODE2/2352")
    #expect(try divided(by: dataFirst).parts.map(\.span) == [Span(start: 60.2, end: nil)])
  }

  @Test func aTrackIsInTheFileOfItsIndex1AndALoneOneLeavesThatWhole() throws {
    let sheet = twoTracks.replacing("INDEX 01 01:00:15", with: "FILE b.wav WAVE\nINDEX 01 00:00:00")
    let files = try [0, 1].map { try divided(by: sheet, entry: $0) }
    #expect(files.map(\.tags.title) == ["Salt", "Wind"])
    #expect(files.allSatisfy { $0.parts.isEmpty })
  }

  @Test func commandsMayBeInAnyCaseAndTitlesHaveAnyQuotes() throws {
    let sheet = "file a b.wav wave\rtrack 1 audio\r\ttitle \"The \"Big\" One\"\rindex 1 0:0:0"
    let parsed = try CueParser.parse(sheet)
    #expect(parsed.files.map(\.name) == ["a b.wav"])
    #expect(parsed.audioTracks.map(\.tags.statedTags.title) == ["The \"Big\" One"])
  }

  @Test(arguments: [
    ("01:00:15", "01:60:00", 10), ("01:00:15", "soon", 10), ("01:00:15", "00:00:00", 10),
    ("01:00:15", "999:00:00", 10), ("TRACK 02", "TRACK two", 7), ("FILE", "REM", 4),
    ("INDEX 01 00:00:00", "", 4), ("TRACK", "REM", 6),
  ])
  func aFaultIsNamedByItsLine(right: String, wrong: String, line: Int) {
    let failure = #expect(throws: Failure.self) {
      try divided(by: twoTracks.replacing(right, with: wrong))
    }
    #expect(failure?.message.contains("line \(line):") == true)
  }

  @Test func aDataTrackHidesNoSongThatIsOutOfOrder() {
    let sheet = """
      FILE a.wav WAVE
      TRACK 1 AUDIO
      INDEX 01 02:00:00
      TRACK 2 MODE1/2352
      INDEX 01 00:00:00
      TRACK 3 AUDIO
      INDEX 01 01:00:00
      """
    let failure = #expect(throws: Failure.self) { try CueParser.parse(sheet) }
    #expect(failure?.message.contains("line 7:") == true)
  }

  @Test(arguments: [
    ("CP1251", "Северный ветер"), ("KOI8-R", "Северный ветер"), ("CP932", "雨上がりの表ソング"),
    ("GBK", "雨后的石板小路"), ("BIG5", "寫給北方碼頭的信"), ("CP949", "새벽바다를 걷는 고양이"),
    ("CP1252", "Café d’été"), ("CP1250", "Żółta łódź"), ("CP1253", "Το πρωινό καράβι"),
    ("UTF-16", "Café"), ("UTF-8", "Motörhead"),
  ])
  func aSheetMayBeInAnyEncoding(encoding: String, title: String) throws {
    let bytes = try encoded(twoTracks.replacing("Salt", with: title), as: encoding)
    #expect(try divided(by: CueParser.text(of: bytes)).parts[0].tags.title == title)
  }
}
