import SegueCore
import SegueMedia
import TestSupport
import Testing

@Test func aPLSIsReadInTheOrderOfItsNumbers() throws {
  let items = try PlaylistFile.parse(
    Array("[Playlist]\rfile2 = b.mp3\rTitle2=Second\rFile1=a.mp3\rNumberOfEntries=9\r".utf8))
  #expect(
    items.map(\.spellings[0]) == ["a.mp3", "b.mp3"] && items.map(\.title) == [nil, "Second"])
  #expect(throws: Failure.self) { try PlaylistFile.parse(silentMP3) }
}

@Test func aBlankPlaylistFileIsRefusedButOneThatListsNoSongsIsRead() throws {
  #expect(throws: Failure.self) { try PlaylistFile.parse([0x0A]) }
  #expect(try PlaylistFile.parse(Array("#EXTM3U\n".utf8)).isEmpty)
}
