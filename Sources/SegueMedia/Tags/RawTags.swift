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
    let limit = Self.longestText(of: key)
    let kept = text.utf8.count > limit ? String(text.unicodeScalars.prefix(limit)) : text
    values.append(Value(key: key, text: kept, claimsLatin1: claimsLatin1, layer: layer))
  }

  /// Adds a value if Segue knows its name.
  mutating func add(_ text: String, named name: String, claimsLatin1: Bool = false) {
    guard let key = TagKey(named: name) else { return }
    add(key, key.comparableText(text, named: name), claimsLatin1: claimsLatin1)
  }

  /// Adds what a less trusted tag says.
  mutating func append(_ other: RawTags) {
    let firstLayer = (values.last?.layer ?? 0) + 1
    for value in other.values {
      add(value.key, value.text, claimsLatin1: value.claimsLatin1, layer: firstLayer + value.layer)
    }
  }

  private static func longestText(of key: TagKey) -> Int {
    guard case .extra(let extra) = key else { return longestText }
    if extra == .lyrics { return Limits.lyricsBytes }
    return extra == .cueSheet ? Limits.cueSheetBytes : longestText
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

extension TagKey {
  /// A value that no longer depends on its tag's name: a rating in stars, and all else as it is.
  func comparableText(_ text: String, named name: String) -> String {
    guard editedBy == .rating else { return text }
    return RatingScale(ofTagNamed: name).stars(in: text)?.text ?? ""
  }
}
