import SegueCore
import SegueMedia
import Testing

/// None of these addresses is fetched.
struct ResolvingTests {
  private func resolve(_ reference: String, in base: String) throws -> String? {
    let resolved = try #require(WebAddress(base)).resolving(Array(reference.utf8))
    return resolved.map { String(decoding: $0.bytes, as: UTF8.self) }
  }

  @Test(arguments: [
    ("Café del Mar.mp3", "http://me:p%40ss@127.0.0.1/my lists/Café del Mar.mp3"),
    ("a%20b.mp3?q=c d", "http://me:p%40ss@127.0.0.1/my lists/a%20b.mp3?q=c d"),
    ("../a.mp3", "http://me:p%40ss@127.0.0.1/a.mp3"),
    ("/etc/a.mp3", "http://me:p%40ss@127.0.0.1/etc/a.mp3"),
    ("//localhost/a.mp3", "http://localhost/a.mp3"),
    ("//localhost:81/a b.mp3", "http://localhost:81/a b.mp3"),
    ("?page=2", "http://me:p%40ss@127.0.0.1/my lists/a.m3u?page=2"),
    ("./x/../y/./a.mp3", "http://me:p%40ss@127.0.0.1/my lists/y/a.mp3"),
    ("../../../a.mp3", "http://me:p%40ss@127.0.0.1/a.mp3"),
    ("a.mp3?up=../b", "http://me:p%40ss@127.0.0.1/my lists/a.mp3?up=../b"),
  ])
  func anEntryIsRelativeToItsPlaylist(entry: String, meaning: String) throws {
    #expect(try resolve(entry, in: "http://me:p%40ss@127.0.0.1/my lists/a.m3u?from=x/y") == meaning)
  }

  @Test(arguments: [
    "file:///away/a.mp3", "file:/away/a.mp3", "C:\\a.mp3", "ftp://localhost/a.mp3",
    "subsonic://ana@localhost/a.mp3",
  ])
  func aPlaylistOnTheWebCannotLeadOffIt(entry: String) throws {
    #expect(try resolve(entry, in: "http://127.0.0.1/a.m3u") == nil)
  }
}
