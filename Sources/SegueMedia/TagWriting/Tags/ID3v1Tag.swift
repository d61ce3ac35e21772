import SegueCore

/// The 128 bytes at the end of old MP3s. A slot that cannot hold its new value is emptied, or the
/// old one would show.
struct ID3v1Tag: StoredTag {
  private static let blank: [UInt8] = {
    let magic = Array("TAG".utf8)
    let zeros = [UInt8].zeros(ID3v1Layout.size - magic.count - 1)
    return magic + zeros + [ID3v1Layout.noGenre]
  }()

  let format: String = "ID3v1 tag"
  var entries: [TagEntry] = []

  /// `bytes` has the full size.
  init(_ bytes: [UInt8]) {
    for slot in ID3v1Layout.slots where bytes[slot.range] != Self.blank[slot.range] {
      let content = Array(bytes[slot.range])
      let statesField =
        switch slot.content {
        case .text: content.hasVisibleByte
        case .track, .genre: slot.text(in: bytes) != nil
        }
      let field = statesField ? slot.field : nil
      entries.append(TagEntry(name: slot.name, field: field, bytes: content))
    }
  }

  func usualName(of field: Field) -> String? { nil }

  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]] {
    guard let slot = ID3v1Layout.slots.first(where: { $0.field == field }) else { return [] }
    return Self.bytes(of: values.asOneValue, in: slot).map { [$0] } ?? []
  }

  func rendered() -> [UInt8] {
    var bytes = Self.blank
    for slot in ID3v1Layout.slots {
      guard let entry = entries.first(where: { $0.name == slot.name }) else { continue }
      bytes.replaceSubrange(slot.range, with: entry.bytes)
    }
    return bytes
  }

  /// Nil if the slot cannot hold the text.
  private static func bytes(of text: String, in slot: ID3v1Layout.Slot) -> [UInt8]? {
    switch slot.content {
    case .text:
      // It names no code page, so only ASCII means the same to every reader.
      guard text.isPlainASCII else { return nil }
      let cut = Array(text.utf8.prefix(slot.range.count))
      return cut + .zeros(slot.range.count - cut.count)
    case .track:
      let number = UInt8(text.prefix { $0 != "/" })
      return number.map { [$0] }
    case .genre:
      let wanted = text.lowercased()
      let number = (0..<ID3v1Layout.noGenre).first { number in
        Notations.genre(numbered: Int(number))?.lowercased() == wanted
      }
      return number.map { [$0] }
    }
  }
}
