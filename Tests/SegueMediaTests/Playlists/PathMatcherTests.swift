import SegueCore
import SegueMedia
import TestSupport
import Testing

struct PathMatcherTests {
  private static let library: [FilePath] = [
    "/away/Abba/Gold/01.mp3", "/away/Blur/Best/01.mp3", "/away/Blur/Best/Song 2.mp3",
  ]

  private func match(_ entry: String, in playlist: String) throws -> PathMatcher.Match {
    var matcher = PathMatcher(home: "/away") { Self.library }
    return try matcher.match(PlaylistFile.parse(Array(entry.utf8))[0], of: FilePath(playlist))
  }

  @Test(arguments: ["sub/a b.mp3", "sub\\a b.mp3", "sub/a%20b.mp3", "./sub/../sub/a b.mp3"])
  func aFileBesideThePlaylistIsFoundHoweverItIsSpelled(entry: String) throws {
    let scratch = try Scratch()
    let song = try scratch.write("sub/a b.mp3", [])
    #expect(try match(entry, in: "\(scratch.path)/list.m3u") == .found(song))
  }

  @Test func aPathFromAnotherMachineMeansTheSongThatEndsMostLikeIt() throws {
    let found = try match("D:\\Music\\BLUR\\Best\\01.mp3", in: "/away/list.m3u")
    #expect(found == .found("/away/Blur/Best/01.mp3"))
  }

  @Test func aMatchByNameAloneOrOfSeveralSongsSaysSo() throws {
    let playlist = "/away/list.m3u"
    #expect(try match("/x/Song 2.mp3", in: playlist) == .namesake("/away/Blur/Best/Song 2.mp3"))
    #expect(try match("/x/01.mp3", in: playlist) == .ambiguous("/x/01.mp3", count: 2))
    #expect(try match("02.mp3", in: playlist) == .missing("/away/02.mp3"))
  }

  @Test func aFileIsPreferredToItsLikeOnAServer() throws {
    var matcher = PathMatcher(home: "/") { ["subsonic://a/Blur/01.mp3", "/away/Blur/01.mp3"] }
    let item = try PlaylistFile.parse(Array("/x/Blur/01.mp3".utf8))[0]
    #expect(try matcher.match(item, of: "/list.m3u") == .found("/away/Blur/01.mp3"))
  }
}
