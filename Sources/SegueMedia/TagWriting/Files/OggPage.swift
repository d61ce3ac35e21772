import SegueCore

/// One page of an Ogg file. Packets are cut into segments of 255 bytes, and a shorter segment ends its packet.
struct OggPage {
  enum Flag {
    static let continuesPacket: UInt8 = 1
    static let endsStream: UInt8 = 4
  }

  static let fullSegment: Int = 255
  static let mostSegments: Int = 255
  /// Where a page keeps its number, and after that its checksum.
  static let numberAndChecksum: Range<Int> = 18..<26
  private static let headerSize: Int = 27

  var flags: UInt8
  /// The position in the sound after the last packet that ends here, or -1 if none does.
  var granule: Int
  var stream: Int
  var number: Int
  var segments: [ArraySlice<UInt8>]

  var size: Int { Self.headerSize + segments.count + segments.reduce(0) { $0 + $1.count } }

  var bytes: [UInt8] {
    var bytes: [UInt8] = "OggS\0".utf8 + [flags]
    bytes += granule.littleEndianBytes(8)
    bytes += [stream, number, 0].flatMap { $0.littleEndianBytes(4) }
    bytes += [UInt8(segments.count)] + segments.map { UInt8($0.count) }
    for segment in segments { bytes += segment }
    bytes.replaceSubrange(
      Self.numberAndChecksum.suffix(4), with: Int(Self.checksum(of: bytes)).littleEndianBytes(4))
    return bytes
  }

  static func segments(of packet: [UInt8]) -> [ArraySlice<UInt8>] {
    packet.chunks(of: fullSegment) + (packet.count.isMultiple(of: fullSegment) ? [[]] : [])
  }

  /// CRC-32 with the highest bit first, starting from zero.
  private static func checksum(of bytes: [UInt8]) -> UInt32 {
    let table = checksumTable
    return bytes.reduce(0) { sum, byte in sum << 8 ^ table[Int(UInt8(sum >> 24) ^ byte)] }
  }

  private static let checksumTable: [UInt32] = (0..<256).map { (byte: UInt32) in
    let polynomial: UInt32 = 0x04C1_1DB7
    return (0..<8).reduce(byte << 24) { sum, _ in sum << 1 ^ (sum >> 31 * polynomial) }
  }
}

extension OggPage {
  /// Nil if no whole page starts there.
  init?(in source: any ByteSource, at offset: Int) throws {
    let header = try source.bytes(Self.headerSize, at: offset)
    guard header.count == Self.headerSize, header.has("OggS\0") else { return nil }
    let segmentCount = Int(header[26])
    let sizes = try source.bytes(segmentCount, at: offset + header.count).map(Int.init)
    let bodySize = sizes.reduce(0, +)
    var body = try source.bytes(bodySize, at: offset + header.count + segmentCount)[...]
    guard sizes.count == segmentCount, body.count == bodySize else { return nil }
    flags = header[5]
    granule = header.part(6, 8).littleEndian
    stream = header.part(14, 4).littleEndian
    number = header.part(18, 4).littleEndian
    segments = sizes.map { size in
      defer { body = body.dropFirst(size) }
      return body.prefix(size)
    }
  }
}
