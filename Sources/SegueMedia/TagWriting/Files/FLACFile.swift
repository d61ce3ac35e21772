import SegueCore

/// The metadata blocks of a FLAC file.
enum FLACFile {
  /// A block starts with a marker, which is its type and whether it is the last, and its size.
  private struct Block {
    let marker: UInt8
    /// With its header.
    let range: Range<Int>

    var type: UInt8 { marker & ~lastBlockFlag }
    var isLast: Bool { marker & lastBlockFlag != 0 }
    var body: Range<Int> { range.dropFirst(blockHeaderSize) }
  }

  static let blockHeaderSize: Int = 1 + sizeWidth
  private static let sizeWidth: Int = 3
  private static let commentType: UInt8 = 4
  private static let lastBlockFlag: UInt8 = 0x80

  static func sites(in source: any ByteSource, from start: Int) throws -> [TagSite] {
    var block = try block(at: start + "fLaC".count, in: source)
    var sites = [try site(of: block, in: source, mayBeMain: true)]
    var hasMain = sites.hasMain
    while !block.isLast {
      guard sites.count < Limits.tagEntries else { throw Failure.tooManyEntries }
      block = try self.block(at: block.range.upperBound, in: source)
      let site = try site(of: block, in: source, mayBeMain: !hasMain)
      hasMain = hasMain || site.isMain
      sites.append(site)
    }
    return hasMain ? sites : sites + [newComment(after: block)]
  }

  static func commentBlock(marker: UInt8, comment: [UInt8]) throws -> [UInt8] {
    guard comment.count < 1 << (8 * sizeWidth) else { throw Failure.full("Vorbis comment") }
    return [marker] + comment.count.bigEndianBytes(sizeWidth) + comment
  }

  private static func block(at offset: Int, in source: any ByteSource) throws -> Block {
    let bodyStart = offset + blockHeaderSize
    let header = try source.tagBytes(in: offset..<bodyStart, of: "FLAC metadata")
    let bodySize = header.suffix(sizeWidth).bigEndian
    return Block(marker: header[0], range: offset..<(bodyStart + bodySize))
  }

  private static func site(
    of block: Block, in source: any ByteSource, mayBeMain: Bool
  ) throws -> TagSite {
    guard block.type == commentType else {
      return try TagSite(opaque: "FLAC block of type \(block.type)", at: block.body, in: source)
    }
    let tag = try VorbisComment(source.tagBytes(in: block.body, of: "Vorbis comment"))
    return TagSite(tag: tag, isMain: mayBeMain) { comment in
      [.replace(block.range, with: try commentBlock(marker: block.marker, comment: comment))]
    }
  }

  /// It becomes the last block, so the one that was loses that flag.
  private static func newComment(after last: Block) -> TagSite {
    TagSite(tag: VorbisComment(), isMain: true) { comment in
      let end = last.range.upperBound
      let added = try commentBlock(marker: commentType | lastBlockFlag, comment: comment)
      return [.replace(last.range.prefix(1), with: [last.type]), .replace(end..<end, with: added)]
    }
  }
}
