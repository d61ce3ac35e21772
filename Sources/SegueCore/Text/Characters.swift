import CUtf8proc

// A byte below a range wraps around to above it, so one comparison tests both ends.
extension UInt8 {
  @inlinable package var isASCIIDigit: Bool { self &- UInt8(ascii: "0") < 10 }
  @inlinable package var isASCIILetter: Bool { withLowerCaseBit &- UInt8(ascii: "a") < 26 }
  @inlinable package var isASCIILetterOrDigit: Bool { isASCIILetter || isASCIIDigit }

  @inlinable package var asciiLowercased: UInt8 {
    let isUpperCase = self &- UInt8(ascii: "A") < 26
    return isUpperCase ? withLowerCaseBit : self
  }

  @inlinable var withLowerCaseBit: UInt8 { self | 0x20 }
}

extension Character {
  var isDigit: Bool { isASCII && isNumber }
  var isAlphanumeric: Bool { isLetter || isNumber }
  var isQuote: Bool { self == "\"" || self == "“" || self == "”" }
}

extension Unicode.Scalar {
  /// Whether it could move the cursor, start an escape sequence or turn the rest of a line around.
  package var isControl: Bool {
    switch value {
    case 0..<0x20, 0x7F..<0xA0: true  // Control codes
    case 0x2028...0x202E: true  // Line breaks, and changes of direction
    case 0x2066...0x2069: true  // Isolated changes of direction
    default: false
    }
  }

  /// The terminal cells that it takes: 0, 1 or 2.
  package var cellWidth: Int {
    if isBelowCombiningMarks { return 1 }
    let isSpacingMark = utf8proc_category(Int32(value)) == UTF8PROC_CATEGORY_MC
    if isSpacingMark { return 1 }
    let continuesHangulSyllable = (0x1160...0x11FF).contains(value)
    if continuesHangulSyllable { return 0 }
    return Int(utf8proc_charwidth(Int32(value)))
  }

  /// True of nearly all Latin letters. None of these is wide, or combines with the one before it.
  var isBelowCombiningMarks: Bool { value < 0x0300 }

  /// None of these combines with the one before it either.
  var isCommonCyrillicOrHan: Bool {
    (0x0400..<0x0460).contains(value) || (0x4E00...0x9FFF).contains(value)
  }
}
