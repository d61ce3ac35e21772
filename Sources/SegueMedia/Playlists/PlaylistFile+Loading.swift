import SegueCore
import SegueSystem

extension PlaylistFile {
  /// Whether something is named as a playlist is.
  package static func hasPlaylistExtension(_ location: Location) -> Bool {
    extensions.contains(location.fileExtension)
  }

  /// Reads a playlist from a file or the web. A `PathMatcher` tells what its items mean.
  package static func items(at location: Location) throws -> [Item] {
    switch location {
    case .web(let address):
      return try parse(HTTPClient().contents(of: address, limit: Limits.playlistBytes))
    case .file(let path):
      let items = try parse(FileSystem.contents(of: path, limit: Limits.playlistBytes))
      // Any text at all can be read as a plain list of paths.
      let isPlausible = items.isEmpty || items.contains(where: \.namesSong)
      guard isPlausible || hasPlaylistExtension(location) else {
        throw Failure("It is not a playlist: none of its lines names a song", kind: .unsupported)
      }
      return items
    }
  }
}
