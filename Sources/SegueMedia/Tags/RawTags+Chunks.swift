import SegueCore

/// The tags that TagLib does not read.
extension RawTags {
  /// In a DSF file, the header's last eight bytes say where the tag is.
  private static let dsfTagOffset: Int = 20
  /// A chunk of a DFF file starts with four letters and eight bytes of size.
  private static let dffHeaderSize: Int = 12

  /// What an AIFF file says in chunks such as `NAME`.
  init(textChunksOf source: any ByteSource) throws {
    self.init()
    for chunk in try Chunk.all(in: source, from: Chunk.fileHeaderSize, isBigEndian: true) {
      guard let field = Field.all.first(where: { $0.keys.aiff == chunk.id }) else { continue }
      let size = min(chunk.body.count, Limits.tagCharacters)
      let bytes = try source.bytes(size, at: chunk.body.lowerBound).prefix { $0 != 0 }
      add(.field(field), String(latin1: bytes), claimsLatin1: true)
    }
  }

  /// The ID3 tag after the sound of a DSF or DFF file. Nil for any other file, and for a tag that
  /// is too unusual for `ID3Reader`.
  init?(id3OfDSD source: any ByteSource) throws {
    guard let start = try Self.startOfID3(inDSD: source) else { return nil }
    guard let header = ID3v2Header(try source.bytes(ID3v2Header.size, at: start)) else {
      return nil
    }
    let tag = MemorySource(try source.bytes(header.tagSize, at: start))
    guard let tags = try ID3Reader.read(tag, version1: nil) else { return nil }
    self = tags
  }

  private static func startOfID3(inDSD source: any ByteSource) throws -> Int? {
    let magic = try source.bytes(Chunk.idSize, at: 0)
    if magic.has("DSD ") { return try source.bytes(8, at: dsfTagOffset).littleEndian }
    guard magic.has("FRM8"), let length = source.length else { return nil }

    var offset = dffHeaderSize + Chunk.idSize
    for _ in 0..<Limits.tagEntries {
      let header = try source.bytes(dffHeaderSize, at: offset)
      let size = header.dropFirst(Chunk.idSize).bigEndian
      offset += dffHeaderSize
      if header.has("ID3 ") { return offset }
      guard header.count == dffHeaderSize, (0..<length).contains(size) else { break }
      offset += size + size % 2
    }
    return nil
  }
}
