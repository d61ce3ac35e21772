import SegueCore

/// The header of a WMA file: a list of objects, each a GUID, a size and a body. One of them holds a second such list.
struct ASFFile {
  /// The two halves of a GUID as the file stores it.
  private struct GUID: Equatable {
    static let properties: GUID = GUID(high: 0xA1DC_AB8C_47A9_CF11, low: 0x8EE4_00C0_0C20_5365)
    static let headerExtension: GUID = GUID(high: 0xB503_BF5F_2EA9_CF11, low: 0x8EE3_00C0_0C20_5365)
    static let description: GUID = GUID(high: 0x3326_B275_8E66_CF11, low: 0xA6D9_00AA_0062_CE6C)
    static let extendedDescription: GUID = GUID(
      high: 0x40A4_D0D2_07E3_D211, low: 0x97F0_00A0_C95E_A850)
    static let metadata: GUID = GUID(high: 0xEACB_F8C5_AF5B_7748, low: 0x8467_AA8C_44FA_4CCA)
    static let metadataLibrary: GUID = GUID(high: 0x941C_2344_9894_D149, low: 0xA141_1D13_4E45_7054)

    let high: UInt
    let low: UInt

    var bytes: [UInt8] { [high, low].flatMap { Int(bitPattern: $0).bigEndianBytes(8) } }
  }

  private struct Object {
    static let headerSize: Int = 24

    let id: GUID
    let range: Range<Int>

    var body: Range<Int> { range.dropFirst(Self.headerSize) }

    func number(at offset: Int, width: Int) -> StoredNumber {
      StoredNumber(offset: range.lowerBound + offset, width: width, isBigEndian: false)
    }

    var size: StoredNumber { number(at: 16, width: 8) }
  }

  private let source: any ByteSource
  private let start: Int

  init(_ source: any ByteSource, from start: Int) {
    self.source = source
    self.start = start
  }

  func sites() throws -> [TagSite] {
    let header = try object(at: start, before: source.length ?? 0)
    let children = try objects(in: header.body.dropFirst(6))
    // A recording of a broadcast states no true file size.
    let fileSize = try children.filter { $0.id == .properties }.map { $0.number(at: 40, width: 8) }
      .filter {
        try $0.value(in: source) >= header.range.count
      }
    let sizes = [header.size] + fileSize
    var sites: [TagSite] = []
    for child in children where child.id != .properties {
      if child.id == .headerExtension {
        let innerSizes = sizes + [child.size, child.number(at: 42, width: 4)]
        sites += try objects(in: child.body.dropFirst(22)).map {
          try site(of: $0, countedBy: innerSizes)
        }
      } else {
        sites.append(try site(of: child, countedBy: sizes))
      }
    }
    let mainTags: [(GUID, any StoredTag)] = [
      (.description, ASFDescription()), (.extendedDescription, ASFAttributes()),
    ]
    for (id, tag) in mainTags where !children.contains(where: { $0.id == id }) {
      let end = header.range.upperBound
      let count = header.number(at: 24, width: 4)
      sites.append(
        TagSite(tag: tag, isMain: true) {
          ByteChange.replacing(end..<end, with: Self.bytes(id, $0), countedBy: sizes) + [
            .add(1, to: count)
          ]
        })
    }
    return sites
  }

  private func site(of object: Object, countedBy sizes: [StoredNumber]) throws -> TagSite {
    let body = try source.tagBytes(in: object.body, of: "ASF header")
    let tag: any StoredTag =
      switch object.id {
      case .description: try ASFDescription(body)
      case .extendedDescription: try ASFAttributes(body, kind: .extended)
      case .metadata: try ASFAttributes(body, kind: .metadata)
      case .metadataLibrary: try ASFAttributes(body, kind: .library)
      default: OpaqueTag("ASF header", bytes: body)
      }
    return TagSite(tag: tag, isMain: [.description, .extendedDescription].contains(object.id)) {
      ByteChange.replacing(object.range, with: Self.bytes(object.id, $0), countedBy: sizes)
    }
  }

  private static func bytes(_ id: GUID, _ body: [UInt8]) -> [UInt8] {
    id.bytes + (Object.headerSize + body.count).littleEndianBytes(8) + body
  }

  private func objects(in range: Range<Int>) throws -> [Object] {
    var objects: [Object] = []
    while case let offset = objects.last?.range.upperBound ?? range.lowerBound,
      offset < range.upperBound
    {
      guard objects.count < Limits.tagEntries else { throw Failure.tooManyEntries }
      objects.append(try object(at: offset, before: range.upperBound))
    }
    return objects
  }

  private func object(at offset: Int, before end: Int) throws -> Object {
    let header = try source.bytes(Object.headerSize, at: offset)
    let size = header.part(16, 8).littleEndian
    guard size >= Object.headerSize, size <= end - offset else {
      throw Failure.damaged("ASF header")
    }
    let halves = header.prefix(16).chunks(of: 8).map { UInt(bitPattern: $0.bigEndian) }
    return Object(id: GUID(high: halves[0], low: halves[1]), range: offset..<(offset + size))
  }
}
