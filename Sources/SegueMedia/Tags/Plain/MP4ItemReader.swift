import SegueCore

/// Reads the items of an MP4 file that the library keeps. An item is a box, with a `data` box for
/// each of its values.
struct MP4ItemReader {
  /// What one `data` box holds.
  private struct Value {
    let isText: Bool
    let bytes: ArraySlice<UInt8>
  }

  /// A `data` box starts with its type, and a locale.
  private static let dataType: Range<Int> = 0..<4
  private static let dataHeaderSize: Int = 8
  private static let textType: Int = 1

  private let source: any ByteSource

  /// Throws `UnusualFile` for chapters, for a field that is given twice, and for damage.
  static func read(_ source: any ByteSource, userData: Range<Int>) throws -> RawTags {
    let reader = MP4ItemReader(source: source)
    var tags = RawTags()
    var seen: [TagKey] = []
    for item in try items(in: source, userData: userData) {
      guard let (key, texts) = try reader.read(item) else { continue }
      guard !seen.contains(key) else { throw UnusualFile() }
      seen.append(key)
      for text in texts { tags.add(key, text) }
    }
    return tags
  }

  /// The items below a movie's `udta` box.
  private static func items(in source: any ByteSource, userData: Range<Int>) throws -> [MP4Box] {
    let parts = try MP4Box.filling(userData, in: source)
    guard !parts.contains(where: { $0.type == "chpl" }) else { throw UnusualFile() }
    guard let meta = parts.first(where: { $0.type == "meta" }) else { return [] }
    let lists = try MP4Box.filling(meta.body.dropFirst(MP4Box.preambleSize), in: source)
    guard let list = lists.first(where: { $0.type == "ilst" }) else { return [] }
    return try MP4Box.filling(list.body, in: source)
  }

  /// Nil for an item that is not wanted.
  private func read(_ item: MP4Box) throws -> (key: TagKey, texts: [String])? {
    guard item.type != MP4Box.freeFormType else { return try read(freeForm: item) }
    guard let key = TagKey(item: item.type) else { return nil }
    let values = try MP4Box.filling(item.body, in: source).map(value)
    guard let first = values.first else { return nil }
    if let number = Self.text(ofNumber: first.bytes, in: item.type) { return (key, [number]) }
    return (key, try texts(of: values, for: key, named: item.type))
  }

  private func read(freeForm item: MP4Box) throws -> (key: TagKey, texts: [String])? {
    let boxes = try MP4Box.filling(item.body, in: source)
    guard boxes.count > 2, boxes[0].type == "mean", boxes[1].type == "name" else {
      throw UnusualFile()
    }
    let name = try String(plainValue: body(of: boxes[1]).dropFirst(MP4Box.preambleSize))
    guard !name.utf8.contains(UInt8(ascii: ":")) else { throw UnusualFile() }
    guard let key = TagKey(named: name), key != .extra(.lyrics) else { return nil }
    return (key, try texts(of: boxes.dropFirst(2).map(value), for: key, named: name))
  }

  private func texts(of values: [Value], for key: TagKey, named name: String) throws -> [String] {
    try values.map { value in
      guard value.isText else { throw UnusualFile() }
      return key.comparableText(try String(plainValue: value.bytes), named: name)
    }
  }

  /// Nil for an item that holds text.
  private static func text(ofNumber bytes: ArraySlice<UInt8>, in item: String) -> String? {
    func word(at offset: Int) -> Int {
      Int(Int16(truncatingIfNeeded: bytes.part(offset, 2).bigEndian))
    }
    switch item {
    case "trkn", "disk":
      return word(at: 4) == 0 ? "\(word(at: 2))" : "\(word(at: 2))/\(word(at: 4))"
    case "cpil": return bytes.prefix(1).isAllZero ? "0" : "1"
    case "©mvi": return String(word(at: 0))
    // It counts ID3v1's genres from one.
    case "gnre": return Notations.genre(numbered: word(at: 0) - 1) ?? ""
    default: return nil
    }
  }

  private func value(in box: MP4Box) throws -> Value {
    guard box.type == "data", box.body.count >= Self.dataHeaderSize else { throw UnusualFile() }
    let body = try body(of: box)
    return Value(
      isText: body.number(in: Self.dataType) == Self.textType,
      bytes: body.dropFirst(Self.dataHeaderSize))
  }

  private func body(of box: MP4Box) throws -> [UInt8] {
    guard box.body.count <= Limits.cueSheetBytes else { throw UnusualFile() }
    return try source.bytes(box.body.count, at: box.body.lowerBound)
  }
}
