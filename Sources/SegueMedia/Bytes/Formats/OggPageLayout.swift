import SegueCore

/// Where the parts of an Ogg page lie, as far as some bytes tell that may not hold all of it.
struct OggPageLayout {
  /// No page is larger.
  static let largestSize: Int = 1 << 16
  /// How much of a file's end to search for pages: first what is at hand, then all it may take.
  static let tailSizes: [Int] = [ExcerptSource.endSize, largestSize]
  /// The header's last byte counts the segments, whose sizes follow it.
  private static let headerSize: Int = 27
  /// A packet goes on until a segment that is smaller. A page has at most as many segments.
  private static let fullSegment: UInt8 = 255

  /// Offsets in the header.
  private enum Header {
    static let flags: Int = 5
    static let granule: Int = 6
    static let serial: Int = 14
    static let number: Int = 18
  }

  let start: Int
  let bodyStart: Int
  let end: Int
  let startsStream: Bool
  /// Whether its first packet began on the page before.
  let continuesPacket: Bool
  /// Where its first packet ends. Nil if that goes on in the next page.
  let endOfFirstPacket: Int?
  /// How much sound there has been by the page's end.
  let granule: Int
  /// Tells its stream from the others.
  let serial: Int
  /// Counts the pages of its stream.
  let number: Int

  /// Whether a packet of sound ends on it, which is not so of the pages that hold tags.
  var endsSound: Bool { granule > 0 }

  /// The page at an index in some bytes. Its offsets count from `base` bytes before those.
  init(in bytes: [UInt8], at index: Int, base: Int = 0) {
    let tableStart = index + Self.headerSize
    let segmentCount = Int(bytes[safe: tableStart - 1] ?? 0)
    let segmentSizes = bytes.part(tableStart, segmentCount)
    let bodyStart = base + tableStart + segmentCount
    func end(of segments: ArraySlice<UInt8>) -> Int { segments.reduce(bodyStart) { $0 + Int($1) } }

    start = base + index
    self.bodyStart = bodyStart
    self.end = end(of: segmentSizes)
    let lastOfPacket = segmentSizes.firstIndex { $0 < Self.fullSegment }
    endOfFirstPacket = lastOfPacket.map { end(of: segmentSizes[...$0]) }
    let flags = Int(bytes[safe: index + Header.flags] ?? 0)
    continuesPacket = flags.hasBit(0)
    startsStream = flags.hasBit(1)
    granule = bytes.part(index + Header.granule, 8).littleEndian
    serial = bytes.part(index + Header.serial, 4).littleEndian
    number = bytes.part(index + Header.number, 4).littleEndian
  }

  /// Nil if no page starts at the offset.
  init?(in source: any ByteSource, at offset: Int) throws {
    let bytes = try source.bytes(Self.headerSize + Int(Self.fullSegment), at: offset)
    guard !bytes.isEmpty, Self.startsPage(bytes, at: 0) else { return nil }
    self.init(in: bytes, at: 0, base: offset)
  }

  /// The last page that starts in a range.
  static func last(in source: any ByteSource, _ extent: Range<Int>) throws -> OggPageLayout? {
    for size in tailSizes {
      let tail = try source.lastBytes(size, of: extent)
      guard let index = tail.indices.last(where: { startsPage(tail, at: $0) }) else { continue }
      return OggPageLayout(in: tail, at: index, base: extent.upperBound - tail.count)
    }
    return nil
  }

  /// The pages that start in some bytes.
  static func all(in bytes: [UInt8]) -> [OggPageLayout] {
    var pages: [OggPageLayout] = []
    var rest = bytes.indices
    while let start = rest.first(where: { startsPage(bytes, at: $0) }) {
      let page = OggPageLayout(in: bytes, at: start)
      pages.append(page)
      rest = min(page.end, bytes.count)..<bytes.count
    }
    return pages
  }

  private static func startsPage(_ bytes: [UInt8], at index: Int) -> Bool {
    bytes[index] == UInt8(ascii: "O") && bytes.has("OggS\0", at: index)
  }
}
