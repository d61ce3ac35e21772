import SegueCore

/// The 128 bytes at the end of old MP3s. A field that cannot hold its new value is emptied, or the old would show.
struct ID3v1Tag: StoredTag {
  static let size: Int = 128
  private static let noGenre: UInt8 = 255
  private static let fields: [(name: String, key: RawTags.Key?, range: Range<Int>)] = [
    ("title", .title, 3..<33), ("artist", .artist, 33..<63), ("album", .album, 63..<93),
    ("year", .date, 93..<97),
    ("comment", nil, 97..<126), ("track", .tracknumber, 126..<127), ("genre", .genre, 127..<128),
  ]
  private static let blank: [UInt8] = Array("TAG".utf8) + .zeros(size - 4) + [noGenre]

  let format: String = "ID3v1 tag"
  var entries: [TagEntry] = []

  /// `bytes` has the full size.
  init(_ bytes: [UInt8]) {
    for (name, key, range) in Self.fields where bytes[range] != Self.blank[range] {
      let isStated =
        switch key {
        // Otherwise the byte is the last of a longer comment.
        case .tracknumber: bytes[range.lowerBound - 1] == 0
        case .genre: true
        default: bytes[range].contains { $0 > 0x20 }
        }
      entries.append(TagEntry(name: name, key: isStated ? key : nil, bytes: Array(bytes[range])))
    }
  }

  func usualName(of key: RawTags.Key) -> String? { nil }

  func encode(_ values: [String], named name: String) -> [[UInt8]] {
    guard let field = Self.fields.first(where: { $0.name == name }) else { return [] }
    let text = values.asOneValue
    switch field.key {
    case .tracknumber:
      return UInt8(text.prefix { $0 != "/" }).map { [[$0]] } ?? []
    case .genre:
      let number = (0..<Self.noGenre).first {
        RawTags.genreName(Int($0))?.lowercased() == text.lowercased()
      }
      return number.map { [[$0]] } ?? []
    default:
      // It names no code page, so only ASCII means the same to every reader.
      let filled = Array(text.utf8) + .zeros(field.range.count)
      return text.isPlainASCII ? [Array(filled.prefix(field.range.count))] : []
    }
  }

  func rendered() -> [UInt8] {
    var bytes = Self.blank
    for (name, _, range) in Self.fields {
      if let entry = entries.first(where: { $0.name == name }) {
        bytes.replaceSubrange(range, with: entry.bytes)
      }
    }
    return bytes
  }
}
