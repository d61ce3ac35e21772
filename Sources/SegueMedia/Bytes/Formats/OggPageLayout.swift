import SegueCore

/// Where the parts of an Ogg page lie, as far as some bytes tell that may not hold all of it.
struct OggPageLayout {
  /// No page is larger.
  static let largestSize: Int = 1 << 16
  /// The header's last byte counts the segments, whose sizes follow it.
  private static let headerSize: Int = 27

  /// Offsets in the header.
  private enum Header {
    static let flags: Int = 5
    static let granule: Int = 6
    static let serial: Int = 14
  }

  let bodyStart: Int
  let end: Int
  let startsStream: Bool
  /// How much sound there has been by the page's end.
  let granule: Int
  /// Tells its stream from the others.
  let serial: Int

  /// Whether a packet of sound ends on it, which is not so of the pages that hold tags.
  var endsSound: Bool { granule > 0 }

  init(in bytes: [UInt8], at start: Int) {
    let tableStart = start + Self.headerSize
    let segmentCount = Int(bytes[safe: tableStart - 1] ?? 0)
    let segmentSizes = bytes.part(tableStart, segmentCount)
    bodyStart = tableStart + segmentCount
    end = bodyStart + segmentSizes.reduce(0) { $0 + Int($1) }
    startsStream = bytes.part(start + Header.flags, 1).littleEndian.hasBit(1)
    granule = bytes.part(start + Header.granule, 8).littleEndian
    serial = bytes.part(start + Header.serial, 4).littleEndian
  }

  /// The last page that starts in some bytes.
  static func last(in bytes: [UInt8]) -> OggPageLayout? {
    bytes.indices.last { startsPage(bytes, at: $0) }.map { OggPageLayout(in: bytes, at: $0) }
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
