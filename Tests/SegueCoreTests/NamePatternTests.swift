import SegueCore
import TestSupport
import Testing

@Suite struct NamePatternTests {
  private static let fitting: [(pattern: String, path: FilePath, tags: TagEdits)] = [
    ("{track} - {title}", "/m/03 - Salt - Live.mp3", [.track: "3", .title: "Salt - Live"]),
    ("{track}. {title}", "/m/10. St. Elmo.flac", [.track: "10", .title: "St. Elmo"]),
    ("{disc}-{track} {title}", "/2-01 1999.ogg", [.disc: "2", .track: "1", .title: "1999"]),
    (
      "{artist} - {title}", "/Tin_Orchard_-_Low_Tide.mp3",
      [.artist: "Tin Orchard", .title: "Low Tide"]
    ),
    ("{track} - {title}", "/00 - Intro.mp3", [.title: "Intro"]),
    ("{disc}{track} {title}", "/203 Low.mp3", [.disc: "2", .track: "3", .title: "Low"]),
    ("{track}_{title}", "/04_Low.mp3", [.track: "4", .title: "Low"]),
    ("{track}{title}", "/04Low.mp3", [.track: "4", .title: "Low"]),
    ("{title} ({_})", "/Low (x) (y).mp3", [.title: "Low"]),
    ("{title} [{year}]", "/Cafe\u{301} [1999].mp3", [.title: "Café", .year: "1999"]),
    (
      "{Album Artist}/{year} - {album}/{_}", "/m/Rook/1997 - Tide/x.mp3",
      [.albumArtist: "Rook", .year: "1997", .album: "Tide"]
    ),
  ]

  @Test(arguments: fitting)
  func aNameThatFitsGivesItsTags(pattern: String, path: FilePath, tags: TagEdits) throws {
    #expect(try NamePattern(pattern).tags(in: path) == tags)
  }

  @Test(arguments: [
    "/Intro.mp3", "/A - Intro.mp3", "/03 - .mp3", "/99999 - X.mp3",
  ])
  func aNameThatDoesNotFitGivesNone(path: FilePath) throws {
    #expect(try NamePattern("{track} - {title}").tags(in: path) == nil)
  }

  private static let mistakes: [(pattern: String, cause: String)] = [
    ("%n - %t", "names fields in braces"),
    ("{titel}", "There is no field \"titel\""),
    ("{title", "A { has no }"),
    ("{artist}{title}", "between two fields"),
    ("{title} {title}", "only once"),
    (String(repeating: "x", count: 501), "at most 500 characters"),
  ]

  @Test(arguments: mistakes)
  func aWrongPatternIsRefusedWithItsCause(pattern: String, cause: String) {
    let failure = #expect(throws: Failure.self) { try NamePattern(pattern) }
    #expect(failure?.message.contains(cause) == true)
  }

  @Test func theUsualPatternsAreRight() throws {
    #expect(try NamePattern.usual.map(NamePattern.init).count == NamePattern.usual.uniqued().count)
  }

  @Test func theTracksOfACueSheetDoNotTakeTheirFilesName() throws {
    var part = Song(id: 1, location: .file("/01 - Disc.flac"), tags: Tags())
    part.span = Span(start: 10, end: 20)
    let changes = TagRule.names(try NamePattern("{track} - {title}")).changes(to: [part])
    #expect(changes.map(\.edits) == [[:]])
  }
}
