import SegueCore
import SegueSystem

/// Reads M3U, M3U8, PLS, XSPF, WPL and plain lists of paths, and writes M3U8.
package enum PlaylistFile {
  package struct Item: Equatable, Sendable {
    /// The ways to read the entry, likeliest first. There is at least one.
    package internal(set) var spellings: [[UInt8]]
    package var title: String?
    /// Where in the file its song starts, if it is one of several there.
    package var start: Double?

    /// What the playlist says, which may be relative to it. A `PathMatcher` tells what it means.
    package var entry: Location { Location(bytes: spellings[0]) }

    fileprivate var namesSong: Bool {
      spellings.contains { spelling in
        let path = FilePath(bytes: spelling)
        let isURL = URLSyntax.scheme(of: spelling) != nil
        return isURL || path.isAbsolute || Container.audioExtensions.contains(path.fileExtension)
      }
    }
  }

  /// A playlist's items, each of which is made when it is asked for.
  package struct Items: RandomAccessCollection {
    package let startIndex: Int = 0
    package let endIndex: Int
    fileprivate let item: (Int) -> Item

    package subscript(index: Int) -> Item { item(index) }
  }

  /// VLC's way to name a part of a file in an M3U, before its seconds.
  static let startMark: String = "#EXTVLCOPT:start-time="

  /// The playlists that a scan takes in.
  package static let scannedExtensions: Set<String> = ["m3u", "m3u8", "pls", "xspf", "wpl"]

  private static let extensions: Set<String> = scannedExtensions.union(["pl"])

  /// Whether something is named as a playlist is.
  package static func hasPlaylistExtension(_ location: Location) -> Bool {
    extensions.contains(location.fileExtension)
  }

  package static func items(at path: FilePath) throws -> Items {
    let items = try parse(FileSystem.contents(of: path, limit: Limits.playlistBytes))
    // Any text at all can be read as a plain list of paths.
    let isPlausible = items.isEmpty || items.contains(where: \.namesSong)
    guard isPlausible || hasPlaylistExtension(.file(path)) else {
      throw Failure("It is not a playlist: none of its lines names a song", kind: .unsupported)
    }
    return items
  }

  package static func parse(_ bytes: [UInt8]) throws -> Items {
    let text = Array(TextDecoding.decode(bytes).utf8)
    if let items = try XMLPlaylist.items(in: text) {
      return Items(endIndex: items.count) { items[$0] }
    }
    let decoded = try PlaylistText(text)
    let undecoded = TextDecoding.isInCodePage(bytes) ? try PlaylistText(bytes) : nil
    return Items(endIndex: decoded.count) { index in
      var item = decoded[index]
      guard let undecoded, undecoded.count == decoded.count else { return item }
      // The names on disk may be those very bytes, or what Windows in the West means by them.
      let own = undecoded[index].spellings
      let western = own.map { Array(Charset.western.decode($0).utf8) }
      item.spellings = (item.spellings + own + western).uniqued()
      return item
    }
  }

  static func requireRoom(for entry: ArraySlice<UInt8>, after count: Int) throws {
    guard count < Limits.playlistEntries else {
      let limit = Wording.count(Limits.playlistEntries, "entry")
      throw Failure("It has more than the limit of \(limit)", kind: .unsupported)
    }
    guard entry.count <= Limits.playlistEntryBytes else {
      let limit = Wording.count(Limits.playlistEntryBytes, "byte")
      let message = "Its entry \(Wording.number(count + 1)) is longer than the limit of \(limit)"
      throw Failure(message, kind: .unsupported)
    }
  }
}
