import SegueCore

/// Reads the ID3 tags that nearly all MP3s have, several times faster than TagLib, and passes over pictures unread.
/// It gives up on anything unusual, which is then left to TagLib.
enum ID3Reader {
  /// The size of a whole ID3v2 tag, given its first ten bytes.
  static func tagSize(header: [UInt8]) -> Int? {
    guard header.count >= 10, header.has("ID3") else { return nil }
    return 10 + syncsafe(header[6..<10]) + (header[3] == 4 && header[5] & 0x10 != 0 ? 10 : 0)
  }

  /// Where the sound ends, before any ID3v1 and APE tags.
  static func audioEnd(of source: any ByteSource) throws -> (
    offset: Int, version1: [UInt8]?, hasAPE: Bool
  ) {
    var end = source.length ?? 0
    let last = try source.bytes(128, at: end - 128)
    // The last 128 bytes of an APE tag can start with the "TAG" of its header, or of a value.
    let hasVersion1 = last.has("TAG") && !last.suffix(32).has("APETAGEX")
    if hasVersion1 { end -= 128 }
    let footer = try source.bytes(32, at: end - 32)
    let hasAPE = footer.has("APETAGEX")
    if hasAPE { end -= footer.part(12, 4).littleEndian + (footer[safe: 23] ?? 0 >= 0x80 ? 32 : 0) }
    return (max(0, end), hasVersion1 ? last : nil, hasAPE)
  }

  static func read(_ source: any ByteSource, version1: [UInt8]?) throws -> RawTags? {
    var tags = RawTags()
    tags.fields.reserveCapacity(10)
    let header = try source.bytes(10, at: 0)
    if let size = tagSize(header: header) {
      guard (2...4).contains(header[3]), header[5] == 0,
        try readFrames(of: source, version: header[3], end: size, into: &tags)
      else { return nil }
    }
    guard let old = version1, old.count == 128 else { return tags }
    func add(_ key: RawTags.Key, _ text: String) {
      tags.add(key, text, claimsLatin1: true, layer: 1)
    }
    for (key, offset, count) in [
      (RawTags.Key.title, 3, 30), (.artist, 33, 30), (.album, 63, 30), (.date, 93, 4),
    ] {
      add(
        key,
        String(
          latin1: old.part(offset, count).prefix { $0 != 0 }.reversed().drop { $0 == 0x20 }
            .reversed()))
    }
    if old[125] == 0, old[126] != 0 { add(.tracknumber, String(old[126])) }
    if old[127] != 255 { add(.genre, String(old[127])) }
    return tags
  }

  /// By a frame's id, read as a number.
  static let keys: [Int: RawTags.Key] = {
    let names: [String: RawTags.Key] = [
      "TIT2 TT2": .title, "TPE1 TP1": .artist, "TALB TAL": .album, "TPE2 TP2": .albumartist,
      "TCOM TCM": .composer,
      "TCON TCO": .genre, "TRCK TRK": .tracknumber, "TPOS TPA": .discnumber, "TDRC TYER TYE": .date,
      "TDOR TORY TOR": .originaldate, "TCMP TCP": .compilation, "TSOT TST": .titlesort,
      "TSOP TSP": .artistsort,
      "TSOA TSA": .albumsort, "TSO2 TS2": .albumartistsort,
    ]
    return Dictionary(
      uniqueKeysWithValues: names.flatMap { ids, key in
        ids.split(separator: " ").map { ($0.utf8.bigEndian, key) }
      })
  }()

  private static func readFrames(
    of source: any ByteSource, version: UInt8, end: Int, into tags: inout RawTags
  ) throws
    -> Bool
  {
    let (idSize, headerSize) = version == 2 ? (3, 6) : (4, 10)
    let head = try source.bytes(min(end, 2048), at: 0)
    func bytes(_ count: Int, at offset: Int) throws -> ArraySlice<UInt8> {
      offset + count <= head.count
        ? head[offset..<(offset + count)] : try source.bytes(count, at: offset)[...]
    }
    var offset = 10
    while offset + headerSize <= end {
      let header = try bytes(headerSize, at: offset)
      guard header.count == headerSize, header.first != 0 else { break }
      let (id, sizeField) = (header.prefix(idSize), header.part(idSize, idSize))
      let size = version == 4 ? syncsafe(sizeField) : sizeField.bigEndian
      offset += headerSize + size
      guard id.allSatisfy({ $0.isASCIIDigit || $0 &- 65 < 26 }), offset <= end,
        version < 4 || sizeField.allSatisfy({ $0 < 0x80 })
      else { return false }
      let key = keys[id.bigEndian]
      guard key != nil || id.has("TXX"), size > 1 else { continue }
      guard version == 2 || header.last == 0 else { return false }
      let body = try bytes(min(size, Limits.tagCharacters * 16), at: offset - size)
      guard let encoding = body.first,
        var values = texts(body.dropFirst(), encoding: encoding)?[...]
      else {
        return false
      }
      guard let key = key ?? values.popFirst().flatMap(RawTags.Key.init(named:)) else { continue }
      for value in values { tags.add(key, value, claimsLatin1: encoding == 0) }
    }
    return true
  }

  static func texts(_ bytes: ArraySlice<UInt8>, encoding: UInt8) -> [String]? {
    if encoding == 0 || encoding == 3 {
      // Bytes that claim UTF-8 and are not are in some code page, like those that claim Latin-1.
      if bytes.allSatisfy({ $0 &- 1 < 0x7F }) { return [String(decoding: bytes, as: UTF8.self)] }
      return bytes.split(separator: 0).map {
        (encoding == 3 || $0.allSatisfy { $0 < 0x80 } ? String(validating: $0, as: UTF8.self) : nil)
          ?? String(latin1: $0)
      }
    }
    guard encoding < 3 else { return nil }
    var isSwapped = encoding == 1
    let units = stride(from: bytes.startIndex, to: bytes.endIndex - 1, by: 2).map {
      UInt16(bytes[$0]) << 8 | UInt16(bytes[$0 + 1])
    }
    return units.split(separator: 0).map { text in
      let hasMark = text.first == 0xFEFF || text.first == 0xFFFE
      if hasMark { isSwapped = text.first == 0xFFFE }
      return String(
        decoding: text.dropFirst(hasMark ? 1 : 0).map { isSwapped ? $0.byteSwapped : $0 },
        as: UTF16.self)
    }
  }

  static func syncsafe(_ bytes: ArraySlice<UInt8>) -> Int {
    bytes.reduce(0) { $0 << 7 | Int($1 & 0x7F) }
  }
}
