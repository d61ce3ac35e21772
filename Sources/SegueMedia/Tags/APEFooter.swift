import SegueCore

/// The last 32 bytes of an APE tag. Its header, if it has one, differs from them by one flag.
struct APEFooter {
  static let size: Int = 32
  private static let hasHeaderFlag: Int = 1 << 31
  private static let isHeaderFlag: Int = 1 << 29
  private static let reservedSize: Int = 8

  private var version: Int = 2000
  /// Of the items and the footer.
  var statedSize: Int = size
  var itemCount: Int = 0
  private var flags: Int = hasHeaderFlag

  /// That of a new tag.
  init() {}

  /// Nil if the bytes do not start with one.
  init?(_ bytes: ArraySlice<UInt8>) {
    guard bytes.has("APETAGEX") else { return nil }
    version = bytes.part(8, 4).littleEndian
    statedSize = bytes.part(12, 4).littleEndian
    itemCount = bytes.part(16, 4).littleEndian
    flags = bytes.part(20, 4).littleEndian
  }

  var headerSize: Int { flags & Self.hasHeaderFlag == 0 ? 0 : Self.size }
  var tagSize: Int { headerSize + statedSize }

  var bytes: [UInt8] { bytes(flags: flags) }
  var headerBytes: [UInt8] { headerSize == 0 ? [] : bytes(flags: flags | Self.isHeaderFlag) }

  private func bytes(flags: Int) -> [UInt8] {
    let numbers = [version, statedSize, itemCount, flags].flatMap { $0.littleEndianBytes(4) }
    return Array("APETAGEX".utf8) + numbers + .zeros(Self.reservedSize)
  }
}
