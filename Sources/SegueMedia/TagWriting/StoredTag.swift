import SegueCore

/// One frame, field or item of a tag, as the file stores it.
struct TagEntry: Equatable, Sendable {
  /// The tag's own name for it. A field may be stated under several.
  let name: String
  /// Nil for all that Segue does not know.
  let key: RawTags.Key?
  let bytes: [UInt8]

  init(name: String, key: RawTags.Key?, bytes: [UInt8]) {
    self.name = name
    self.key = key?.writtenAs
    self.bytes = bytes
  }
}

/// A tag as a list of entries that are passed on unread, so that an edit cannot harm those it was not meant for.
protocol StoredTag {
  /// The entries of one format are valid in any other tag of that format.
  var format: String { get }
  var entries: [TagEntry] { get set }

  /// The name under which other programs look for a field. Nil if this tag has no place for it.
  func usualName(of key: RawTags.Key) -> String?
  /// The bytes of the entries that state some values under a name. None if that name cannot hold them.
  func encode(_ values: [String], named name: String) -> [[UInt8]]
  /// Starts a new tag off with what the file's other tags say.
  mutating func takeOver(_ others: [TaggedFile.Property])
  func rendered() throws -> [UInt8]
}

extension StoredTag {
  /// Restates a field under each name that it has, and in the same place. With `adding`, under its usual name too.
  mutating func set(_ key: RawTags.Key, to values: [String], adding: Bool) {
    var stated: Set<String> = []
    var result: [TagEntry] = []
    func state(as name: String) {
      guard stated.insert(name.lowercased()).inserted, !values.isEmpty else { return }
      result += encode(values, named: name).map { TagEntry(name: name, key: key, bytes: $0) }
    }
    for entry in entries {
      if entry.key == key { state(as: entry.name) } else { result.append(entry) }
    }
    if adding, let name = usualName(of: key) { state(as: name) }
    entries = result
  }

  mutating func takeOver(_ others: [TaggedFile.Property]) {
    let repaired = TagRepair.repaired([RawTags(others)])[0]
    for key in TagField.allCases.map(\.key) {
      set(key, to: repaired.values(writtenAs: key), adding: true)
    }
  }

  /// The entries of some fields, by their position.
  func entries(of keys: Set<RawTags.Key>) -> [Int: TagEntry] {
    let chosen = entries.enumerated().filter { $0.element.key.map(keys.contains) ?? false }
    return Dictionary(uniqueKeysWithValues: chosen.map { ($0.offset, $0.element) })
  }

  func entries(except keys: Set<RawTags.Key>) -> [TagEntry] {
    entries.filter { !($0.key.map(keys.contains) ?? false) }
  }

  /// Puts back what `entries(of:)` once gave.
  mutating func restore(_ earlier: [Int: TagEntry], of keys: Set<RawTags.Key>) {
    entries = entries(except: keys)
    for (position, entry) in earlier.sorted(by: { $0.key < $1.key }) {
      entries.insert(entry, at: min(position, entries.count))
    }
  }

  var entryBytes: [UInt8] { entries.flatMap(\.bytes) }
}

/// A picture, a cue sheet or any other part of a file that is never edited, and only compared.
struct OpaqueTag: StoredTag {
  let format: String
  var entries: [TagEntry]

  init(_ format: String, bytes: [UInt8]) {
    self.format = format
    entries = [TagEntry(name: format, key: nil, bytes: bytes)]
  }

  func usualName(of key: RawTags.Key) -> String? { nil }
  func encode(_ values: [String], named name: String) -> [[UInt8]] { [] }
  func rendered() -> [UInt8] { entryBytes }
}

extension RawTags.Key {
  /// A year is a date under another name.
  var writtenAs: RawTags.Key { self == .year ? .date : self }
}

extension RawTags {
  func values(writtenAs key: Key) -> [String] {
    let own = values(key)
    return (own.isEmpty && key == .date ? values(.year) : own).uniqued()
  }
}

extension [String] {
  /// Several values, for a tag that holds only one.
  var asOneValue: String { joined(separator: "; ") }
}
