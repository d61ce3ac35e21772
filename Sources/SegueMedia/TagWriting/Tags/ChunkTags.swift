import SegueCore

/// The body of a WAV file's `LIST` chunk of the kind `INFO`. It names no encoding, and today's
/// programs write UTF-8.
struct RIFFInfo: StoredTag {
  private static let listKind: [UInt8] = Array("INFO".utf8)

  let format: String = "INFO list"
  var entries: [TagEntry] = []
  /// What follows the last whole chunk.
  private let remains: [UInt8]

  init(_ bytes: [UInt8]) throws {
    var end = Self.listKind.count
    for chunk in try Chunk.all(in: MemorySource(bytes), from: end, isBigEndian: false) {
      guard chunk.body.upperBound <= bytes.count else { break }
      // The last one may lack its pad byte.
      let padded = Chunk.bytes(chunk.id, Array(bytes[chunk.body]), isBigEndian: false)
      let field = Field.all.first { $0.keys.riff.contains(chunk.id) }
      entries.append(TagEntry(name: chunk.id, field: field, bytes: padded))
      end = chunk.range.upperBound
    }
    remains = Array(bytes.dropFirst(end))
  }

  func usualName(of field: Field) -> String? { nil }

  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]] {
    [Chunk.bytes(name, values.asOneValue.utf8 + [0], isBigEndian: false)]
  }

  func rendered() -> [UInt8] { Self.listKind + entryBytes + remains }
}

/// The body of an AIFF chunk that is the text of one field, such as `NAME`.
struct AIFFText: StoredTag {
  let format: String
  var entries: [TagEntry]

  /// Nil for any other chunk.
  init?(id: String, bytes: [UInt8]) {
    guard let field = Field.all.first(where: { $0.keys.aiff == id }) else { return nil }
    format = "\(id) chunk"
    entries = bytes.isEmpty ? [] : [TagEntry(name: id, field: field, bytes: bytes)]
  }

  func usualName(of field: Field) -> String? { nil }

  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]] {
    [Array(values.asOneValue.utf8)]
  }

  func rendered() -> [UInt8] { entryBytes }
}
