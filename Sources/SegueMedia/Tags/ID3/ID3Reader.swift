import SegueCore

/// Reads the ID3 tags that nearly all MP3s have, several times faster than TagLib, and passes over
/// pictures unread. It gives up on anything unusual, which is then left to TagLib.
enum ID3Reader {
  /// Where the sound ends, and the tags that follow it.
  struct AudioEnd {
    let offset: Int
    let version1: [UInt8]?
    let apeFooter: APEFooter?
  }

  private static let longestFrame: Int = Limits.tagCharacters * 16
  private static let usualValueCount: Int = 10
  private static let version1Layer: Int = 1

  /// Looks for an ID3v1 tag at the end, and for an APE tag before that.
  static func audioEnd(of source: any ByteSource) throws -> AudioEnd {
    var end = source.length ?? 0
    let last = try source.bytes(ID3v1Layout.size, at: end - ID3v1Layout.size)
    // The last 128 bytes of an APE tag can start with the "TAG" of its header, or of a value.
    let hasVersion1 = last.has("TAG") && APEFooter(last.suffix(APEFooter.size)) == nil
    if hasVersion1 { end -= ID3v1Layout.size }
    let footer = APEFooter(try source.bytes(APEFooter.size, at: end - APEFooter.size)[...])
    if let footer { end -= footer.tagSize }
    return AudioEnd(offset: max(0, end), version1: hasVersion1 ? last : nil, apeFooter: footer)
  }

  /// Nil if the file needs TagLib.
  static func read(_ source: any ByteSource, version1: [UInt8]?) throws -> RawTags? {
    var tags = RawTags()
    tags.values.reserveCapacity(usualValueCount)
    do {
      if let frames = try ID3Frames(in: source, at: 0) {
        try frames.walk { try read($0, of: frames, into: &tags) }
      }
    } catch is UnusualFile {
      return nil
    }
    if let version1, version1.count == ID3v1Layout.size {
      for slot in ID3v1Layout.slots {
        guard let text = slot.text(in: version1) else { continue }
        tags.add(.field(slot.field), text, claimsLatin1: true, layer: version1Layer)
      }
    }
    return tags
  }

  private static func read(_ frame: ID3Frames.Frame, of frames: ID3Frames, into tags: inout RawTags)
    throws
  {
    let holdsChaptersOrMusicians = frame.id.has("CHAP") || frame.id.has("TMCL")
    guard !holdsChaptersOrMusicians else { throw UnusualFile() }
    let key = TagKey(frameID: frame.id)
    let isWanted = key != nil || frame.id.has("TXX")
    let size = frame.body.count
    guard isWanted, size > 1 else { return }
    // A user-defined frame may be a cue sheet, which must not be cut short.
    guard !frame.isTransformed, key != nil || size <= longestFrame else { throw UnusualFile() }
    let body = try frames.bytes(min(size, longestFrame), at: frame.body.lowerBound)
    if key == .field(.rating) {
      readRating(body, into: &tags)
    } else {
      try readText(body, as: key, into: &tags)
    }
  }

  /// With no key, it is a user-defined frame, whose first text is its name.
  private static func readText(
    _ body: ArraySlice<UInt8>, as key: TagKey?, into tags: inout RawTags
  ) throws {
    guard let encoding = body.first.flatMap(ID3Encoding.init) else { throw UnusualFile() }
    let claimsLatin1 = encoding == .latin1
    guard let key else {
      let texts = encoding.texts(in: body.dropFirst())
      for text in texts.dropFirst() {
        tags.add(text, named: texts[0], claimsLatin1: claimsLatin1)
      }
      return
    }
    let content = key == .field(.comment) ? encoding.plainComment(in: body) : body.dropFirst()
    for text in encoding.texts(in: content) {
      tags.add(key, text, claimsLatin1: claimsLatin1)
    }
  }

  /// The byte follows the address of whoever has rated it.
  private static func readRating(_ body: ArraySlice<UInt8>, into tags: inout RawTags) {
    guard let byte = body.drop(while: { $0 != 0 }).dropFirst().first else { return }
    tags.add(.field(.rating), RatingScale.byte.stars(in: String(byte))?.text ?? "")
  }
}
