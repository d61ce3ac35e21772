import SegueCore

/// One chunk of a WAV or AIFF file: four letters, a size, and a body that is padded to an even
/// length.
struct Chunk {
  static let idSize: Int = 4
  static let sizeWidth: Int = 4
  static let headerSize: Int = idSize + sizeWidth
  /// The whole file is one chunk, whose body names its kind. The other chunks follow that.
  static let fileHeaderSize: Int = headerSize + idSize
  /// A recorder that writes as it goes leaves the file a size at least this large, or none.
  static let unknownSize: Int = 0x7FFF_0000

  let id: String
  /// As its size states it, which may be past the end of the file.
  let body: Range<Int>
  /// With its header, and its pad byte if that is there.
  let range: Range<Int>

  var holdsSound: Bool { id == "data" || id == "SSND" }

  static func all(in source: any ByteSource, from start: Int, isBigEndian: Bool) throws -> [Chunk] {
    var chunks: [Chunk] = []
    var offset = start
    while let chunk = try Chunk(in: source, at: offset, isBigEndian: isBigEndian) {
      guard chunks.count < Limits.tagEntries else { throw Failure.tooManyEntries }
      chunks.append(chunk)
      offset = chunk.range.upperBound
    }
    return chunks
  }

  /// The first that holds sound.
  static func sound(in source: any ByteSource, from start: Int, isBigEndian: Bool) throws -> Chunk?
  {
    var offset = start
    for _ in 0..<Limits.tagEntries {
      guard let chunk = try Chunk(in: source, at: offset, isBigEndian: isBigEndian) else { break }
      if chunk.holdsSound { return chunk }
      offset = chunk.range.upperBound
    }
    return nil
  }

  static func bytes(_ id: String, _ body: [UInt8], isBigEndian: Bool) -> [UInt8] {
    let size = body.count
    var bytes = id.latin1Bytes
    bytes += isBigEndian ? size.bigEndianBytes(sizeWidth) : size.littleEndianBytes(sizeWidth)
    bytes += body
    if !size.isMultiple(of: 2) { bytes.append(0) }
    return bytes
  }

  /// Nil if no chunk starts there.
  private init?(in source: any ByteSource, at offset: Int, isBigEndian: Bool) throws {
    let header = try source.bytes(Self.headerSize, at: offset)
    id = String(latin1: header.prefix(Self.idSize))
    guard header.count == Self.headerSize, id.isPlainASCII else { return nil }
    let stated = header.suffix(Self.sizeWidth)
    let size = isBigEndian ? stated.bigEndian : stated.littleEndian
    let bodyStart = offset + Self.headerSize
    let bodyEnd = bodyStart + size
    // Some programs forget the pad byte, and then the next chunk's first letter is there instead.
    let isPadded = try !size.isMultiple(of: 2) && source.bytes(1, at: bodyEnd) == [0]
    body = bodyStart..<bodyEnd
    range = offset..<(isPadded ? bodyEnd + 1 : bodyEnd)
  }
}
