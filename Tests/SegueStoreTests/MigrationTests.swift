import SegueCore
import SegueSystem
import TestSupport
import Testing

@testable import SegueStore

// Libraries that released programs wrote are opened by the end-to-end tests.

private func open(_ path: FilePath, as formats: [Format]) throws -> Library {
  try Library(Migration(path: path, formats: formats, report: { _ in }))
}

private func settings(of library: Library) throws -> [String: String] {
  try library.read { try $0.session.settings() }
}

/// A library in format 1, with one song that has a value in every column.
private func makeFirstFormat(in scratch: Scratch) throws -> FilePath {
  let path = scratch.path / "library.sqlite"
  let library = try open(path, as: [.one])
  try library.write { database in
    try database.execute(
      """
      INSERT INTO songs VALUES (
        7, CAST('/m/a.flac' AS BLOB), 2, 3, 1, 11, 12, 13,
        'Title', 'One' || char(31) || 'Two', 'Album', 'Band', 'Dvořák', 'Genre', 4, 2, 1999, 1,
        'Title sort', 'Artist sort', 'Album sort', 'Band sort',
        61.5, 'FLAC', 900, 44100, 2, -1.5, 0.5, -2.5, 0.75,
        NULL, NULL, NULL, NULL, x'61', x'62', 1000, 1, 5, 2000, 30.5)
      """)
  }
  library.close()
  return path
}

@Test func aMigrationBacksTheLibraryUpFirstAndAFailedOneChangesNothing() throws {
  let test = try TestLibrary()
  let path = test.library.path
  try test.library.write { try $0.session.set(["volume": "40"]) }
  let wipe = Format.sql("DELETE FROM settings")

  #expect(throws: Failure.self) {
    try open(path, as: Format.all + [Format(steps: [wipe, Format.sql("NONSENSE")])])
  }
  #expect(try settings(of: Library(path: path)) == ["volume": "40"])

  #expect(try settings(of: open(path, as: Format.all + [Format(steps: [wipe])])).isEmpty)
  let backup = test.scratch.path / FilePath("backups/format-\(Format.all.count).sqlite")
  #expect(try settings(of: Library(path: backup)) == ["volume": "40"])
}

@Test func everyColumnOfAFirstFormatSongSurvives() throws {
  let scratch = try Scratch()
  let library = try Library(path: makeFirstFormat(in: scratch))
  let song = try #require(try library.read { try $0.songs.song(SongID(rawValue: 7)) })

  var tags = Tags(title: "Title", artists: ["One", "Two"], album: "Album")
  tags.albumArtist = "Band"
  tags.composer = "Dvořák"
  tags.genre = "Genre"
  tags.track = 4
  tags.disc = 2
  tags.year = 1999
  tags.isCompilation = true
  tags.titleSort = "Title sort"
  tags.artistSort = "Artist sort"
  tags.albumSort = "Album sort"
  tags.albumArtistSort = "Band sort"
  #expect(song.tags == tags)

  #expect(song.location == .file("/m/a.flac"))
  #expect(song.span == .whole)
  #expect(song.membership == .removed)
  #expect(song.asset.source == SourceID(rawValue: 3))
  #expect(song.asset.isMissing)
  #expect([song.asset.modified, song.asset.fingerprint, song.asset.soundprint] == [11, 12, 13])
  #expect(song.audio.duration == 61.5)
  #expect(song.audio.summary == "FLAC · 900 kbit/s · 44.1 kHz · stereo")
  let loudness = song.audio.loudness
  #expect([loudness.trackGain, loudness.trackPeak] == [-1.5, 0.5])
  #expect([loudness.albumGain, loudness.albumPeak] == [-2.5, 0.75])
  #expect([song.added, song.plays, song.lastPlayed] == [1000, 5, 2000])
  #expect(song.isFavourite)
  #expect(song.bookmark == 30.5)
}

@Test func aMigrationTellsItsStagesInOrderAndANewLibraryHasNone() throws {
  let scratch = try Scratch()
  var stages: [Migration.Stage] = []
  _ = try Library(path: scratch.path / "new.sqlite") { stages.append($0) }
  #expect(stages.isEmpty)

  let path = try makeFirstFormat(in: scratch)
  #expect(Migration.mayBeDue(at: path))
  try Library(path: path) { stages.append($0) }.close()
  #expect(!Migration.mayBeDue(at: path))

  let fractions = stages.compactMap { stage -> Double? in
    if case .converting(let fraction) = stage { fraction } else { nil }
  }
  #expect(stages.first == .backingUp)
  #expect(fractions.count > 1)
  #expect(fractions == fractions.sorted())
}
