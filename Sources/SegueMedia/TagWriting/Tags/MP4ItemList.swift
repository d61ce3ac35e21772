import SegueCore

/// The body of an MP4 file's `ilst` box.
struct MP4ItemList: StoredTag {
  private static let usualNames: [RawTags.Key: String] = [
    .title: "©nam", .artist: "©ART", .album: "©alb", .albumartist: "aART", .date: "©day",
    .tracknumber: "trkn",
    .discnumber: "disk", .genre: "©gen", .titlesort: "sonm", .artistsort: "soar",
    .albumsort: "soal",
    .albumartistsort: "soaa",
  ]
  /// A genre by its number in ID3v1's list. It gives way to one in words.
  private static let numberedGenre: String = "gnre"

  let format: String = "MP4 item list"
  var entries: [TagEntry] = []
  private var remains: [UInt8] = []

  init(_ bytes: [UInt8]) throws {
    var end = 0
    for item in try MP4Box.children(in: MemorySource(bytes), range: bytes.indices) {
      guard item.range.upperBound <= bytes.count else { throw Failure.damaged(format) }
      let key =
        item.type == Self.numberedGenre
        ? .genre : Self.usualNames.first { $0.value == item.type }?.key
      entries.append(TagEntry(name: item.type, key: key, bytes: Array(bytes[item.range])))
      end = item.range.upperBound
    }
    remains = Array(bytes[end...])
  }

  func usualName(of key: RawTags.Key) -> String? { Self.usualNames[key] }

  func encode(_ values: [String], named name: String) -> [[UInt8]] {
    switch name {
    case Self.numberedGenre:
      return []
    case "trkn", "disk":
      let numbers = values[0].split(separator: "/").map { Int(UInt16($0) ?? 0) }
      let fields = [0, numbers.first ?? 0, numbers[safe: 1] ?? 0] + (name == "trkn" ? [0] : [])
      return [MP4Box.bytes(name, Self.data(fields.flatMap { $0.bigEndianBytes(2) }, isText: false))]
    default:
      return [MP4Box.bytes(name, values.flatMap { Self.data(Array($0.utf8), isText: true) })]
    }
  }

  func rendered() -> [UInt8] { entryBytes + remains }

  private static func data(_ value: [UInt8], isText: Bool) -> [UInt8] {
    let locale = [UInt8].zeros(4)
    return MP4Box.bytes("data", (isText ? 1 : 0).bigEndianBytes(4) + locale + value)
  }
}

extension MP4Box {
  static func bytes(_ type: String, _ body: [UInt8]) -> [UInt8] {
    (body.count + 8).bigEndianBytes(4) + type.latin1Bytes + body
  }
}
