import SegueCore

/// The body of an MP4 file's `ilst` box. An item is a box with a `data` box for each value.
struct MP4ItemList: StoredTag {
  private enum DataType: Int {
    /// The item's name says how to read it.
    case implicit = 0
    case text = 1
    case integer = 21
  }

  /// A genre by its number in ID3v1's list. It gives way to one in words.
  private static let numberedGenre: String = "gnre"
  /// iTunes ends this position, but not the disc's, with two more zeros.
  private static let paddedPosition: String = "trkn"

  let format: String = "MP4 item list"
  var entries: [TagEntry] = []
  /// What follows the last item.
  private var remains: [UInt8] = []

  init(_ bytes: [UInt8]) throws {
    var end = 0
    for item in try MP4Box.children(in: MemorySource(bytes), range: bytes.indices) {
      guard item.range.upperBound <= bytes.count else { throw Failure.damaged(format) }
      let field = Self.field(named: item.type)
      entries.append(TagEntry(name: item.type, field: field, bytes: Array(bytes[item.range])))
      end = item.range.upperBound
    }
    remains = Array(bytes[end...])
  }

  func usualName(of field: Field) -> String? { field.keys.mp4 }

  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]] {
    guard name != Self.numberedGenre else { return [] }
    let body: [UInt8]
    if field.notation == .position {
      body = Self.position(values[0], isPadded: name == Self.paddedPosition)
    } else if field.kind == .flag {
      body = Self.data(values == [Field.flagValue] ? [1] : [0], type: .integer)
    } else {
      body = values.flatMap { Self.data(Array($0.utf8), type: .text) }
    }
    return [MP4Box.bytes(name, body)]
  }

  func rendered() -> [UInt8] { entryBytes + remains }

  private static func field(named name: String) -> Field? {
    name == numberedGenre ? .genre : Field.all.first { $0.keys.mp4 == name }
  }

  /// "3/12" is a zero, the number and the total, each in two bytes.
  private static func position(_ text: String, isPadded: Bool) -> [UInt8] {
    let stated = text.split(separator: "/").map { Int(UInt16($0) ?? 0) }
    let number = stated.first ?? 0
    let total = stated[safe: 1] ?? 0
    let words = isPadded ? [0, number, total, 0] : [0, number, total]
    return data(words.flatMap { $0.bigEndianBytes(2) }, type: .implicit)
  }

  private static func data(_ value: [UInt8], type: DataType) -> [UInt8] {
    let locale = [UInt8].zeros(4)
    return MP4Box.bytes("data", type.rawValue.bigEndianBytes(4) + locale + value)
  }
}

extension MP4Box {
  /// A box: a size that counts itself, the type and the body.
  static func bytes(_ type: String, _ body: [UInt8]) -> [UInt8] {
    let sizeWidth = 4
    let content = type.latin1Bytes + body
    return (sizeWidth + content.count).bigEndianBytes(sizeWidth) + content
  }
}
