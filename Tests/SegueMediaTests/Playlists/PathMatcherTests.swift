import SegueCore
import SegueMedia
import TestSupport
import Testing

struct PathMatcherTests {
  private static let library: [FilePath] = [
    "/away/Abba/Gold/01.mp3", "/away/Blur/Best/01.mp3", "/away/Blur/Best/Song 2.mp3",
  ]
  /// It is never fetched.
  private static let webPlaylist: String = "http://me:p%40ss@127.0.0.1/my lists/a.m3u?from=x/y"

  private func match(_ entry: String, in playlist: String) throws -> PathMatcher.Match {
    let location = Location(typed: playlist, in: "/")
    var matcher = PathMatcher(home: "/away") { Self.library }
    return try matcher.match(PlaylistFile.parse(Array(entry.utf8))[0], of: location)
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

  @Test(arguments: [
    ("Café del Mar.mp3", "http://me:p%40ss@127.0.0.1/my lists/Café del Mar.mp3"),
    ("a%20b.mp3?q=c d", "http://me:p%40ss@127.0.0.1/my lists/a%20b.mp3?q=c d"),
    ("../a.mp3", "http://me:p%40ss@127.0.0.1/a.mp3"),
    ("/etc/a.mp3", "http://me:p%40ss@127.0.0.1/etc/a.mp3"),
    ("//localhost/a.mp3", "http://localhost/a.mp3"),
  ])
  func anEntryOnTheWebIsRelativeToItsPlaylist(entry: String, meaning: String) throws {
    let address = try #require(WebAddress(meaning))
    #expect(try match(entry, in: Self.webPlaylist) == .web(address))
  }

  @Test(arguments: ["file:///away/a.mp3", "file:/away/a.mp3", "C:\\a.mp3", "ftp://localhost/a.mp3"])
  func aPlaylistOnTheWebCannotLeadOffIt(entry: String) throws {
    #expect(try match(entry, in: Self.webPlaylist) == .refused)
  }
}
