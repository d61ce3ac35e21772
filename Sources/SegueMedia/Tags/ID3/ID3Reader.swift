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
        guard let field = slot.field, let text = slot.text(in: version1) else { continue }
        tags.add(.field(field), text, claimsLatin1: true, layer: version1Layer)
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
      guard id.allSatisfy(\.isFrameIDLetter), let size = bodySize(in: header) else { return false }
      let bodyStart = offset + headerSize
      offset = bodyStart + size
      guard offset <= end else { return false }

      let key = TagKey(frameID: id)
      let isWanted = key != nil || id.has("TXX")
      guard isWanted, size > 1 else { continue }
      // These flags say that the body is compressed, encrypted or unsynchronised.
      let hasFormatFlags = version != .two && header.last != 0
      guard !hasFormatFlags else { return false }
      let body = try bytes(min(size, Self.longestFrame), at: bodyStart)
      guard Self.readText(body, as: key, into: &tags) else { return false }
    }
    return true
  }

  /// With no key, it is a user-defined frame, whose first text is its name. False if the frame's
  /// encoding is unknown.
  private static func readText(
    _ body: ArraySlice<UInt8>, as key: TagKey?, into tags: inout RawTags
  ) -> Bool {
    guard let encoding = body.first.flatMap(ID3Encoding.init) else { return false }
    var texts = encoding.texts(in: body.dropFirst())[...]
    if let key = key ?? texts.popFirst().flatMap(TagKey.init(named:)) {
      for text in texts {
        tags.add(key, text, claimsLatin1: encoding == .latin1)
      }
    }
    return true
  }

  private func bodySize(in frameHeader: ArraySlice<UInt8>) -> Int? {
    let stated = frameHeader.part(version.idSize, version.idSize)
    guard version == .four else { return stated.bigEndian }
    return Syncsafe.isValid(stated) ? Syncsafe.value(of: stated) : nil
  }

  private func bytes(_ count: Int, at offset: Int) throws -> ArraySlice<UInt8> {
    if offset + count <= head.count { return head[offset..<(offset + count)] }
    return try source.bytes(count, at: offset)[...]
  }
}
