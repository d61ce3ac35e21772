import SegueCore

/// Where the 128 bytes at the end of old MP3s keep what. The format has room for no other field.
enum ID3v1Layout {
  struct Slot {
    enum Content {
      case text
      /// A byte. Unless a zero comes before it, it is the last of a longer comment.
      case track
      /// A byte: a number in the list of genres.
      case genre
    }

    let field: Field
    let range: Range<Int>
    let content: Content

    var name: String { field.name }

    /// What it says in a whole tag, or nil if nothing.
    func text(in tag: [UInt8]) -> String? {
      let first = tag[range.lowerBound]
      switch content {
      case .text:
        var bytes = tag[range].prefix { $0 != 0 }
        while bytes.last == UInt8(ascii: " ") { bytes.removeLast() }
        return bytes.isEmpty ? nil : String(latin1: bytes)
      case .track:
        return first != 0 && tag[range.lowerBound - 1] == 0 ? String(first) : nil
      case .genre:
        return first == noGenre ? nil : String(first)
      }
    }
  }

  static let size: Int = 128
  /// The size of a title, artist or album. Longer ones were cut, maybe within a character.
  static let textSize: Int = 30
  static let noGenre: UInt8 = 255

  static let slots: [Slot] = [
    Slot(field: .title, range: 3..<33, content: .text),
    Slot(field: .artist, range: 33..<63, content: .text),
    Slot(field: .album, range: 63..<93, content: .text),
    Slot(field: .year, range: 93..<97, content: .text),
    Slot(field: .comment, range: 97..<126, content: .text),
    Slot(field: .track, range: 126..<127, content: .track),
    Slot(field: .genre, range: 127..<128, content: .genre),
  ]
}
