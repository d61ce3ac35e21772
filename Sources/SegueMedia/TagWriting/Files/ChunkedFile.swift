import SegueCore

/// One chunk of a WAV or AIFF file: four letters, a size, and a body that is padded to an even length.
struct Chunk {
  let id: String
  /// As its size states it, which may be past the end of the file.
  let body: Range<Int>
  /// With its header, and its pad byte if that is there.
  let range: Range<Int>

  static func all(in source: any ByteSource, from start: Int, isBigEndian: Bool) throws -> [Chunk] {
    var chunks: [Chunk] = []
    var offset = start
    while case let header = try source.bytes(8, at: offset), header.count == 8 {
      let id = String(latin1: header.prefix(4))
      guard id.isPlainASCII else { break }
      guard chunks.count < Limits.tagEntries else { throw Failure.tooManyEntries }
      let size = isBigEndian ? header.suffix(4).bigEndian : header.suffix(4).littleEndian
      let body = (offset + 8)..<(offset + 8 + size)
      // Some programs forget the pad byte, and then the next chunk's first letter is in its place.
      let isPadded = try !size.isMultiple(of: 2) && source.bytes(1, at: body.upperBound) == [0]
      let chunk = Chunk(id: id, body: body, range: offset..<(body.upperBound + (isPadded ? 1 : 0)))
      chunks.append(chunk)
      offset = chunk.range.upperBound
    }
    return chunks
  }

  static func bytes(_ id: String, _ body: [UInt8], isBigEndian: Bool) -> [UInt8] {
    let size = isBigEndian ? body.count.bigEndianBytes(4) : body.count.littleEndianBytes(4)
    return id.latin1Bytes + size + body + .zeros(body.count % 2)
  }
}

/// The tags of a WAV or AIFF file. The main one is ID3v2, in a chunk.
struct ChunkedFile {
  /// A recorder that writes as it goes leaves a size at least this large, or none.
  private static let unknownSize: Int = 0x7FFF_0000
  private static let soundIDs: [String] = ["data", "SSND"]

  private let source: any ByteSource
  private let start: Int
  private let isBigEndian: Bool

  init(_ source: any ByteSource, from start: Int, isBigEndian: Bool) {
    self.source = source
    self.start = start
    self.isBigEndian = isBigEndian
  }

  func sites() throws -> [TagSite] {
    let found = try Chunk.all(in: source, from: start + 12, isBigEndian: isBigEndian)
    // A last chunk that overruns the file is sound of unknown length, or no chunk at all.
    let chunks = found.filter { $0.body.upperBound <= source.length ?? 0 }
    var sites: [TagSite] = []
    for chunk in chunks where !Self.soundIDs.contains(chunk.id) {
      let tag = try tag(in: chunk)
      let isMain = tag is ID3v2Tag && !sites.contains(where: \.isMain)
      sites.append(site(of: tag, isMain: isMain, id: chunk.id, at: chunk.range))
    }
    guard !sites.contains(where: \.isMain) else { return sites }
    // Readers differ on where a chunk without its pad byte ends, so the new one goes before any such.
    let end =
      chunks.prefix { $0.range.count.isMultiple(of: 2) }.last?.range.upperBound ?? start + 12
    return sites + [
      site(of: ID3v2Tag(), isMain: true, id: isBigEndian ? "ID3 " : "id3 ", at: end..<end)
    ]
  }

  private func tag(in chunk: Chunk) throws -> any StoredTag {
    let format = "\(chunk.id.trimmed) chunk"
    let bytes = try source.tagBytes(in: chunk.body, of: format)
    if chunk.id.lowercased() == "id3 " { return bytes.isBlank ? ID3v2Tag() : try ID3v2Tag(bytes) }
    if chunk.id == "LIST", bytes.has("INFO") { return try RIFFInfo(bytes) }
    return AIFFText(id: chunk.id, bytes: bytes) ?? OpaqueTag(format, bytes: bytes)
  }

  private func site(of tag: any StoredTag, isMain: Bool, id: String, at range: Range<Int>)
    -> TagSite
  {
    TagSite(tag: tag, isMain: isMain) { body in
      let size = StoredNumber(offset: start + 4, width: 4, isBigEndian: isBigEndian)
      let stated = try size.value(in: source)
      let isKnown = stated > 0 && (stated < Self.unknownSize || stated <= source.length ?? 0)
      let chunk = Chunk.bytes(id, body, isBigEndian: isBigEndian)
      return ByteChange.replacing(range, with: chunk, countedBy: isKnown ? [size] : [])
    }
  }
}
