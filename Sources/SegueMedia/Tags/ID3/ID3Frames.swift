import SegueCore

/// Walks over the frames of an ID3v2 tag, and reads no more of them than their headers.
struct ID3Frames {
  struct Frame {
    let id: ArraySlice<UInt8>
    /// Whether its body is compressed, encrypted or unsynchronised.
    let isTransformed: Bool
    let body: Range<Int>
  }

  /// This much is read at once. It holds the text frames of most tags.
  private static let headSize: Int = 2048

  private let source: any ByteSource
  private let version: ID3v2Version
  private let isUnsynchronised: Bool
  /// Of the tag, without any footer.
  private let range: Range<Int>
  private let head: [UInt8]

  /// Nil if no tag starts there. Throws `UnusualFile` for one with an extended header, and for one
  /// that is unsynchronised before version 2.4, whose sizes do not tell where its frames lie.
  init?(in source: any ByteSource, at start: Int) throws {
    guard let header = ID3v2Header(try source.bytes(ID3v2Header.size, at: start)) else {
      return nil
    }
    guard let version = header.version else { throw UnusualFile() }
    let harmless: ID3v2Header.Flags = version == .four ? [.unsynchronised, .footer] : []
    guard header.flags.isSubset(of: harmless) else { throw UnusualFile() }
    isUnsynchronised = header.flags.contains(.unsynchronised)
    self.source = source
    self.version = version
    range = start..<(start + ID3v2Header.size + header.bodySize)
    head = try source.bytes(min(header.tagSize, Self.headSize), at: start)
  }

  /// Throws `UnusualFile` at a frame that is damaged.
  func walk(_ visit: (Frame) throws -> Void) throws {
    let headerSize = version.frameHeaderSize
    var offset = range.lowerBound + ID3v2Header.size
    while offset + headerSize <= range.upperBound {
      let header = try bytes(headerSize, at: offset)
      let isPadding = header.first == 0
      guard header.count == headerSize, !isPadding else { break }
      let id = header.prefix(version.idSize)
      let bodyStart = offset + headerSize
      guard id.allSatisfy(\.isFrameIDLetter), let size = try bodySize(in: header, from: bodyStart)
      else { throw UnusualFile() }
      offset = bodyStart + size
      guard offset <= range.upperBound else { throw UnusualFile() }
      let isTransformed = isUnsynchronised || (version != .two && header.last != 0)
      try visit(Frame(id: id, isTransformed: isTransformed, body: bodyStart..<offset))
    }
  }

  func bytes(_ count: Int, at offset: Int) throws -> ArraySlice<UInt8> {
    let index = offset - range.lowerBound
    if index + count <= head.count { return head[index..<(index + count)] }
    return try source.bytes(count, at: offset)[...]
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
    guard offset + version.frameHeaderSize <= range.upperBound else { return false }
    return try bytes(version.idSize, at: offset).allSatisfy(\.isFrameIDLetter)
  }
}
