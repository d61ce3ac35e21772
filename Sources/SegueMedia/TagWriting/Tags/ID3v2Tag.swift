import SegueCore

/// An ID3v2.2, 2.3 or 2.4 tag. It keeps its version, which the listener's other players may depend on.
struct ID3v2Tag: StoredTag {
  private enum Flag {
    static let unsynchronised: UInt8 = 0x80
    /// In version 2.2 this bit means a compression that was never defined.
    static let extendedHeader: UInt8 = 0x40
    static let footer: UInt8 = 0x10
  }

  private static let headerSize: Int = 10
  private static let newPadding: Int = 1024
  private static let usualNames: [RawTags.Key: (short: String, long: String)] = [
    .title: ("TT2", "TIT2"), .artist: ("TP1", "TPE1"), .album: ("TAL", "TALB"),
    .albumartist: ("TP2", "TPE2"),
    .date: ("TYE", "TYER"), .tracknumber: ("TRK", "TRCK"), .discnumber: ("TPA", "TPOS"),
    .genre: ("TCO", "TCON"),
    .titlesort: ("TST", "TSOT"), .artistsort: ("TSP", "TSOP"), .albumsort: ("TSA", "TSOA"),
    .albumartistsort: ("TS2", "TSO2"),
  ]

  var entries: [TagEntry] = []
  private var frames: ID3v2Frames = ID3v2Frames(version: 4)
  private var flags: UInt8 = 0
  /// What follows the last frame and is not padding, such as the remains of an older tag.
  private var remains: [UInt8] = []
  /// The size that it had, which it keeps while it fits.
  private var room: Int = 0

  init() {}

  init(_ bytes: [UInt8]) throws {
    guard let size = ID3Reader.tagSize(header: bytes), (2...4).contains(bytes[3]),
      bytes.dropFirst(size).isBlank,
      bytes[3] > 2 || bytes[5] & Flag.extendedHeader == 0
    else { throw Failure.damaged("ID3v2 tag") }
    frames = ID3v2Frames(version: bytes[3])
    flags = bytes[5]
    room = bytes.count
    let footerSize = frames.version == 4 && flags & Flag.footer != 0 ? Self.headerSize : 0
    var body = bytes.prefix(size - footerSize).dropFirst(Self.headerSize)
    // Before version 2.4 this covers frame headers too, so it is undone. Since then it is part of each frame.
    if frames.version < 4, flags & Flag.unsynchronised != 0 {
      body = ID3v2Frames.resynchronised(body)[...]
      flags &= ~Flag.unsynchronised
    }
    // An extended header holds a checksum and sizes, which an edit makes untrue. Some taggers only set its flag.
    if flags & Flag.extendedHeader != 0, !frames.startsWithName(body) {
      body = body.dropFirst(
        frames.version == 4 ? ID3Reader.syncsafe(body.prefix(4)) : body.prefix(4).bigEndian + 4)
    }
    flags &= ~(Flag.extendedHeader | Flag.footer)
    (entries, remains) = try frames.read(body)
  }

  var format: String { "ID3v2.\(frames.version) tag" }

  func usualName(of key: RawTags.Key) -> String? {
    if key == .date, frames.version == 4 { return "TDRC" }
    return frames.version == 2 ? Self.usualNames[key]?.short : Self.usualNames[key]?.long
  }

  func encode(_ values: [String], named name: String) -> [[UInt8]] {
    guard !ID3v2Frames.datePartNames.contains(name) else { return [] }
    let texts = frames.version == 4 ? values : [values.asOneValue]
    return [
      frames.textFrame(
        named: name, texts: texts, asLatin1: (texts + [name]).allSatisfy(\.isPlainASCII))
    ]
  }

  /// Text in an old code page keeps its bytes, since one file is too little to be sure which page that is.
  mutating func takeOver(_ others: [TaggedFile.Property]) {
    let keys = TagField.allCases.map(\.key)
    var names = keys.map { (property: $0.rawValue.uppercased(), frame: usualName(of: $0) ?? "") }
    // ID3v1 has one field more.
    names.append(("COMMENT", frames.commentName))
    for (property, frame) in names {
      let stated = others.filter { $0.name == property && !$0.value.trimmed.isEmpty }
      guard let first = stated.first else { continue }
      let text = stated.filter { $0.layer == first.layer }.map(\.value).asOneValue
      let asUTF8 = first.claimsLatin1 ? String(validating: text.latin1Bytes, as: UTF8.self) : text
      let bytes = frames.textFrame(
        named: frame, texts: [asUTF8 ?? text], asLatin1: asUTF8?.isPlainASCII ?? true)
      entries.append(TagEntry(name: frame, key: RawTags.Key(named: property), bytes: bytes))
    }
  }

  func rendered() throws -> [UInt8] {
    var body = entryBytes + remains
    let spare = room - Self.headerSize - body.count
    // Padding could make the remains of a frame look whole.
    if remains.isEmpty { body += .zeros(spare >= 0 ? spare : Self.newPadding) }
    guard body.count < 1 << 28 else { throw Failure.full(format) }
    return Array("ID3".utf8) + [frames.version, 0, flags] + ID3v2Frames.syncsafeBytes(body.count)
      + body
  }
}
