import SegueCore

/// The tags of an MP4 file, which lie in `moov/udta/meta/ilst`.
struct MP4File {
  private static let path: [String] = ["moov", "udta", "meta", "ilst"]

  private let source: any ByteSource
  private let whole: Range<Int>

  init(_ source: any ByteSource, from start: Int) {
    self.source = source
    whole = start..<max(start, source.length ?? 0)
  }

  func sites() throws -> [TagSite] {
    // As much of the path as the file has.
    var boxes: [MP4Box] = []
    var neighbours: [TagSite] = []
    for type in Self.path {
      let children = try boxes.last.map(children) ?? MP4Box.children(in: source, range: whole)
      let found = children.first { $0.type == type }
      // Chapters, and other programs' own tags.
      for other in children where boxes.count > 1 && other.range != found?.range {
        neighbours.append(
          try .opaque("\(other.type.withoutControls) box", at: other.range, in: source))
      }
      guard let found else { break }
      boxes.append(found)
    }
    return [try itemList(under: boxes)] + neighbours
  }

  private func itemList(under boxes: [MP4Box]) throws -> TagSite {
    guard let innermost = boxes.last else { throw Failure.damaged("container") }
    let missing = Self.path.dropFirst(boxes.count)
    let end = missing.isEmpty ? innermost.body.upperBound : try endOfChildren(of: innermost)
    let range = (missing.isEmpty ? innermost.body.lowerBound : end)..<end
    let tag = try MP4ItemList(source.tagBytes(in: range, of: "MP4 item list"))
    return TagSite(tag: tag, isMain: true) { items in
      let bytes = missing.reversed().reduce(items) { body, type in Self.newBox(type, around: body) }
      let numbers = try boxes.compactMap(size) + offsets(pointingPast: end)
      return ByteChange.replacing(range, with: bytes, countedBy: numbers)
    }
  }

  private static func newBox(_ type: String, around body: [UInt8]) -> [UInt8] {
    guard type == "meta" else { return MP4Box.bytes(type, body) }
    let handler = MP4Box.bytes("hdlr", .zeros(8) + "mdirappl".latin1Bytes + .zeros(9))
    return MP4Box.bytes(type, .zeros(4) + handler + body)
  }

  private func children(of box: MP4Box) throws -> [MP4Box] {
    try MP4Box.children(in: source, range: contents(of: box))
  }

  /// A `udta` box may have a terminator after that.
  private func endOfChildren(of box: MP4Box) throws -> Int {
    try children(of: box).last?.range.upperBound ?? contents(of: box).lowerBound
  }

  /// A `meta` box starts with a version and flags, except in QuickTime's files.
  private func contents(of box: MP4Box) throws -> Range<Int> {
    guard box.type == "meta", try !source.bytes(8, at: box.body.lowerBound).has("hdlr", at: 4)
    else { return box.body }
    return box.body.dropFirst(4)
  }

  /// Nil for a box that states no size, because it runs to the end of the file.
  private func size(of box: MP4Box) throws -> StoredNumber? {
    let short = StoredNumber(offset: box.start, width: 4, isBigEndian: true)
    switch try short.value(in: source) {
    case 0: return nil
    case 1: return StoredNumber(offset: box.start + 8, width: 8, isBigEndian: true)
    default: return short
    }
  }

  /// The places where the file says at which offset some sound lies, for the sound that a change before it moves.
  private func offsets(pointingPast end: Int) throws -> [StoredNumber] {
    let tables = [
      "moov/trak/mdia/minf/stbl/stco", "moov/trak/mdia/minf/stbl/co64", "moof/traf/tfhd",
      "mfra/tfra",
    ]
    let top = try MP4Box.children(in: source, range: whole)
    return try tables.flatMap { path in
      let types = path.split(separator: "/")
      let boxes = try types.dropFirst().reduce(top.filter { $0.type == types[0] }) {
        parents, type in
        try parents.flatMap(children).filter { $0.type == type }
      }
      return try boxes.flatMap(offsets).filter { try $0.value(in: source) >= end }
    }
  }

  private func offsets(in table: MP4Box) throws -> [StoredNumber] {
    let head = try source.bytes(16, at: table.body.lowerBound)
    func column(from first: Int, count: Int, width: Int, rowSize: Int) throws -> [StoredNumber] {
      let rowsEnd = table.body.lowerBound + first + (count - 1) * rowSize + width
      guard count == 0 || rowsEnd <= min(table.body.upperBound, whole.upperBound) else {
        throw Failure.damaged("\(table.type) box")
      }
      return (0..<count).map {
        StoredNumber(
          offset: table.body.lowerBound + first + $0 * rowSize, width: width, isBigEndian: true)
      }
    }
    switch table.type {
    case "tfhd":
      let hasBaseOffset = head.part(0, 4).bigEndian & 1 == 1
      return try column(from: 8, count: hasBaseOffset ? 1 : 0, width: 8, rowSize: 8)
    case "tfra":
      // A row has a time, an offset, and three numbers whose widths are coded in two bits each.
      let width = head.first == 1 ? 8 : 4
      let widthCodes = head.part(8, 4).bigEndian
      let numbersSize = [0, 2, 4].reduce(0) { $0 + (widthCodes >> $1 & 3) + 1 }
      return try column(
        from: 16 + width, count: head.part(12, 4).bigEndian, width: width,
        rowSize: 2 * width + numbersSize)
    default:
      let width = table.type == "co64" ? 8 : 4
      return try column(from: 8, count: head.part(4, 4).bigEndian, width: width, rowSize: width)
    }
  }
}
