import SegueCore

/// The tags of an MP4 file, which lie in `moov/udta/meta/ilst`.
struct MP4File {
  private static let itemListPath: [String] = ["moov", "udta", "meta", "ilst"]

  let source: any ByteSource
  let start: Int

  private var whole: Range<Int> { start..<max(start, source.length ?? 0) }

  func sites() throws -> [TagSite] {
    // As much of the path as the file has.
    var path: [MP4Box] = []
    var neighbours: [TagSite] = []
    for type in Self.itemListPath {
      let children = try children(of: path.last)
      let found = children.first { $0.type == type }
      // Chapters, and other programs' own tags.
      let isInUserData = path.contains { $0.type == "udta" }
      for other in children where isInUserData && other.range != found?.range {
        let format = "\(other.type.withoutControls) box"
        neighbours.append(try TagSite(opaque: format, at: other.range, in: source))
      }
      guard let found else { break }
      path.append(found)
    }
    return [try itemList(along: path)] + neighbours
  }

  /// The boxes that `path` lacks are made when the list is stored.
  private func itemList(along path: [MP4Box]) throws -> TagSite {
    guard let innermost = path.last else { throw Failure.damaged("container") }
    let missingTypes = Self.itemListPath.dropFirst(path.count)
    let range = missingTypes.isEmpty ? innermost.body : try gapAfterChildren(of: innermost)
    let tag = try MP4ItemList(source.tagBytes(in: range, of: "MP4 item list"))
    return TagSite(tag: tag, isMain: true) { items in
      var bytes = items
      for type in missingTypes.reversed() {
        bytes = Self.newBox(type, around: bytes)
      }
      let numbers = try path.compactMap(size) + soundOffsets(from: range.upperBound)
      return ByteChange.replacing(range, with: bytes, countedBy: numbers)
    }
  }

  private static func newBox(_ type: String, around body: [UInt8]) -> [UInt8] {
    guard type == "meta" else { return MP4Box.bytes(type, body) }
    // Byte for byte as iTunes writes it.
    let handler = MP4Box.bytes("hdlr", .zeros(8) + "mdirappl".latin1Bytes + .zeros(9))
    return MP4Box.bytes(type, .zeros(MP4Box.preambleSize) + handler + body)
  }

  /// With no parent, the boxes at the top of the file.
  private func children(of parent: MP4Box?) throws -> [MP4Box] {
    try MP4Box.children(in: source, range: parent.map(contents) ?? whole)
  }

  /// Where a new child goes. A `udta` box may have a terminator after that.
  private func gapAfterChildren(of box: MP4Box) throws -> Range<Int> {
    let end = try children(of: box).last?.range.upperBound ?? contents(of: box).lowerBound
    return end..<end
  }

  /// A `meta` box starts with a version and flags, except in QuickTime's files.
  private func contents(of box: MP4Box) throws -> Range<Int> {
    guard box.type == "meta" else { return box.body }
    let startsWithHandler = try source.bytes(8, at: box.body.lowerBound).has("hdlr", at: 4)
    return startsWithHandler ? box.body : box.body.dropFirst(MP4Box.preambleSize)
  }

  /// Nil for a box that states no size.
  private func size(of box: MP4Box) throws -> StoredNumber? {
    let runsToTheEnd = 0
    let followsTheType = 1
    let short = StoredNumber(offset: box.start, width: 4, isBigEndian: true)
    switch try short.value(in: source) {
    case runsToTheEnd: return nil
    case followsTheType: return StoredNumber(offset: box.start + 8, width: 8, isBigEndian: true)
    default: return short
    }
  }

  /// The numbers that say where sound lies, for all the sound from an offset on.
  private func soundOffsets(from offset: Int) throws -> [StoredNumber] {
    var numbers: [StoredNumber] = []
    for table in MP4OffsetTable.allCases {
      for box in try boxes(at: table.path) {
        let all = try table.offsets(in: box, of: source)
        numbers += try all.filter { try $0.value(in: source) >= offset }
      }
    }
    return numbers
  }

  private func boxes(at path: [String]) throws -> [MP4Box] {
    var boxes = try children(of: nil).filter { $0.type == path.first }
    for type in path.dropFirst() {
      boxes = try boxes.flatMap(children).filter { $0.type == type }
    }
    return boxes
  }
}
