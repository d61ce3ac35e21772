import SegueCore

/// The text in a file's tags as it is written there, before it is repaired and understood.
struct RawTags: Equatable, Sendable {
  struct Value: Equatable, Sendable {
    let key: TagKey
    var text: String
    /// Whether the tag claimed Latin-1, as tags in old code pages falsely do.
    let claimsLatin1: Bool
    /// Which of the file's tags it is from, counted from the most trusted.
    let layer: Int
  }

  private static let mostValues: Int = 1000
  /// It leaves room for text that repair will shorten: UTF-8 has up to four bytes to a character.
  private static let longestText: Int = Limits.tagCharacters * 4

  /// Those of the most trusted tag come first.
  var values: [Value] = []

  /// Leaves out blank text, and whatever is over the limits.
  mutating func add(_ key: TagKey, _ text: String, claimsLatin1: Bool = false, layer: Int = 0) {
    guard text.utf8.hasVisibleByte, values.count < Self.mostValues else { return }
    let limit = key == .extra(.lyrics) ? Limits.lyricsBytes : Self.longestText
    let kept = text.utf8.count > limit ? String(text.unicodeScalars.prefix(limit)) : text
    values.append(Value(key: key, text: kept, claimsLatin1: claimsLatin1, layer: layer))
  }

  func firstText(of key: TagKey) -> String? {
    for index in values.indices where values[index].key == key {
      return values[index].text
    }
    return nil
  }

  /// All that the most trusted tag with this key says under it.
  func texts(of key: TagKey) -> [String] {
    var texts: [String] = []
    var trustedLayer: Int?
    for index in values.indices where values[index].key == key {
      let value = values[index]
      if trustedLayer == nil { trustedLayer = value.layer }
      if value.layer == trustedLayer { texts.append(value.text) }
    }
    return texts
  }

  /// What an edit of the field would replace.
  func texts(editedBy field: Field) -> [String] {
    let preferred = texts(of: .field(field))
    return (preferred.isEmpty ? texts(of: .synonym(of: field)) : preferred).uniqued()
  }
}
