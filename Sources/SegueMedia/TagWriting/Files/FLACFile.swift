import SegueCore

/// The metadata blocks of a FLAC file. A block starts with a byte for its type and three for its size.
enum FLACFile {
  private static let commentType: UInt8 = 4
  private static let isLastBlock: UInt8 = 0x80

  static func sites(in source: any ByteSource, from start: Int) throws -> [TagSite] {
    var sites: [TagSite] = []
    var lastHeader = start
    var end = start + "fLaC".count
    var type: UInt8 = 0
    while type & isLastBlock == 0 {
      guard sites.count < Limits.tagEntries else { throw Failure.tooManyEntries }
      let header = try source.tagBytes(in: end..<(end + 4), of: "FLAC metadata")
      let body = (end + 4)..<(end + 4 + header.part(1, 3).bigEndian)
      type = header[0]
      if type & ~isLastBlock == commentType {
        let tag = try VorbisComment(source.tagBytes(in: body, of: "Vorbis comment"))
        let isFirst = !sites.contains(where: \.isMain)
        sites.append(site(of: tag, isMain: isFirst, type: type, at: end..<body.upperBound))
      } else {
        sites.append(try .opaque("FLAC block of type \(type & ~isLastBlock)", at: body, in: source))
      }
      lastHeader = end
      end = body.upperBound
    }
    guard !sites.contains(where: \.isMain) else { return sites }
    let added = TagSite(tag: VorbisComment(), isMain: true) { comment in
      [
        .replace(lastHeader..<(lastHeader + 1), with: [type & ~isLastBlock]),
        .replace(end..<end, with: try block(commentType | isLastBlock, comment)),
      ]
    }
    return sites + [added]
  }

  static func block(_ type: UInt8, _ body: [UInt8]) throws -> [UInt8] {
    guard body.count < 1 << 24 else { throw Failure.full("Vorbis comment") }
    return [type] + body.count.bigEndianBytes(3) + body
  }

  private static func site(of tag: VorbisComment, isMain: Bool, type: UInt8, at range: Range<Int>)
    -> TagSite
  {
    TagSite(tag: tag, isMain: isMain) { [.replace(range, with: try block(type, $0))] }
  }
}
