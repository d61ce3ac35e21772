import SegueCore

/// The tag of Monkey's Audio, WavPack and Musepack, which some MP3s have too. An item is the size
/// of its value, its flags, its name ended by a zero, and its value.
struct APETag: StoredTag {
  private static let numberSize: Int = 4
  /// The flags that give an item's type. They are clear for text.
  private static let typeFlags: Int = 0b110

  let format: String = "APE tag"
  var entries: [TagEntry] = []
  private var footer: APEFooter = APEFooter()
  /// What follows the last item.
  private var remains: [UInt8] = []

  init() {}

  init(_ bytes: [UInt8]) throws {
    guard bytes.count >= APEFooter.size, let found = APEFooter(bytes.suffix(APEFooter.size)) else {
      throw Failure.damaged(format)
    }
    footer = found
    // A header that is promised and missing would make the last of the sound part of the tag.
    guard footer.headerSize == 0 || APEFooter(bytes[...]) != nil else {
      throw Failure.damaged(format)
    }
    let body = bytes.dropFirst(footer.headerSize).dropLast(APEFooter.size)
    var items = TagBytes(Array(body), of: format)
    entries = try items.takeEntries(count: footer.itemCount) { item in
      let valueSize = try item.takeLittleEndian(Self.numberSize)
      let isText = try item.takeLittleEndian(Self.numberSize) & Self.typeFlags == 0
      let nameBytes = item.rest.prefix { $0 != 0 }
      try item.skip(nameBytes.count + 1 + valueSize)
      let name = String(latin1: nameBytes)
      return (name: name, field: isText ? TagKey(named: name)?.editedBy : nil)
    }
    remains = Array(items.rest)
  }

  func usualName(of field: Field) -> String? { field.keys.ape }

  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]] {
    let value = Array(values.joined(separator: "\0").utf8)
    let textFlags = [UInt8].zeros(Self.numberSize)
    var item = value.count.littleEndianBytes(Self.numberSize) + textFlags
    item += name.latin1Bytes + [0]
    item += value
    return [item]
  }

  func rendered() -> [UInt8] {
    let items = entryBytes + remains
    var footer = footer
    footer.statedSize = items.count + APEFooter.size
    footer.itemCount = entries.count
    return footer.headerBytes + items + footer.bytes
  }
}
