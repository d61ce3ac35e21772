import SegueCore

/// One frame, comment or item of a tag, as the file stores it.
struct TagEntry: Equatable, Sendable {
  /// The tag's own name for it. A field may be stated under several.
  let name: String
  /// The field whose edit replaces it. Nil for all else.
  let field: Field?
  let bytes: [UInt8]

  func states(anyOf fields: Set<Field>) -> Bool {
    field.map(fields.contains) ?? false
  }
}

/// Some of a tag's entries, each under its index among all of them.
typealias EntriesByPosition = [Int: TagEntry]

/// A tag as a list of entries that are passed on unread, so that an edit cannot harm those it was
/// not meant for.
protocol StoredTag {
  /// As messages call it. The entries of one format are valid in any other tag of that format.
  var format: String { get }
  var entries: [TagEntry] { get set }

  /// The name under which other programs look for a field. Nil if an edit is never to add it here.
  func usualName(of field: Field) -> String?
  /// The bytes of each entry that it takes to state a field's values, of which there is at least
  /// one, under a name. None if that name cannot hold them.
  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]]
  /// Starts a new tag off with what the file's other tags say.
  mutating func takeOver(_ others: [TaggedFile.Property])
  func rendered() throws -> [UInt8]
}

extension StoredTag {
  var entryBytes: [UInt8] { entries.flatMap(\.bytes) }

  /// Restates a field under each name that it has, where that name first was. With `adding`, under
  /// its usual name too.
  mutating func set(_ field: Field, to values: [String], adding: Bool) {
    var statedNames: Set<String> = []
    var result: [TagEntry] = []
    func state(as name: String) {
      let isNew = statedNames.insert(name.lowercased()).inserted
      let texts = field.texts(of: values, inTagNamed: name)
      guard isNew, !texts.isEmpty else { return }
      for bytes in encode(texts, of: field, named: name) {
        result.append(TagEntry(name: name, field: field, bytes: bytes))
      }
    }
    for entry in entries {
      if entry.field == field {
        state(as: entry.name)
      } else {
        result.append(entry)
      }
    }
    if adding, !values.isEmpty, let name = usualName(of: field) { state(as: name) }
    entries = result
  }

  mutating func takeOver(_ others: [TaggedFile.Property]) {
    let repaired = TagRepair.repaired(RawTags(others))
    for field in Field.editable {
      set(field, to: repaired.texts(editedBy: field), adding: true)
    }
  }

  func entries(of fields: Set<Field>) -> EntriesByPosition {
    var chosen: EntriesByPosition = [:]
    for (position, entry) in entries.enumerated() where entry.states(anyOf: fields) {
      chosen[position] = entry
    }
    return chosen
  }

  func entries(except fields: Set<Field>) -> [TagEntry] {
    entries.filter { !$0.states(anyOf: fields) }
  }

  /// Puts back what `entries(of:)` once gave.
  mutating func restore(_ earlier: EntriesByPosition, of fields: Set<Field>) {
    entries = entries(except: fields)
    for (position, entry) in earlier.sorted(by: { $0.key < $1.key }) {
      entries.insert(entry, at: position.clamped(to: 0...entries.count))
    }
  }
}

/// A picture, a cue sheet or any other part of a file that is never edited, and only compared.
struct OpaqueTag: StoredTag {
  let format: String
  var entries: [TagEntry]

  init(_ format: String, bytes: [UInt8]) {
    self.format = format
    entries = [TagEntry(name: format, field: nil, bytes: bytes)]
  }

  func usualName(of field: Field) -> String? { nil }
  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]] { [] }
  func rendered() -> [UInt8] { entryBytes }
}

extension Field {
  /// A rating is written on the scale that goes with the tag's name.
  fileprivate func texts(of values: [String], inTagNamed name: String) -> [String] {
    guard kind == .stars else { return values }
    let scale = RatingScale(ofTagNamed: name)
    if let stars = values.first.flatMap({ Stars($0) }) { return [scale.text(of: stars)] }
    // A popularimeter also counts plays, and so stays.
    return scale == .byte ? ["0"] : []
  }
}

extension [String] {
  /// Several values, for a tag that holds only one.
  var asOneValue: String { joined(separator: "; ") }
}
