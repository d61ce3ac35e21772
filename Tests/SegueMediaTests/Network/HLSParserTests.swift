import SegueCore
import Testing

@testable import SegueMedia

struct HLSParserTests {
  private func parse(_ lines: String...) throws -> HLSPlaylist {
    try HLSParser.parse(Array((["#EXTM3U"] + lines).joined(separator: "\r\n").utf8))
  }

  @Test func soundAloneComesFirstAndTheSmallestPictureNext() throws {
    let playlist = try parse(
      "#EXT-X-STREAM-INF:BANDWIDTH=900,CODECS=\"mp4a.40.2,avc1.4d\"", "large",
      "#EXT-X-STREAM-INF:BANDWIDTH=500,RESOLUTION=4x3", "small",
      "#EXT-X-MEDIA:TYPE=SUBTITLES,URI=\"words\"",
      "#EXT-X-MEDIA:TYPE=AUDIO,NAME=\"a, b\",URI=\"other\"",
      "#EXT-X-MEDIA:TYPE=AUDIO,DEFAULT=YES,URI=\"usual\"",
      "#EXT-X-STREAM-INF:BANDWIDTH=64", "poor",
      "#EXT-X-STREAM-INF:BANDWIDTH=128", "good")
    #expect(playlist.variants == ["good", "poor", "usual", "other", "small", "large"])
  }

  @Test func aRangeWithoutAStartFollowsTheOneBefore() throws {
    let playlist = try parse(
      "#EXT-X-MEDIA-SEQUENCE:7", "#EXT-X-MAP:URI=\"all\",BYTERANGE=\"10@0\"",
      "#EXTINF:1.5,", "#EXT-X-BYTERANGE:5@10", "all",
      "#EXT-X-DISCONTINUITY", "#EXTINF:2,title=\"Tide\",artist=\"Rook\"", "#EXT-X-BYTERANGE:6",
      "all",
      "#EXT-X-ENDLIST")
    #expect(playlist.segments.map(\.resource.range) == [10..<15, 15..<21])
    #expect(playlist.segments.map(\.header?.range) == [0..<10, 0..<10])
    #expect(playlist.segments.map(\.number) == [7, 8])
    #expect(playlist.segments.map(\.followsBreak) == [false, true])
    #expect(playlist.segments.map(\.title) == [nil, "Rook - Tide"])
    #expect(playlist.duration == 3.5)
  }

  @Test(arguments: [
    ("#EXT-X-KEY:METHOD=AES-128,URI=\"key\"", "encrypted"),
    ("#EXT-X-MEDIA-SEQUENCE:-1", "\"-1\" in place of a number"),
    ("#EXT-X-BYTERANGE:9223372036854775807@1", "in place of a number"),
  ])
  func whatCannotBePlayedIsNamed(line: String, cause: String) {
    let failure = #expect(throws: Failure.self) { try parse(line) }
    #expect(failure?.message.contains(cause) == true)
  }
}
