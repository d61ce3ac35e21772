import SegueCore

/// One object of a WMA file: a GUID, a size and a body.
struct ASFObject {
  /// The two halves of a GUID as the file stores it.
  struct GUID: Equatable {
    static let properties: GUID = GUID(0xA1DC_AB8C_47A9_CF11, 0x8EE4_00C0_0C20_5365)
    static let headerExtension: GUID = GUID(0xB503_BF5F_2EA9_CF11, 0x8EE3_00C0_0C20_5365)
    static let description: GUID = GUID(0x3326_B275_8E66_CF11, 0xA6D9_00AA_0062_CE6C)
    static let extendedDescription: GUID = GUID(0x40A4_D0D2_07E3_D211, 0x97F0_00A0_C95E_A850)
    static let metadata: GUID = GUID(0xEACB_F8C5_AF5B_7748, 0x8467_AA8C_44FA_4CCA)
    static let metadataLibrary: GUID = GUID(0x941C_2344_9894_D149, 0xA141_1D13_4E45_7054)

    fileprivate static let size: Int = 16

    fileprivate let bytes: [UInt8]

    fileprivate init(bytes: [UInt8]) {
      self.bytes = bytes
    }

    private init(_ high: UInt, _ low: UInt) {
      bytes = [high, low].flatMap { Int(bitPattern: $0).bigEndianBytes(Self.size / 2) }
    }
  }

  /// As messages call the part of the file that these are in.
  static let format: String = "ASF header"
  private static let sizeWidth: Int = 8
  private static let headerSize: Int = GUID.size + sizeWidth

  let id: GUID
  /// With its header.
  let range: Range<Int>

  init(in source: any ByteSource, at offset: Int, before end: Int) throws {
    let header = try source.bytes(Self.headerSize, at: offset)
    let size = header.part(GUID.size, Self.sizeWidth).littleEndian
    guard size >= Self.headerSize, size <= end - offset else { throw Failure.damaged(Self.format) }
    id = GUID(bytes: Array(header.prefix(GUID.size)))
    range = offset..<(offset + size)
  }

  /// The objects that fill a range.
  static func all(in source: any ByteSource, range: Range<Int>) throws -> [ASFObject] {
    var objects: [ASFObject] = []
    var offset = range.lowerBound
    while offset < range.upperBound {
      guard objects.count < Limits.tagEntries else { throw Failure.tooManyEntries }
      let object = try ASFObject(in: source, at: offset, before: range.upperBound)
      objects.append(object)
      offset = object.range.upperBound
    }
    return objects
  }

  static func bytes(_ id: GUID, _ body: [UInt8]) -> [UInt8] {
    id.bytes + (headerSize + body.count).littleEndianBytes(sizeWidth) + body
  }

  var body: Range<Int> { range.dropFirst(Self.headerSize) }

  var size: StoredNumber {
    StoredNumber(offset: range.lowerBound + GUID.size, width: Self.sizeWidth, isBigEndian: false)
  }

  /// The number at some offsets from the start of its body.
  func number(at offsets: Range<Int>) -> StoredNumber {
    let start = body.lowerBound + offsets.lowerBound
    return StoredNumber(offset: start, width: offsets.count, isBigEndian: false)
  }
}
