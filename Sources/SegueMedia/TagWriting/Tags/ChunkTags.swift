import SegueCore

/// The body of a WAV file's `LIST` chunk of the kind `INFO`. It names no encoding, and today's programs write UTF-8.
struct RIFFInfo: StoredTag {
  private static let keys: [String: RawTags.Key] = [
    "INAM": .title, "IART": .artist, "IPRD": .album, "ICRD": .date, "IGNR": .genre,
    "IPRT": .tracknumber,
    "ITRK": .tracknumber,
  ]

  let format: String = "INFO list"
  var entries: [TagEntry] = []
  private let remains: [UInt8]

  init(_ bytes: [UInt8]) throws {
    var end = 4
    for chunk in try Chunk.all(in: MemorySource(bytes), from: end, isBigEndian: false) {
      guard chunk.body.upperBound <= bytes.count else { break }
      // The last one may lack its pad byte.
      let whole = Chunk.bytes(chunk.id, Array(bytes[chunk.body]), isBigEndian: false)
      entries.append(TagEntry(name: chunk.id, key: Self.keys[chunk.id], bytes: whole))
      end = chunk.range.upperBound
    }
    remains = Array(bytes.dropFirst(end))
  }

  func usualName(of key: RawTags.Key) -> String? { nil }

  func encode(_ values: [String], named name: String) -> [[UInt8]] {
    [Chunk.bytes(name, values.asOneValue.utf8 + [0], isBigEndian: false)]
  }

  func rendered() -> [UInt8] { "INFO".utf8 + entryBytes + remains }
}

/// The body of an AIFF file's `NAME` or `AUTH` chunk.
struct AIFFText: StoredTag {
  private static let keys: [String: RawTags.Key] = ["NAME": .title, "AUTH": .artist]

  let format: String
  var entries: [TagEntry]

  /// Nil for any other chunk.
  init?(id: String, bytes: [UInt8]) {
    guard let key = Self.keys[id] else { return nil }
    format = "\(id) chunk"
    entries = bytes.isEmpty ? [] : [TagEntry(name: id, key: key, bytes: bytes)]
  }

  func usualName(of key: RawTags.Key) -> String? { nil }
  func encode(_ values: [String], named name: String) -> [[UInt8]] {
    [Array(values.asOneValue.utf8)]
  }
  func rendered() -> [UInt8] { entryBytes }
}
