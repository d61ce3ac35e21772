import SegueCore

/// Splits and makes the frames of one version of ID3v2. An entry is named by its frame's id, and a
/// user-defined text frame like `TXXX:description`, as a popularimeter is by its owner.
struct ID3v2Frames {
  private struct Frame {
    let id: ArraySlice<UInt8>
    let flags: ArraySlice<UInt8>
    let body: ArraySlice<UInt8>
  }

  /// The frames of a tag, and what follows them unless that is padding.
  private struct Split {
    var frames: [Frame] = []
    var remains: ArraySlice<UInt8> = []
  }

  /// In the last byte of a frame's flags, in version 2.4.
  private enum FormatFlag {
    static let hasLength: UInt8 = 0x01
    static let isUnsynchronised: UInt8 = 0x02
  }

  private static let longestDescription: Int = 200
  private static let unknownLanguage: [UInt8] = Array("XXX".utf8)
  /// Windows reads no other popularimeter, and other players read any.
  private static let ratingOwner: String = "Windows Media Player 9 Series"

  let version: ID3v2Version

  private var commentID: String { version == .two ? "COM" : "COMM" }

  /// Takes out the zero that unsynchronisation puts after each 0xFF.
  static func resynchronised(_ bytes: ArraySlice<UInt8>) -> [UInt8] {
    var result: [UInt8] = []
    var previous: UInt8 = 0
    for byte in bytes {
      if byte != 0 || previous != 0xFF { result.append(byte) }
      previous = byte
    }
    return result
  }

  // MARK: - Reading

  func startsWithID(_ bytes: ArraySlice<UInt8>) -> Bool {
    let letters = bytes.prefix(version.idSize).prefix(while: \.isFrameIDLetter)
    if letters.count == version.idSize { return true }
    // Some taggers fill an id of version 2.2 up with a zero or a space.
    guard letters.count == ID3v2Version.two.idSize else { return false }
    let filler = bytes.dropFirst(letters.count).first
    return filler == 0 || filler == UInt8(ascii: " ")
  }

  /// The frames, and what follows them unless that is padding.
  func read(_ body: ArraySlice<UInt8>) throws -> (entries: [TagEntry], remains: [UInt8]) {
    var found = try split(body, hasSyncsafeSizes: version == .four)
    // Old iTunes wrote version 2.4 with the plain sizes of 2.3.
    if version == .four, !found.remains.isEmpty {
      let plain = try split(body, hasSyncsafeSizes: false)
      if plain.remains.isEmpty || plain.frames.count > found.frames.count { found = plain }
    }
    return (entries: found.frames.map(entry), remains: Array(found.remains))
  }

  private func split(_ body: ArraySlice<UInt8>, hasSyncsafeSizes: Bool) throws -> Split {
    var split = Split()
    var rest = body
    while let frame = firstFrame(in: rest, hasSyncsafeSize: hasSyncsafeSizes) {
      guard split.frames.count < Limits.tagEntries else { throw Failure.tooManyEntries }
      split.frames.append(frame)
      rest = rest.dropFirst(version.frameHeaderSize + frame.body.count)
    }
    if !rest.isAllZero { split.remains = rest }
    return split
  }

  /// Nil unless the bytes start with a whole frame.
  private func firstFrame(in bytes: ArraySlice<UInt8>, hasSyncsafeSize: Bool) -> Frame? {
    guard startsWithID(bytes) else { return nil }
    let stated = bytes.part(version.idSize, version.idSize)
    guard !hasSyncsafeSize || Syncsafe.isValid(stated) else { return nil }
    let size = hasSyncsafeSize ? Syncsafe.value(of: stated) : stated.bigEndian
    guard version.frameHeaderSize + size <= bytes.count else { return nil }
    return Frame(
      id: bytes.prefix(version.idSize),
      flags: bytes.part(2 * version.idSize, version.flagsSize),
      body: bytes.part(version.frameHeaderSize, size))
  }

