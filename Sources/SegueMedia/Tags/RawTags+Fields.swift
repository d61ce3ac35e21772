import SegueCore

extension RawTags {
  /// The fields, understood. What a file leaves unsaid is taken from its path where that can be.
  func tags(of path: FilePath) -> Tags {
    var tags = statedTags
    if tags.title == nil { tags.guess(path.titleFromName, for: .title) }
    if let disc = DiscName(ofFolder: path.parent) {
      // Rippers that know of no other discs call each the first.
      if tags.disc == 1, disc.number > 1 { tags.disc = nil }
      tags.guess(String(disc.number), for: .disc)
    }
    if tags.disc == nil, let side = recordSide {
      tags.disc = side
      tags.track = tags.track ?? 1
    }
    return tags
  }

  /// The fields, understood, and no more than they say.
  var statedTags: Tags {
    var tags = Tags()
    // Most fields are in no file, and are passed over at once.
    for index in Set(values.compactMap(\.key.field?.index)).sorted() {
      read(Field.all[index], into: &tags)
    }
    reconcileNames(of: .artist, in: &tags)
    reconcileNames(of: .albumArtist, in: &tags)
    reconcileClassicalFields(in: &tags)
    if let disc = tags.album.flatMap(DiscName.init), let album = disc.album {
      tags.album = album
      tags.disc = max(disc.number, tags.disc ?? 0)
    }
    return tags
  }

  /// A list of names stands in for the field, and is dropped if it adds nothing or is stale: other
  /// taggers change the one and leave the other.
  private func reconcileNames(of field: Field, in tags: inout Tags) {
    guard let namesField = field.namesField, tags.value(of: namesField) != nil else { return }
    let names = tags.values(of: namesField)
    if tags.value(of: field) == nil { tags.set(names, for: field) }
    let shown = FoldedText(tags[field]).key
    let isStale = !names.contains { shown.contains(FoldedText($0).key) }
    if isStale || names == tags.values(of: field) { tags.set(nil, for: namesField) }
  }

  private func reconcileClassicalFields(in tags: inout Tags) {
    // MOVEMENT is the number to some taggers, and the name to others.
    if tags.value(of: .movement) == nil, let text = firstText(of: .synonym(of: .movementNumber)) {
      if text.contains(where: \.isLetter) { tags.set(text.tidied, for: .movement) }
    }
    guard tags.work != nil, firstText(of: .field(.work)) == nil else { return }
    // It comes from the grouping, which in other music is a mood or a series.
    let isClassical = [Field.composer, .movement, .movementNumber].contains {
      tags.value(of: $0) != nil
    }
    if !isClassical { tags.set(nil, for: .work) }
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
      let spellings = field.notation == .genre ? Notations.genreReferences(in: tidied) : [tidied]
      found += spellings.compactMap(field.value(writtenAs:))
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
