import SegueCore

/// Reads the ID3 tags that nearly all MP3s have, several times faster than TagLib, and passes over
/// pictures unread. It gives up on anything unusual, which is then left to TagLib.
struct ID3Reader {
  /// Where the sound ends, and the tags that follow it.
  struct AudioEnd {
    let offset: Int
    let version1: [UInt8]?
    let hasAPE: Bool
  }

  /// This much is read at once. It holds the text frames of most tags.
  private static let headSize: Int = 2048
  private static let longestFrame: Int = Limits.tagCharacters * 16
  private static let usualValueCount: Int = 10
  private static let version1Layer: Int = 1

  private let source: any ByteSource
  private let version: ID3v2Version
  private let end: Int
  private let head: [UInt8]

  /// The size of a whole ID3v2 tag, given its first ten bytes.
  static func tagSize(header: [UInt8]) -> Int? {
    ID3v2Header(header)?.tagSize
  }

  /// Looks for an ID3v1 tag at the end, and for an APE tag before that.
  static func audioEnd(of source: any ByteSource) throws -> AudioEnd {
    var end = source.length ?? 0
    let last = try source.bytes(ID3v1Layout.size, at: end - ID3v1Layout.size)
    // The last 128 bytes of an APE tag can start with the "TAG" of its header, or of a value.
    let hasVersion1 = last.has("TAG") && APEFooter(last.suffix(APEFooter.size)) == nil
    if hasVersion1 { end -= ID3v1Layout.size }
    let footer = APEFooter(try source.bytes(APEFooter.size, at: end - APEFooter.size)[...])
    if let footer { end -= footer.tagSize }
    return AudioEnd(offset: max(0, end), version1: hasVersion1 ? last : nil, hasAPE: footer != nil)
  }

  /// Nil if the file needs TagLib.
  static func read(_ source: any ByteSource, version1: [UInt8]?) throws -> RawTags? {
    var tags = RawTags()
    tags.values.reserveCapacity(usualValueCount)
    if let header = ID3v2Header(try source.bytes(ID3v2Header.size, at: 0)) {
      guard let version = header.version, header.flags.isEmpty else { return nil }
      let head = try source.bytes(min(header.tagSize, headSize), at: 0)
      let reader = ID3Reader(source: source, version: version, end: header.tagSize, head: head)
      guard try reader.readFrames(into: &tags) else { return nil }
    }
    if let version1, version1.count == ID3v1Layout.size {
      for slot in ID3v1Layout.slots {
        guard let text = slot.text(in: version1) else { continue }
        tags.add(.field(slot.field), text, claimsLatin1: true, layer: version1Layer)
      }
    }
    return tags
  }

  /// False if a frame is unusual.
  private func readFrames(into tags: inout RawTags) throws -> Bool {
    let headerSize = version.frameHeaderSize
    var offset = ID3v2Header.size
    while offset + headerSize <= end {
      let header = try bytes(headerSize, at: offset)
      let isPadding = header.first == 0
      guard header.count == headerSize, !isPadding else { break }
      let id = header.prefix(version.idSize)
      let bodyStart = offset + headerSize
      guard id.allSatisfy(\.isFrameIDLetter), let size = try bodySize(in: header, from: bodyStart)
      else { return false }
      let holdsChaptersOrMusicians = id.has("CHAP") || id.has("TMCL")
      guard !holdsChaptersOrMusicians else { return false }
      offset = bodyStart + size
      guard offset <= end else { return false }

      let key = TagKey(frameID: id)
      let isWanted = key != nil || id.has("TXX")
      guard isWanted, size > 1 else { continue }
      // These flags say that the body is compressed, encrypted or unsynchronised.
      let hasFormatFlags = version != .two && header.last != 0
      // A user-defined frame may be a cue sheet, which must not be cut short.
      guard !hasFormatFlags, key != nil || size <= Self.longestFrame else { return false }
      let body = try bytes(min(size, Self.longestFrame), at: bodyStart)
      if key == .field(.rating) {
        Self.readRating(body, into: &tags)
      } else if !Self.readText(body, as: key, into: &tags) {
        return false
      }
    }
    return true
  }

  /// With no key, it is a user-defined frame, whose first text is its name. False if the frame's
  /// encoding is unknown.
  private static func readText(
    _ body: ArraySlice<UInt8>, as key: TagKey?, into tags: inout RawTags
  ) -> Bool {
    guard let encoding = body.first.flatMap(ID3Encoding.init) else { return false }
    let claimsLatin1 = encoding == .latin1
    guard let key else {
      let texts = encoding.texts(in: body.dropFirst())
      for text in texts.dropFirst() {
        tags.add(text, named: texts[0], claimsLatin1: claimsLatin1)
      }
      return true
    }
    let content = key == .field(.comment) ? encoding.plainComment(in: body) : body.dropFirst()
    for text in encoding.texts(in: content) {
      tags.add(key, text, claimsLatin1: claimsLatin1)
    }
    return true
  }

  /// The byte follows the address of whoever has rated it.
  private static func readRating(_ body: ArraySlice<UInt8>, into tags: inout RawTags) {
    guard let byte = body.drop(while: { $0 != 0 }).dropFirst().first else { return }
    tags.add(.field(.rating), RatingScale.byte.stars(in: String(byte))?.text ?? "")
  }

  /// Old iTunes wrote version 2.4 with the plain sizes of 2.3. Which a size is shows by where the
  /// next frame starts.
  private func bodySize(in frameHeader: ArraySlice<UInt8>, from bodyStart: Int) throws -> Int? {
    let stated = frameHeader.part(version.idSize, version.idSize)
    let plain = stated.bigEndian
    guard version == .four else { return plain }
    let syncsafe = Syncsafe.isValid(stated) ? Syncsafe.value(of: stated) : nil
    guard syncsafe != plain else { return plain }
    if let syncsafe, try startsFrame(at: bodyStart + syncsafe) { return syncsafe }
    return try startsFrame(at: bodyStart + plain) ? plain : syncsafe
  }

  private func startsFrame(at offset: Int) throws -> Bool {
    guard offset + version.frameHeaderSize <= end else { return false }
    return try bytes(version.idSize, at: offset).allSatisfy(\.isFrameIDLetter)
  }

  private func bytes(_ count: Int, at offset: Int) throws -> ArraySlice<UInt8> {
    if offset + count <= head.count { return head[offset..<(offset + count)] }
    return try source.bytes(count, at: offset)[...]
  }
}
