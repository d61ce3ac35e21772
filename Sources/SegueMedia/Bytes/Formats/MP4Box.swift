import SegueCore

/// One box of an MP4 file.
struct MP4Box {
  /// Offsets in a box's header.
  private enum Header {
    static let size: Range<Int> = 0..<4
    static let type: Range<Int> = 4..<8
    /// Only there if `size` says so.
    static let largeSize: Range<Int> = 8..<16

    static let sizeMeaningToTheEnd: Int = 0
    static let sizeMeaningLarge: Int = 1
  }

  /// The version and flags that the bodies of some boxes start with.
  static let preambleSize: Int = 4
  /// The type of an item that has its owner and its name in boxes before its values.
  static let freeFormType: String = "----"
  /// Only a damaged file has more, or a larger one.
  private static let mostChildren: Int = 100_000
  private static let sizeLimit: Int = 1 << 50

  let type: String
  let start: Int
  /// It may reach past the end of a file that is cut off.
  let body: Range<Int>

  /// With its header.
  var range: Range<Int> { start..<body.upperBound }

  /// The boxes that lie one after another in a range, up to any that is damaged, or up to and with
  /// the first of the type `last`.
  static func children(
    in source: any ByteSource,
    range: Range<Int>,
    until last: String? = nil
  ) throws -> [MP4Box] {
    var boxes: [MP4Box] = []
    var offset = range.lowerBound
    while boxes.count < mostChildren {
      guard let box = try box(in: source, at: offset, parentEnd: range.upperBound) else { break }
      boxes.append(box)
      if box.type == last { break }
      offset = box.body.upperBound
    }
    return boxes
  }

  /// The body of the box that is reached by taking the first child of each type in turn.
  static func body(
    at path: String...,
    in source: any ByteSource,
    range: Range<Int>
  ) throws -> Range<Int>? {
    var body = range
    for type in path {
      let found = try children(in: source, range: body, until: type).last
      guard let found, found.type == type else { return nil }
      body = found.body
    }
    return body
  }

  private static func box(in source: any ByteSource, at start: Int, parentEnd: Int) throws
    -> MP4Box?
  {
    var headerSize = Header.type.upperBound
    guard start + headerSize <= parentEnd else { return nil }
    let header = try source.bytes(Header.largeSize.upperBound, at: start)
    var size = header.number(in: Header.size)
    if size == Header.sizeMeaningToTheEnd {
      size = parentEnd - start
    } else if size == Header.sizeMeaningLarge {
      size = header.number(in: Header.largeSize)
      headerSize = Header.largeSize.upperBound
    }
    guard (headerSize..<sizeLimit).contains(size) else { return nil }
    let type = String(latin1: header.part(Header.type.lowerBound, Header.type.count))
    return MP4Box(type: type, start: start, body: (start + headerSize)..<(start + size))
  }
}

// MARK: - Tracks

extension MP4Box {
  /// The four letters by which a `trak` box names its kind. Nil if it names none.
  func trackKind(in source: any ByteSource) throws -> [UInt8]? {
    guard let handler = try Self.body(at: "mdia", "hdlr", in: source, range: body) else {
      return nil
    }
    let kindOffset = 8
    return try source.bytes(4, at: handler.lowerBound + kindOffset)
  }

  func isSoundTrack(in source: any ByteSource) throws -> Bool {
    guard let kind = try trackKind(in: source) else { return false }
    return kind.has("soun")
  }
}

// MARK: - Writing

extension MP4Box {
  /// A box: a size that counts itself, the type and the body.
  static func bytes(_ type: String, _ body: [UInt8]) -> [UInt8] {
    let sizeWidth = 4
    let content = type.latin1Bytes + body
    return (sizeWidth + content.count).bigEndianBytes(sizeWidth) + content
  }
}
