import SegueCore

/// Where the parts of an Ogg page lie, as far as some bytes tell that may not hold all of it.
struct OggPageLayout {
  /// No page is larger.
  static let largestSize: Int = 1 << 16
  /// The header's last byte counts the segments, whose sizes follow it.
  private static let headerSize: Int = 27

  let bodyStart: Int
  let end: Int

  init(in bytes: [UInt8], at start: Int) {
    let tableStart = start + Self.headerSize
    let segmentCount = Int(bytes[safe: tableStart - 1] ?? 0)
    let segmentSizes = bytes.part(tableStart, segmentCount)
    bodyStart = tableStart + segmentCount
    end = bodyStart + segmentSizes.reduce(0) { $0 + Int($1) }
  }

  /// The last page that starts in some bytes.
  static func last(in bytes: [UInt8]) -> OggPageLayout? {
    let start = bytes.indices.last { index in
      bytes[index] == UInt8(ascii: "O") && bytes.has("OggS\0", at: index)
    }
    return start.map { OggPageLayout(in: bytes, at: $0) }
  }
}
