import SegueCore

/// The ten bytes that an ID3v2 tag starts with.
struct ID3v2Header {
  struct Flags: OptionSet {
    static let unsynchronised: Flags = Flags(rawValue: 0x80)
    /// In version 2.2 this bit means a compression that was never defined.
    static let extendedHeader: Flags = Flags(rawValue: 0x40)
    static let footer: Flags = Flags(rawValue: 0x10)

    let rawValue: UInt8
  }

  static let size: Int = 10

  /// Nil for a version that was never defined.
  let version: ID3v2Version?
  let flags: Flags
  /// Of the frames and their padding.
  let bodySize: Int

  init(version: ID3v2Version, flags: Flags, bodySize: Int) {
    self.version = version
    self.flags = flags
    self.bodySize = bodySize
  }

  /// Nil if the bytes do not start with one.
  init?(_ bytes: [UInt8]) {
    guard bytes.count >= Self.size, bytes.has("ID3") else { return nil }
    version = ID3v2Version(rawValue: bytes[3])
    flags = Flags(rawValue: bytes[5])
    bodySize = Syncsafe.value(of: bytes[6..<10])
  }

  /// Of the whole tag. A footer is as long as a header.
  var tagSize: Int {
    let hasFooter = version == .four && flags.contains(.footer)
    return Self.size + bodySize + (hasFooter ? Self.size : 0)
  }

  var bytes: [UInt8] {
    let revision: UInt8 = 0
    let numbers = [version?.rawValue ?? 0, revision, flags.rawValue]
    return Array("ID3".utf8) + numbers + Syncsafe.bytes(of: bodySize)
  }
}

/// ID3v2.2, 2.3 or 2.4. A frame's header is its id, its size, and since 2.3 its flags.
enum ID3v2Version: UInt8 {
  case two = 2
  case three = 3
  case four = 4

  /// The width of a frame's id, and of its size too.
  var idSize: Int { self == .two ? 3 : 4 }
  var flagsSize: Int { self == .two ? 0 : 2 }
  var frameHeaderSize: Int { 2 * idSize + flagsSize }

  func frameID(of field: Field) -> String {
    switch self {
    case .two: field.keys.id3.version2
    case .three: field.keys.id3.version3
    case .four: field.keys.id3.version4
    }
  }
}

/// ID3's numbers with seven bits to a byte, which no decoder can take for the start of a frame.
enum Syncsafe {
  static let size: Int = 4
  static let largest: Int = 1 << (bits * size) - 1
  private static let bits: Int = 7
  private static let mask: Int = 0x7F

  static func isValid(_ bytes: ArraySlice<UInt8>) -> Bool {
    bytes.allSatisfy { $0 <= mask }
  }

  static func value(of bytes: ArraySlice<UInt8>) -> Int {
    bytes.reduce(0) { $0 << bits | Int($1) & mask }
  }

  static func bytes(of value: Int) -> [UInt8] {
    (0..<size).reversed().map { UInt8(value >> ($0 * bits) & mask) }
  }
}

extension UInt8 {
  /// Whether it can be in the id of an ID3v2 frame: a capital letter or a digit.
  var isFrameIDLetter: Bool {
    isASCIIDigit || (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(self)
  }
}
