import SegueCore

/// The body of a WMA file's content description: five texts in a fixed order.
struct ASFDescription: StoredTag {
  private static let fields: [(name: String, key: RawTags.Key?)] = [
    ("Title", .title), ("Author", .artist), ("Copyright", nil), ("Description", nil),
    ("Rating", nil),
  ]

  let format: String = "content description"
  var entries: [TagEntry] = []

  init() {}

  init(_ bytes: [UInt8]) throws {
    var texts = TagBytes(bytes, of: format)
    let sizes = try Self.fields.map { _ in try texts.littleEndian(2) }
    for (field, size) in zip(Self.fields, sizes) where size > 0 {
      entries.append(TagEntry(name: field.name, key: field.key, bytes: Array(try texts.take(size))))
    }
  }

  func usualName(of key: RawTags.Key) -> String? { Self.fields.first { $0.key == key }?.name }
  func encode(_ values: [String], named name: String) -> [[UInt8]] { [values.asOneValue.asfBytes] }

  func rendered() -> [UInt8] {
    let texts = Self.fields.map { field in entries.first { $0.name == field.name }?.bytes ?? [] }
    return texts.flatMap { $0.count.littleEndianBytes(2) } + texts.joined()
  }
}

/// The body of one of the lists of named attributes in a WMA file.
struct ASFAttributes: StoredTag {
  enum Kind: String {
    case extended = "extended content description"
    /// These two hold what does not fit the first, such as a field's further values. An edited field leaves them.
    case metadata = "metadata object"
    case library = "metadata library"
  }

  private static let usualNames: [RawTags.Key: String] = [
    .album: "WM/AlbumTitle", .albumartist: "WM/AlbumArtist", .date: "WM/Year",
    .tracknumber: "WM/TrackNumber",
    .discnumber: "WM/PartOfSet", .genre: "WM/Genre", .titlesort: "WM/TitleSortOrder",
    .artistsort: "WM/ArtistSortOrder", .albumsort: "WM/AlbumSortOrder",
    .albumartistsort: "WM/AlbumArtistSortOrder",
  ]

  private let kind: Kind
  var entries: [TagEntry] = []

  init() { kind = .extended }

  init(_ bytes: [UInt8], kind: Kind) throws {
    self.kind = kind
    var list = TagBytes(bytes, of: format)
    let count = try list.littleEndian(2)
    entries = try list.entries(count: count) { attribute in
      let nameBytes =
        try kind == .extended ? Self.takeExtended(&attribute) : Self.takeMetadata(&attribute)
      let name = ID3Reader.texts(nameBytes, encoding: 1)?.first ?? ""
      let usualKey = name == "Author" ? .artist : Self.usualNames.first { $0.value == name }?.key
      return (name, usualKey ?? RawTags.Key(named: name))
    }
  }

  var format: String { kind.rawValue }

  func usualName(of key: RawTags.Key) -> String? { Self.usualNames[key] }

  func encode(_ values: [String], named name: String) -> [[UInt8]] {
    guard kind == .extended else { return [] }
    let textType = [UInt8].zeros(2)
    return [Self.counted(name.asfBytes) + textType + Self.counted(values.asOneValue.asfBytes)]
  }

  func rendered() throws -> [UInt8] {
    guard entries.count <= UInt16.max else { throw Failure.full(format) }
    return entries.count.littleEndianBytes(2) + entryBytes
  }

  private static func counted(_ bytes: [UInt8]) -> [UInt8] {
    bytes.count.littleEndianBytes(2) + bytes
  }

  /// These two take one attribute and give its name.
  private static func takeExtended(_ attribute: inout TagBytes) throws -> ArraySlice<UInt8> {
    let nameSize = try attribute.littleEndian(2)
    let name = try attribute.take(nameSize)
    let valueSize = try attribute.take(4).suffix(2).littleEndian
    _ = try attribute.take(valueSize)
    return name
  }

  private static func takeMetadata(_ attribute: inout TagBytes) throws -> ArraySlice<UInt8> {
    let header = try attribute.take(12)
    let name = try attribute.take(header.part(4, 2).littleEndian)
    _ = try attribute.take(header.part(8, 4).littleEndian)
    return name
  }
}

extension String {
  fileprivate var asfBytes: [UInt8] { utf16LittleEndianBytes + [0, 0] }
}