  private func entry(for frame: Frame) -> TagEntry {
    let letters = frame.id.prefix(while: \.isFrameIDLetter)
    let id = String(latin1: letters)
    if id.hasPrefix("TXX"), let description = description(of: frame) {
      let field = TagKey(named: description)?.editedBy
      return TagEntry(name: "\(id):\(description)", field: field, bytes: bytes(of: frame))
    }
    if id.hasPrefix("POP"), frame.flags.last ?? 0 == 0 {
      let owner = String(latin1: frame.body.prefix { $0 != 0 })
      return TagEntry(name: "\(id):\(owner)", field: .rating, bytes: bytes(of: frame))
    }
    let field =
      TagKey(frameID: letters)?.editedBy ?? Field.all.first { $0.keys.id3.related.contains(id) }
    return TagEntry(name: id, field: field, bytes: bytes(of: frame))
  }

  /// The name that a user-defined frame gives itself. Nil if it is compressed or encrypted.
  private func description(of frame: Frame) -> String? {
    let flags = frame.flags.last ?? 0
    let understoodFlags = version == .four ? FormatFlag.hasLength | FormatFlag.isUnsynchronised : 0
    guard flags & ~understoodFlags == 0 else { return nil }
    let lengthSize = flags & FormatFlag.hasLength == 0 ? 0 : Syncsafe.size
    var start = frame.body.part(lengthSize, Self.longestDescription)
    if flags & FormatFlag.isUnsynchronised != 0 { start = Self.resynchronised(start)[...] }
    guard let encoding = start.popFirst().flatMap(ID3Encoding.init) else { return nil }
    // An empty description would be passed over, and the value taken for it.
    let isEmpty = start.prefix(encoding == .utf16BigEndian ? 2 : 1).isAllZero
    return isEmpty ? nil : encoding.texts(in: start).first
  }

  // MARK: - Writing

  func textFrame(named name: String, texts: [String], asLatin1: Bool) -> [UInt8] {
    let unicode: ID3Encoding = version == .four ? .utf8 : .utf16
    let encoding = asLatin1 ? .latin1 : unicode
    let nameParts = name.split(separator: ":", maxSplits: 1).map(String.init)
    var body = [encoding.rawValue]
    if name == commentID {
      let description = ""
      body += Self.unknownLanguage + encoding.bytes(of: [description] + texts)
    } else {
      body += encoding.bytes(of: nameParts.dropFirst() + texts)
    }
    let id = (nameParts[0].latin1Bytes + [0]).prefix(version.idSize)
    let flags = [UInt8].zeros(version.flagsSize)
    return bytes(of: Frame(id: id, flags: flags[...], body: body[...]))
  }

  /// A popularimeter is its owner, the rating, and perhaps a count of plays.
  func ratingFrame(_ rating: UInt8, replacing old: [UInt8]?) -> [UInt8] {
    var owner = Self.ratingOwner.latin1Bytes[...]
    var plays: ArraySlice<UInt8> = []
    // The body of a frame with format flags cannot be taken as it is.
    if let old, old.part(2 * version.idSize, version.flagsSize).last ?? 0 == 0 {
      let body = old.dropFirst(version.frameHeaderSize)
      owner = body.prefix { $0 != 0 }
      plays = body.dropFirst(owner.count + 2)
    }
    let id = version.frameID(of: .rating).latin1Bytes
    let flags = [UInt8].zeros(version.flagsSize)
    return bytes(of: Frame(id: id[...], flags: flags[...], body: owner + [0, rating] + plays))
  }

  private func bytes(of frame: Frame) -> [UInt8] {
    let size = frame.body.count
    var bytes = Array(frame.id)
    bytes += version == .four ? Syncsafe.bytes(of: size) : size.bigEndianBytes(version.idSize)
    bytes += frame.flags
    bytes += frame.body
    return bytes
  }
}
