import SegueCore

extension Int {
  func littleEndianBytes(_ width: Int) -> [UInt8] {
    (0..<width).map { UInt8(truncatingIfNeeded: self >> (8 * $0)) }
  }

  func bigEndianBytes(_ width: Int) -> [UInt8] {
    littleEndianBytes(width).reversed()
  }
}

extension Int32 {
  /// Nil for the zero by which a C library says that it does not know.
  var positive: Int? { self > 0 ? Int(self) : nil }
}

extension String {
  init(nulTerminated text: [CChar]) {
    let bytes = text.prefix { $0 != 0 }.map(UInt8.init(truncatingIfNeeded:))
    self.init(decoding: bytes, as: UTF8.self)
  }

  /// The inverse of `String(latin1:)`.
  var latin1Bytes: [UInt8] { unicodeScalars.map { UInt8(truncatingIfNeeded: $0.value) } }
  var utf16LittleEndianBytes: [UInt8] { utf16.flatMap { Int($0).littleEndianBytes(2) } }
}

extension Sequence<UInt8> {
  var isAllZero: Bool { allSatisfy { $0 == 0 } }
  var isAllASCII: Bool { allSatisfy { $0 < 0x80 } }
  /// Whether there is more than spaces and control characters.
  var hasVisibleByte: Bool { contains { $0 > UInt8(ascii: " ") } }
}

extension [UInt8] {
  static func zeros(_ count: Int) -> [UInt8] { [UInt8](repeating: 0, count: count) }
}
