import SegueCore

/// How one version of ID3v2 lays out its frames. A user-defined text frame is named like `TXXX:description`.
struct ID3v2Frames {
  /// The day and time that go with an older tag's year.
  static let datePartNames: Set<String> = ["TDAT", "TDA", "TIME", "TIM"]
  /// What taggers used for sort names in version 2.3, which has none.
  private static let unofficialKeys: [String: RawTags.Key] = [
    "XSOT": .titlesort, "XSOP": .artistsort, "XSOA": .albumsort,
  ]

  private struct Frame {
    let id: ArraySlice<UInt8>
    let flags: ArraySlice<UInt8>
    let body: ArraySlice<UInt8>
  }

  let version: UInt8

  var commentName: String { version == 2 ? "COM" : "COMM" }

  /// The width of a frame's id, and of its size too.
  private var idSize: Int { version == 2 ? 3 : 4 }
  private var flagsSize: Int { version == 2 ? 0 : 2 }

  static func syncsafeBytes(_ size: Int) -> [UInt8] {
    [21, 14, 7, 0].map { UInt8(size >> $0 & 0x7F) }
  }

  /// Takes out the zero that unsynchronisation puts after each 0xFF.
  static func resynchronised(_ bytes: ArraySlice<UInt8>) -> [UInt8] {
    bytes.indices.filter { bytes[$0] != 0 || bytes[safe: $0 - 1] != 0xFF }.map { bytes[$0] }
  }

  /// Some taggers fill a three-letter id up with a zero or a space.
  func startsWithName(_ bytes: ArraySlice<UInt8>) -> Bool {
    let letters = bytes.prefix(idSize).prefix { $0.isASCIIDigit || (0x41...0x5A).contains($0) }
    return letters.count == idSize
      || (letters.count == 3 && [0, 0x20].contains(bytes.dropFirst(3).first))
  }

  /// The frames, and what follows them unless that is padding.
  func read(_ body: ArraySlice<UInt8>) throws -> (entries: [TagEntry], remains: [UInt8]) {
    var found = try split(body, hasSyncsafeSizes: version == 4)
    // Old iTunes wrote version 2.4 with the plain sizes of 2.3.
    if version == 4, !found.remains.isEmpty {
      let other = try split(body, hasSyncsafeSizes: false)
      if other.remains.isEmpty || other.frames.count > found.frames.count { found = other }
    }
    return (found.frames.map(entry), Array(found.remains))
  }

  func textFrame(named name: String, texts: [String], asLatin1: Bool) -> [UInt8] {
    let parts = name.split(separator: ":", maxSplits: 1).map(String.init)
    // A comment has a language and a description before its text.
    let isComment = name == commentName
    let strings = (isComment ? [""] : parts.dropFirst()) + texts
    var body: [UInt8] =
      if asLatin1 {
        [0] + strings.map(\.latin1Bytes).joined(separator: [0])
      } else if version == 4 {
        [3] + strings.map { Array($0.utf8) }.joined(separator: [0])
      } else {
        [1] + strings.map { ("\u{FEFF}" + $0).utf16LittleEndianBytes }.joined(separator: [0, 0])
      }
    if isComment { body.insert(contentsOf: "XXX".utf8, at: 1) }
    let id = (parts[0].latin1Bytes + [0]).prefix(idSize)
    return bytes(of: Frame(id: id, flags: [UInt8].zeros(flagsSize)[...], body: body[...]))
  }

  private func split(_ body: ArraySlice<UInt8>, hasSyncsafeSizes: Bool) throws -> (
    frames: [Frame], remains: ArraySlice<UInt8>
  ) {
    let headerSize = 2 * idSize + flagsSize
    var frames: [Frame] = []
    var rest = body
    while startsWithName(rest) {
      guard frames.count < Limits.tagEntries else { throw Failure.tooManyEntries }
      let sizeField = rest.part(idSize, idSize)
      let size = hasSyncsafeSizes ? ID3Reader.syncsafe(sizeField) : sizeField.bigEndian
      let isSizeValid = !hasSyncsafeSizes || sizeField.allSatisfy { $0 < 0x80 }
      guard isSizeValid, headerSize + size <= rest.count else { break }
      frames.append(
        Frame(
          id: rest.prefix(idSize), flags: rest.part(2 * idSize, flagsSize),
          body: rest.part(headerSize, size)))
      rest = rest.dropFirst(headerSize + size)
    }
    return (frames, rest.isBlank ? [] : rest)
  }

  private func bytes(of frame: Frame) -> [UInt8] {
    let size =
      version == 4 ? Self.syncsafeBytes(frame.body.count) : frame.body.count.bigEndianBytes(idSize)
    return Array(frame.id) + size + frame.flags + frame.body
  }

  private func entry(for frame: Frame) -> TagEntry {
    let id = String(latin1: frame.id.prefix { $0 > 0x20 })
    if id.hasPrefix("TXX"), let description = description(of: frame) {
      return TagEntry(
        name: "\(id):\(description)", key: RawTags.Key(named: description), bytes: bytes(of: frame))
    }
    let otherKey = Self.datePartNames.contains(id) ? .date : Self.unofficialKeys[id]
    return TagEntry(
      name: id, key: ID3Reader.keys[id.utf8.bigEndian] ?? otherKey, bytes: bytes(of: frame))
  }

  /// Nil for a frame that is compressed or encrypted.
  private func description(of frame: Frame) -> String? {
    let hasLength: UInt8 = 0x01
    let isUnsynchronised: UInt8 = 0x02
    let flags = frame.flags.last ?? 0
    guard flags & ~(version == 4 ? hasLength | isUnsynchronised : 0) == 0 else { return nil }
    var start = frame.body.dropFirst(flags & hasLength == 0 ? 0 : 4).prefix(200)
    if flags & isUnsynchronised != 0 { start = Self.resynchronised(start)[...] }
    // An empty description would be passed over, and the value taken for it.
    guard let encoding = start.popFirst(),
      start.prefix(encoding == 2 ? 2 : 1).contains(where: { $0 != 0 })
    else {
      return nil
    }
    return ID3Reader.texts(start, encoding: encoding)?.first
  }
}
