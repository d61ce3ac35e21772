import SegueCore

/// The `NAME=value` fields of FLAC and of every codec in Ogg.
struct VorbisComment: StoredTag {
  let format: String = "Vorbis comment"
  var entries: [TagEntry] = []
  private var vendor: [UInt8] = []
  /// Vorbis ends it with a framing bit, and Opus allows padding or private data.
  private var ending: [UInt8] = []

  init() {}

  init(_ bytes: [UInt8]) throws {
    var comment = TagBytes(bytes, of: format)
    let vendorSize = try comment.littleEndian(4)
    vendor = Array(try comment.take(vendorSize))
    let count = try comment.littleEndian(4)
    entries = try comment.entries(count: count) { field in
      let size = try field.littleEndian(4)
      let text = try field.take(size)
      guard let equals = text.firstIndex(of: UInt8(ascii: "=")) else { return ("", nil) }
      let name = String(latin1: text[..<equals])
      return (name, RawTags.Key(named: name))
    }
    ending = Array(comment.rest)
  }

  func usualName(of key: RawTags.Key) -> String? { key.rawValue.uppercased() }

  func encode(_ values: [String], named name: String) -> [[UInt8]] {
    values.map { Self.counted(name.latin1Bytes + "=\($0)".utf8) }
  }

  func rendered() -> [UInt8] {
    Self.counted(vendor) + entries.count.littleEndianBytes(4) + entryBytes + ending
  }

  private static func counted(_ bytes: [UInt8]) -> [UInt8] {
    bytes.count.littleEndianBytes(4) + bytes
  }
}
