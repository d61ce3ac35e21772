import SegueCore

/// The tag of Monkey's Audio, WavPack and Musepack, which some MP3s have too.
struct APETag: StoredTag {
  /// The size of its footer, and of its header if it has one.
  static let footerSize: Int = 32
  private static let hasHeader: Int = 1 << 31
  private static let isHeader: Int = 1 << 29
  private static let usualNames: [RawTags.Key: String] = [
    .title: "Title", .artist: "Artist", .album: "Album", .albumartist: "Album Artist",
    .date: "Year",
    .tracknumber: "Track", .discnumber: "Disc", .genre: "Genre", .titlesort: "TITLESORT",
    .artistsort: "ARTISTSORT",
    .albumsort: "ALBUMSORT", .albumartistsort: "ALBUMARTISTSORT",
  ]

  let format: String = "APE tag"
  var entries: [TagEntry] = []
  private var version: Int = 2000
  private var flags: Int = hasHeader
  private var remains: [UInt8] = []

  init() {}

  init(_ bytes: [UInt8]) throws {
    let footer = bytes.suffix(Self.footerSize)
    version = footer.part(8, 4).littleEndian
    flags = footer.part(20, 4).littleEndian
    let headerSize = flags & Self.hasHeader == 0 ? 0 : Self.footerSize
    // A header that is promised and missing would make the last of the sound part of the tag.
    guard headerSize == 0 || bytes.has("APETAGEX") else { throw Failure.damaged(format) }
    var items = TagBytes(Array(bytes.dropFirst(headerSize).dropLast(Self.footerSize)), of: format)
    entries = try items.entries(count: footer.part(16, 4).littleEndian) { item in
      let size = try item.littleEndian(4)
      let isText = try item.littleEndian(4) & 0b110 == 0
      let name = item.rest.prefix { $0 != 0 }
      _ = try item.take(name.count + 1 + size)
      return (String(latin1: name), isText ? RawTags.Key(named: String(latin1: name)) : nil)
    }
    remains = Array(items.rest)
  }

  func usualName(of key: RawTags.Key) -> String? { Self.usualNames[key] }

  func encode(_ values: [String], named name: String) -> [[UInt8]] {
    let value = Array(values.joined(separator: "\0").utf8)
    let header = value.count.littleEndianBytes(4) + .zeros(4)
    return [header + name.latin1Bytes + [0] + value]
  }

  func rendered() -> [UInt8] {
    let items = entryBytes + remains
    func summary(flags: Int) -> [UInt8] {
      let numbers = [version, items.count + Self.footerSize, entries.count, flags, 0, 0]
      return Array("APETAGEX".utf8) + numbers.flatMap { $0.littleEndianBytes(4) }
    }
    let header = flags & Self.hasHeader == 0 ? [] : summary(flags: flags | Self.isHeader)
    return header + items + summary(flags: flags)
  }
}
