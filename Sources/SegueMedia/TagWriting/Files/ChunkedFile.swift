import SegueCore

/// The tags of a WAV or AIFF file, which is one chunk that holds its kind and then other chunks.
/// The main tag is ID3v2, in a chunk.
struct ChunkedFile {
  let source: any ByteSource
  let start: Int
  let isBigEndian: Bool

  private var firstChunkStart: Int { start + Chunk.fileHeaderSize }
  private var fileEnd: Int { source.length ?? 0 }

  func sites() throws -> [TagSite] {
    let found = try Chunk.all(in: source, from: firstChunkStart, isBigEndian: isBigEndian)
    // A last chunk that overruns the file is sound of unknown length, or no chunk at all.
    let chunks = found.filter { $0.body.upperBound <= fileEnd }
    var sites: [TagSite] = []
    for chunk in chunks where !chunk.holdsSound {
      let tag = try tag(in: chunk)
      let isMain = tag is ID3v2Tag && !sites.hasMain
      sites.append(site(of: tag, isMain: isMain, id: chunk.id, at: chunk.range))
    }
    return sites.hasMain ? sites : sites + [newMainTag(among: chunks)]
  }

  private func tag(in chunk: Chunk) throws -> any StoredTag {
    let format = "\(chunk.id.trimmed) chunk"
    let bytes = try source.tagBytes(in: chunk.body, of: format)
    if chunk.id.lowercased() == "id3 " {
      return bytes.isAllZero ? ID3v2Tag() : try ID3v2Tag(bytes)
    }
    if chunk.id == "LIST", bytes.has("INFO") {
      return try RIFFInfo(bytes)
    }
    return AIFFText(id: chunk.id, bytes: bytes) ?? OpaqueTag(format, bytes: bytes)
  }

  /// Readers differ on where a chunk without its pad byte ends, so the new one goes before any
  /// such.
  private func newMainTag(among chunks: [Chunk]) -> TagSite {
    let wellPadded = chunks.prefix { $0.range.count.isMultiple(of: 2) }
    let end = wellPadded.last?.range.upperBound ?? firstChunkStart
    return site(of: ID3v2Tag(), isMain: true, id: isBigEndian ? "ID3 " : "id3 ", at: end..<end)
  }

  private func site(
    of tag: any StoredTag, isMain: Bool, id: String, at range: Range<Int>
  ) -> TagSite {
    TagSite(tag: tag, isMain: isMain) { body in
      let chunk = Chunk.bytes(id, body, isBigEndian: isBigEndian)
      return ByteChange.replacing(range, with: chunk, countedBy: try knownFileSizes())
    }
  }

  /// The outer chunk's size, unless its recorder never filled that in.
  private func knownFileSizes() throws -> [StoredNumber] {
    let size = StoredNumber(
      offset: start + Chunk.idSize, width: Chunk.sizeWidth, isBigEndian: isBigEndian)
    let stated = try size.value(in: source)
    let isPlaceholder = stated == 0 || (stated >= Chunk.unknownSize && stated > fileEnd)
    return isPlaceholder ? [] : [size]
  }
}
