import SegueCore

extension RawTags {
  /// The fields, understood. What a file leaves unsaid is taken from its path where that can be.
  func tags(of path: FilePath) -> Tags {
    var tags = Tags()
    for field in Field.all {
      read(field, into: &tags)
    }
    if tags.title == nil {
      tags.title = path.titleFromName
    }
    if tags.disc == nil {
      tags.disc = AlbumGrouping.discNumber(ofFolder: path.parent)
    }
    if tags.disc == nil, let side = recordSide {
      tags.disc = side
      tags.track = tags.track ?? 1
    }
    return tags
  }

  /// Takes the field from the first of its keys that has a value which can be understood.
  private func read(_ field: Field, into tags: inout Tags) {
    if read(field, from: .field(field), into: &tags) { return }
    if read(field, from: .synonym(of: field), into: &tags) { return }
    _ = read(field, from: .substitute(for: field), into: &tags)
  }

  private func read(_ field: Field, from key: TagKey, into tags: inout Tags) -> Bool {
    guard let text = firstText(of: key)?.tidied else { return false }
    if field.isSeveral {
      tags.set(severalValues(of: field, under: key), for: field)
      return true
    }
    guard let value = field.value(writtenAs: text) else { return false }
    tags.set(value, for: field)
    return true
  }

  /// A file may repeat a key, or put semicolons between the values.
  private func severalValues(of field: Field, under key: TagKey) -> [String] {
    var found: [String] = []
    func add(_ text: String) {
      guard found.count < Limits.valuesPerField, let tidied = text.tidied else { return }
      if let value = field.value(writtenAs: tidied) { found.append(value) }
    }
    for text in texts(of: key) {
      if text.utf8.contains(UInt8(ascii: ";")) {
        for part in text.split(separator: ";") { add(String(part)) }
      } else {
        add(text)
      }
    }
    return found.count > 1 ? found.uniqued() : found
  }

  /// The side of a record, counted from 1, in a track number such as "B2".
  private var recordSide: Int? {
    let sides = UInt8(ascii: "a")...UInt8(ascii: "h")
    let longest = "A12".utf8.count
    guard let track = firstText(of: .field(.track))?.tidied?.utf8, track.count <= longest,
      let letter = track.first?.asciiLowercased, sides.contains(letter)
    else { return nil }
    return Int(letter - sides.lowerBound) + 1
  }
}
