import SegueCore

/// The encodings of ID3v2's text frames. A frame's first byte names one.
enum ID3Encoding: UInt8 {
  case latin1 = 0
  /// Each text should start with a byte order mark. Until one does, it is little-endian.
  case utf16 = 1
  case utf16BigEndian = 2
  case utf8 = 3

  private static let byteOrderMark: UInt16 = 0xFEFF

  /// The texts between the zeros that separate them.
  func texts(in bytes: ArraySlice<UInt8>) -> [String] {
    switch self {
    case .latin1, .utf8: singleByteTexts(in: bytes)
    case .utf16, .utf16BigEndian: doubleByteTexts(in: bytes)
    }
  }

  /// The text in the body of a comment frame, after its encoding, language and description. Empty
  /// if it has a description, since programs keep their data in those.
  func plainComment(in body: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    var rest = body.dropFirst(1 + "eng".count)
    let unitSize = self == .latin1 || self == .utf8 ? 1 : 2
    let firstUnit = UInt16(truncatingIfNeeded: rest.prefix(unitSize).bigEndian)
    let isMarked = [firstUnit, firstUnit.byteSwapped].contains(Self.byteOrderMark)
    if isMarked { rest = rest.dropFirst(unitSize) }
    return rest.prefix(unitSize).isAllZero ? rest.dropFirst(unitSize) : []
  }

  func bytes(of texts: [String]) -> [UInt8] {
    switch self {
    case .latin1:
      return Array(texts.map(\.latin1Bytes).joined(separator: [0]))
    case .utf8:
      return Array(texts.joined(separator: "\0").utf8)
    case .utf16:
      return texts.map { "\u{FEFF}" + $0 }.joined(separator: "\0").utf16LittleEndianBytes
    case .utf16BigEndian:
      return texts.joined(separator: "\0").utf16.flatMap { Int($0).bigEndianBytes(2) }
    }
  }

  private func singleByteTexts(in bytes: ArraySlice<UInt8>) -> [String] {
    let isOneASCIIText = bytes.allSatisfy { (1..<0x80).contains($0) }
    if isOneASCIIText { return [String(decoding: bytes, as: UTF8.self)] }
    return bytes.split(separator: 0).map { text in
      guard self == .utf8 || text.isAllASCII else { return String(latin1: text) }
      // Bytes that claim UTF-8 and are not are in some code page, like those that claim Latin-1.
      return String(validating: text, as: UTF8.self) ?? String(latin1: text)
    }
  }

  private func doubleByteTexts(in bytes: ArraySlice<UInt8>) -> [String] {
    let bigEndianUnits = stride(from: bytes.startIndex, to: bytes.endIndex - 1, by: 2).map {
      UInt16(bytes[$0]) << 8 | UInt16(bytes[$0 + 1])
    }
    var isLittleEndian = self == .utf16
    var texts: [String] = []
    for var units in bigEndianUnits.split(separator: 0) {
      if units.first == Self.byteOrderMark || units.first == Self.byteOrderMark.byteSwapped {
        isLittleEndian = units.removeFirst() != Self.byteOrderMark
      }
      let ordered = units.map { isLittleEndian ? $0.byteSwapped : $0 }
      texts.append(String(decoding: ordered, as: UTF16.self))
    }
    return texts
  }
}
