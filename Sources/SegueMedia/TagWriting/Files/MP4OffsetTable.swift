import SegueCore

/// The boxes of an MP4 file that say at which offsets its sound lies. Tags that change size before
/// the sound move it.
enum MP4OffsetTable: CaseIterable {
  case chunks
  case wideChunks
  case fragmentHeader
  case fragmentIndex

  /// Where a table's offsets are, counted from the start of its body.
  private struct Column {
    let start: Int
    let count: Int
    let width: Int
    let rowSize: Int

    var end: Int { start + (count - 1) * rowSize + width }
  }

  /// Each table starts with its version and flags, and then with up to three more numbers, all of
  /// this width.
  private static let wordSize: Int = 4
  private static let mostHeadWords: Int = 4

  var path: [String] {
    switch self {
    case .chunks: ["moov", "trak", "mdia", "minf", "stbl", "stco"]
    case .wideChunks: ["moov", "trak", "mdia", "minf", "stbl", "co64"]
    case .fragmentHeader: ["moof", "traf", "tfhd"]
    case .fragmentIndex: ["mfra", "tfra"]
    }
  }

  func offsets(in box: MP4Box, of source: any ByteSource) throws -> [StoredNumber] {
    let bodyStart = box.body.lowerBound
    let head = try source.bytes(Self.mostHeadWords * Self.wordSize, at: bodyStart)
    let column = column(inTableStartingWith: head)
    let bodyEnd = min(box.body.upperBound, source.length ?? 0)
    guard column.count == 0 || bodyStart + column.end <= bodyEnd else {
      throw Failure.damaged("\(box.type) box")
    }
    return (0..<column.count).map { row in
      let offset = bodyStart + column.start + row * column.rowSize
      return StoredNumber(offset: offset, width: column.width, isBigEndian: true)
    }
  }

  private func column(inTableStartingWith head: [UInt8]) -> Column {
    func word(_ index: Int) -> Int { head.part(index * Self.wordSize, Self.wordSize).bigEndian }
    let narrow = Self.wordSize
    let wide = 2 * Self.wordSize
    switch self {
    case .chunks, .wideChunks:
      // A count, and then the offsets.
      let width = self == .wideChunks ? wide : narrow
      return Column(start: 2 * Self.wordSize, count: word(1), width: width, rowSize: width)
    case .fragmentHeader:
      // A track, and then an offset if the lowest flag says so.
      let count = word(0) & 1
      return Column(start: 2 * Self.wordSize, count: count, width: wide, rowSize: wide)
    case .fragmentIndex:
      // A track, three widths coded in two bits each, a count, and then rows. A row is a time, an
      // offset, and three numbers of those widths.
      let version = head.first
      let width = version == 1 ? wide : narrow
      let codedWidths = [0, 2, 4].map { shift in (word(2) >> shift & 0b11) + 1 }
      let rowSize = 2 * width + codedWidths.reduce(0, +)
      let firstOffset = 4 * Self.wordSize + width
      return Column(start: firstOffset, count: word(3), width: width, rowSize: rowSize)
    }
  }
}
