import SegueCore

/// An ID3v2.2, 2.3 or 2.4 tag. It keeps its version, which the listener's other players may depend
/// on.
struct ID3v2Tag: StoredTag {
  private static let newPadding: Int = 1024

  var entries: [TagEntry] = []
  private var version: ID3v2Version = .four
  private var flags: ID3v2Header.Flags = []
  /// What follows the last frame and is not padding, such as the remains of an older tag.
  private var remains: [UInt8] = []
  /// The size that it had, which it keeps while it fits.
  private var room: Int = 0

  init() {}

  init(_ bytes: [UInt8]) throws {
    let damage = Failure.damaged("ID3v2 tag")
    guard let header = ID3v2Header(bytes), let version = header.version else { throw damage }
    let isCompressed = version == .two && header.flags.contains(.extendedHeader)
    guard !isCompressed, bytes.dropFirst(header.tagSize).isAllZero else { throw damage }
    self.version = version
    flags = header.flags
    room = bytes.count

    var body = bytes.part(ID3v2Header.size, header.bodySize)
    // Before version 2.4 this covers frame headers too, so it is undone. Since then it is part of
    // each frame.
    if version != .four, flags.contains(.unsynchronised) {
      body = ID3v2Frames.resynchronised(body)[...]
      flags.remove(.unsynchronised)
    }
    // An extended header holds a checksum and sizes, which an edit makes untrue. Some taggers only
    // set its flag.
    if flags.contains(.extendedHeader), !frames.startsWithID(body) {
      body = body.dropFirst(sizeOfExtendedHeader(startingWith: body.prefix(Syncsafe.size)))
    }
    flags.subtract([.extendedHeader, .footer])

    let found = try frames.read(body)
    entries = found.entries
    remains = found.remains
  }

  var format: String { "ID3v2.\(version.rawValue) tag" }

  private var frames: ID3v2Frames { ID3v2Frames(version: version) }

  func usualName(of field: Field) -> String? {
    // Each player has its own popularimeter, and all of them have been restated.
    let rating = field == .rating ? entries.first { $0.name.hasPrefix("POP") } : nil
    return rating?.name ?? version.frameID(of: field)
  }

  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]] {
    // The frames related to a date hold its day and time, which a year does not have.
    // Those related to performers pair each with an instrument.
    let holdsMore = field.notation == .date || field == .performer
    if holdsMore, field.keys.id3.related.contains(name) { return [] }
    if name.hasPrefix("POP") {
      let old = entries.first { $0.name == name }?.bytes
      return [frames.ratingFrame(UInt8(values[0]) ?? 0, replacing: old)]
    }
    let texts = version == .four ? values : [values.asOneValue]
    let isASCII = name.isPlainASCII && texts.allSatisfy(\.isPlainASCII)
    return [frames.textFrame(named: name, texts: texts, asLatin1: isASCII)]
  }

  mutating func takeOver(_ others: [TaggedFile.Property]) {
    // ID3v1 has a comment too.
    for field in Field.editable + [.comment] where field != .rating {
      let stated = others.filter { $0.name == field.keys.name }
      takeOver(stated, as: version.frameID(of: field), field: field)
    }
    set(.rating, to: RawTags(others).texts(editedBy: .rating), adding: true)
  }

  func rendered() throws -> [UInt8] {
    var body = entryBytes + remains
    // Padding could make the remains of a frame look whole.
    if remains.isEmpty {
      let spare = room - ID3v2Header.size - body.count
      body += .zeros(spare >= 0 ? spare : Self.newPadding)
    }
    guard body.count <= Syncsafe.largest else { throw Failure.full(format) }
    return ID3v2Header(version: version, flags: flags, bodySize: body.count).bytes + body
  }

  /// Before version 2.4, the size does not count its own bytes.
  private func sizeOfExtendedHeader(startingWith size: ArraySlice<UInt8>) -> Int {
    version == .four ? Syncsafe.value(of: size) : size.count + size.bigEndian
  }

  /// Text in an old code page keeps its bytes, since one file is too little to be sure which page
  /// that is.
  private mutating func takeOver(_ others: [TaggedFile.Property], as id: String, field: Field) {
    let stated = others.filter { !$0.text.trimmed.isEmpty }
    guard let first = stated.first else { return }
    let text = stated.filter { $0.layer == first.layer }.map(\.text).asOneValue
    let unicode = first.claimsLatin1 ? String(validating: text.latin1Bytes, as: UTF8.self) : text
    let asLatin1 = unicode?.isPlainASCII ?? true
    let frame = frames.textFrame(named: id, texts: [unicode ?? text], asLatin1: asLatin1)
    entries.append(TagEntry(name: id, field: field, bytes: frame))
  }
}
