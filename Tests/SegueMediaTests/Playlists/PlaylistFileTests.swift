import SegueCore
import SegueMedia
import TestSupport
import Testing

struct PlaylistFileTests {
  private func parse(_ text: String) throws -> [PlaylistFile.Item] {
    Array(try PlaylistFile.parse(Array(text.utf8)))
  }

  @Test func aPLSIsReadInTheOrderOfItsNumbers() throws {
    let items = try parse("[Playlist]\rfile2 = b.mp3\rTitle2=Two\rFile1=a.mp3\rNumberOfEntries=9\r")
    #expect(items.map(\.entry) == [.file("a.mp3"), .file("b.mp3")])
    #expect(items.map(\.title) == [nil, "Two"])
  }

  @Test func aTitleInAnM3UBelongsToTheNextEntryAlone() throws {
    let items = try parse("#EXTM3U\r\n#extinf:1,One, Two\r\n# note\r\n \"a.mp3\" \r\n\r\nb.mp3")
    #expect(items.map(\.entry) == [.file("a.mp3"), .file("b.mp3")])
    #expect(items.map(\.title) == ["One, Two", nil])
  }

  @Test func aCommaInAStationsAttributesDoesNotStartItsTitle() throws {
    let items = try parse(
      "#EXTM3U\n#EXTINF:-1 group-title=\"Jazz, Blues\",Night 12\", FM\nhttp://a/b")
    #expect(items.map(\.title) == ["Night 12\", FM"])
  }

  @Test func aPlaylistMayListNoSongs() throws {
    #expect(try parse("#EXTM3U\n").isEmpty)
  }

  @Test(arguments: ["\n", "<html>\n</html>", "#EXTM3U\n#EXT-X-TARGETDURATION:3\na.ts"])
  func textOfAnotherKindIsRefused(text: String) {
    #expect(throws: Failure.self) { try parse(text) }
  }

  @Test(arguments: ["", "File1="])
  func anEntryBeyondTheLimitIsRefused(prefix: String) throws {
    let longest = String(repeating: "a", count: Limits.playlistEntryBytes)
    #expect(try parse(prefix + longest).count == 1)
    let failure = #expect(throws: Failure.self) { try parse(prefix + longest + "a") }
    #expect(failure?.message == "Its entry 1 is longer than the limit of 65,536 bytes")
  }

  @Test func aSongIsNotTakenForAPlaylist() {
    #expect(throws: Failure.self) { try PlaylistFile.parse(silentMP3) }
  }

  @Test func aPlaylistIsFetchedFromTheWeb() throws {
    let server = try LoopbackServer(serving: Array("a.mp3\n".utf8))
    let items = try #require(try WebPlaylist.fetch(server.address("/my list.m3u"))).items()
    #expect(items.map(\.entry) == [.file("a.mp3")])
    #expect(server.requests.map(\.path) == ["/my%20list.m3u"])
  }
}
