import SegueCore
import Testing

@testable import SegueStore

/// A library with one file that is two songs, the later of which was stored first.
private struct SplitDisc {
  let test: TestLibrary
  let first: SongID
  let second: SongID

  init() throws {
    test = try TestLibrary()
    let ids = try test.store([
      Self.part("Second", Span(start: 100, end: nil)),
      Self.part("First", Span(start: 0, end: 100)),
    ])
    second = ids[0]
    first = ids[1]
  }

  private static func part(_ title: String, _ span: Span) -> Song {
    var song = newSong("/m/disc.flac", Tags(title: title, artists: ["Band"], album: "Disc"))
    song.span = span
    song.audio.duration = 100
    return song
  }
}

@Test func spansOfOneFileShareItsAsset() throws {
  let disc = try SplitDisc()
  let songs = try disc.test.library.read { try $0.songs.songs(at: .file("/m/disc.flac")) }
  #expect(songs.map(\.span) == [Span(start: 0, end: 100), Span(start: 100, end: nil)])
  #expect(Set(songs.map(\.asset.id)).count == 1)
}

@Test func spansAreListedInTheOrderThatTheyPlay() throws {
  let disc = try SplitDisc()
  let album = try #require(try disc.test.song(disc.first)?.albumID)
  let library = disc.test.library
  #expect(try library.read { try $0.lists.songs(of: .album(album)) } == [disc.first, disc.second])
  #expect(try library.read { try $0.songs.ids(below: "/m") } == [disc.first, disc.second])
}

@Test func whenAFileGoesAllItsSpansAreMissing() throws {
  let disc = try SplitDisc()
  try disc.test.library.write { try $0.assets.markMissing(at: "/m/disc.flac") }
  let missing = try disc.test.library.read { try $0.songs.missing() }
  #expect(Set(missing) == [disc.first, disc.second])
}

@Test func readingAFileAgainKeepsTheSongsOfItsParts() throws {
  let disc = try SplitDisc()
  var file = SongFile(path: "/m/disc.flac", tags: Tags(title: "The whole disc"))
  file.audio.duration = 200
  file.audio.codec = "FLAC"
  file.parts = [
    SongFile.Part(span: Span(start: 0, end: 100), tags: Tags(title: "First")),
    SongFile.Part(span: Span(start: 100, end: nil), tags: Tags(title: "Second")),
  ]

  #expect(
    try disc.test.library.write { try $0.songs.register([file]) } == [disc.first, disc.second])

  let song = try #require(try disc.test.song(disc.second))
  #expect(song.title == "Second")
  #expect(song.audio.duration == 100)
  #expect(song.audio.codec == "FLAC")
}
