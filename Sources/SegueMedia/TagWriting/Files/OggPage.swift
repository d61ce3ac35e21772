import SegueCore

/// One page of an Ogg file: a header, the size of each segment, and the segments. Packets are cut
/// into segments of 255 bytes, and a shorter segment ends its packet.
struct OggPage {
  typealias Segment = ArraySlice<UInt8>

  struct Flags: OptionSet {
    static let continuesPacket: Flags = Flags(rawValue: 1)
    static let endsStream: Flags = Flags(rawValue: 4)

    let rawValue: UInt8
  }

  /// Offsets in the header, which starts with "OggS" and a zero.
  enum Layout {
    static let flags: Int = 5
    static let granule: Range<Int> = 6..<14
    static let stream: Range<Int> = 14..<18
    static let number: Range<Int> = 18..<22
    static let checksum: Range<Int> = 22..<26
    static let segmentCount: Int = 26
  }

  static let mostSegments: Int = 255
  static let noGranule: Int = -1
  private static let fullSegment: Int = 255
  private static let headerSize: Int = 27

  var flags: Flags
  /// The position in the sound after the last packet that ends here, or `noGranule` if none does.
  var granule: Int
  var stream: Int
  var number: Int
  var segments: [Segment]

  static func endsPacket(_ segment: Segment) -> Bool { segment.count < fullSegment }

  static func segments(of packet: [UInt8]) -> [Segment] {
    let segments = packet.chunks(of: fullSegment)
    let needsEnding = packet.count.isMultiple(of: fullSegment)
    return needsEnding ? segments + [[]] : segments
  }

  var endsStream: Bool { flags.contains(.endsStream) }
  var size: Int { Self.headerSize + segments.count + segments.reduce(0) { $0 + $1.count } }

  var bytes: [UInt8] {
    var bytes: [UInt8] = "OggS\0".utf8 + [flags.rawValue]
    bytes += granule.littleEndianBytes(Layout.granule.count)
    bytes += stream.littleEndianBytes(Layout.stream.count)
    bytes += number.littleEndianBytes(Layout.number.count)
    bytes += .zeros(Layout.checksum.count)
    bytes.append(UInt8(segments.count))
    bytes += segments.map { UInt8($0.count) }
    for segment in segments { bytes += segment }
    let checksum = Int(Self.checksum(of: bytes)).littleEndianBytes(Layout.checksum.count)
    bytes.replaceSubrange(Layout.checksum, with: checksum)
    return bytes
  }
}

// MARK: - Reading

extension OggPage {
  /// Nil if no whole page starts there.
  init?(in source: any ByteSource, at offset: Int) throws {
    let header = try source.bytes(Self.headerSize, at: offset)
    guard header.count == Self.headerSize, header.has("OggS\0") else { return nil }
    let segmentCount = Int(header[Layout.segmentCount])
    let sizes = try source.bytes(segmentCount, at: offset + header.count).map(Int.init)
    let bodySize = sizes.reduce(0, +)
    var body = try source.bytes(bodySize, at: offset + header.count + segmentCount)[...]
    guard sizes.count == segmentCount, body.count == bodySize else { return nil }

    flags = Flags(rawValue: header[Layout.flags])
    granule = header[Layout.granule].littleEndian
    stream = header[Layout.stream].littleEndian
    number = header[Layout.number].littleEndian
    segments = []
    for size in sizes {
      segments.append(body.prefix(size))
      body = body.dropFirst(size)
    }
  }
}

// MARK: - The checksum

extension OggPage {
  /// CRC-32 with the highest bit first, starting from zero.
  private static func checksum(of bytes: [UInt8]) -> UInt32 {
    let table = checksumTable
    var sum: UInt32 = 0
    for byte in bytes {
      let highByte = UInt8(sum >> 24)
      sum = sum << 8 ^ table[Int(highByte ^ byte)]
    }
    return sum
  }

  private static let checksumTable: [UInt32] = (UInt8.min...UInt8.max).map { byte in
    let polynomial: UInt32 = 0x04C1_1DB7
    var remainder = UInt32(byte) << 24
    for _ in 0..<UInt8.bitWidth {
      let overflows = remainder.leadingZeroBitCount == 0
      remainder <<= 1
      if overflows { remainder ^= polynomial }
    }
    return remainder
  }
}
