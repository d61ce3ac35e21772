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
  private static let freeFormOwner: String = "com.apple.iTunes"
  /// What the boxes with the owner and the name of a free-form item start with.
  private static let boxPreamble: [UInt8] = .zeros(MP4Box.preambleSize)

  let format: String = "MP4 item list"
  var entries: [TagEntry] = []
  /// What follows the last item.
  private var remains: [UInt8] = []

  init(_ bytes: [UInt8]) throws {
    var end = 0
    let source = MemorySource(bytes)
    for item in try MP4Box.children(in: source, range: bytes.indices) {
      guard item.range.upperBound <= bytes.count else { throw Failure.damaged(format) }
      let name = try Self.name(of: item, in: source)
      let field = TagKey(item: name)?.editedBy
      entries.append(TagEntry(name: name, field: field, bytes: Array(bytes[item.range])))
      end = item.range.upperBound
    }
    remains = Array(bytes[end...])
  }

  func usualName(of field: Field) -> String? { field.keys.mp4 }

  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]] {
    guard name != Self.numberedGenre else { return [] }
    if let ownName = name.cut(at: ":")?.after { return [Self.freeFormItem(ownName, values)] }
    let body: [UInt8]
    if field.notation == .position {
      body = Self.position(values[0], isPadded: name == Self.paddedPosition)
    } else if field.kind == .flag {
      body = Self.data(values == [Field.flagValue] ? [1] : [0], type: .integer)
    } else if field == .movementNumber {
      body = Self.data((Int(values[0]) ?? 0).bigEndianBytes(2), type: .integer)
    } else {
      body = values.flatMap { Self.data(Array($0.utf8), type: .text) }
    }
    return [MP4Box.bytes(name, body)]
  }

  func rendered() -> [UInt8] { entryBytes + remains }

  /// As `TagKeys.mp4` has it.
  private static func name(of item: MP4Box, in source: MemorySource) throws -> String {
    guard item.type == MP4Box.freeFormType else { return item.type }
    guard let box = try MP4Box.body(at: "name", in: source, range: item.body) else {
      return item.type
    }
    let bytes = try source.bytes(box.count, at: box.lowerBound).dropFirst(boxPreamble.count)
    return "\(item.type):\(String(decoding: bytes, as: UTF8.self))"
  }

  private static func freeFormItem(_ name: String, _ values: [String]) -> [UInt8] {
    var body = MP4Box.bytes("mean", boxPreamble + freeFormOwner.utf8)
    body += MP4Box.bytes("name", boxPreamble + name.utf8)
    body += values.flatMap { data(Array($0.utf8), type: .text) }
    return MP4Box.bytes(MP4Box.freeFormType, body)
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
