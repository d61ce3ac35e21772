import SegueCore

/// The `NAME=value` comments of FLAC and of every codec in Ogg.
struct VorbisComment: StoredTag {
  private static let numberSize: Int = 4

  let format: String = "Vorbis comment"
  var entries: [TagEntry] = []
  private var vendor: [UInt8] = []
  /// Vorbis ends it with a framing bit, and Opus allows padding or private data.
  private var ending: [UInt8] = []

  init() {}

  init(_ bytes: [UInt8]) throws {
    var list = TagBytes(bytes, of: format)
    vendor = Array(try list.takeSized(width: Self.numberSize))
    let count = try list.takeLittleEndian(Self.numberSize)
    entries = try list.takeEntries(count: count) { comment in
      let text = try comment.takeSized(width: Self.numberSize)
      guard let equals = text.firstIndex(of: UInt8(ascii: "=")) else {
        return (name: "", field: nil)
      }
      let name = String(latin1: text[..<equals])
      return (name: name, field: TagKey(named: name)?.editedBy)
    }
    ending = Array(list.rest)
  }

  func usualName(of field: Field) -> String? { field.keys.name }

  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]] {
    values.map { value in
      let comment = name.latin1Bytes + "=\(value)".utf8
      return comment.sized(width: Self.numberSize)
    }
  }

  func rendered() -> [UInt8] {
    let count = entries.count.littleEndianBytes(Self.numberSize)
    return vendor.sized(width: Self.numberSize) + count + entryBytes + ending
  }
}
