import SegueCore

/// Reads XSPF, and the WPL of Windows Media Player.
enum XMLPlaylist {
  /// How much of the start tells which kind of document it is.
  private static let sniffedSize: Int = 1000

  /// Nil for text that is neither. It is in UTF-8.
  static func items(in text: [UInt8]) throws -> [PlaylistFile.Item]? {
    let document = text.drop { $0 <= UInt8(ascii: " ") }
    let start = document.prefix(sniffedSize).map(\.asciiLowercased)
    let isPlaylist = start.contains("<playlist".utf8) || start.contains("<smil".utf8)
    guard document.has("<"), isPlaylist else { return nil }

    var items: [PlaylistFile.Item] = []
    var track = PlaylistFile.Item(spellings: [])
    try XMLReader.read(Array(document)) { element in
      switch (element.parent, element.name) {
      case ("track", "location"): track.spellings += spellings(ofURI: element.text.trimmed)
      case ("track", "title"): track.title = element.text.tidied
      case (_, "track"), (_, "media"):
        if let path = element.attributes["src"]?.nonEmpty { track.spellings = [Array(path.utf8)] }
        let finished = exchange(&track, with: PlaylistFile.Item(spellings: []))
        guard let spelling = finished.spellings.first else { return }
        try PlaylistFile.requireRoom(for: spelling[...], after: items.count)
        items.append(finished)
      default: break
      }
    }
    return items
  }

  /// A relative one has its spaces escaped too.
  private static func spellings(ofURI text: String) -> [[UInt8]] {
    let bytes = Array(text.utf8)
    guard !bytes.isEmpty else { return [] }
    return URLSyntax.scheme(of: bytes) == nil ? [URLSyntax.percentDecoded(bytes), bytes] : [bytes]
  }
}
