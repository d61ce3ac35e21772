import CUtf8proc

extension UInt8 {
  @inlinable package var isASCIIDigit: Bool { self &- 48 < 10 }
  @inlinable package var isASCIILetter: Bool { (self | 0x20) &- 97 < 26 }
  @inlinable package var asciiLowercased: UInt8 { self &- 65 < 26 ? self | 0x20 : self }
}

extension Unicode.Scalar {
  /// Whether it could move the cursor, start an escape sequence or turn the rest of a line around.
  package var isControl: Bool {
    switch value {
    case 0..<0x20, 0x7F..<0xA0, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }

  /// The terminal cells that it takes: 0, 1 or 2.
  package var cellWidth: Int {
    if value < 0x300 { return 1 }
    if utf8proc_category(Int32(value)) == UTF8PROC_CATEGORY_MC { return 1 }
    return (0x1160...0x11FF).contains(value) ? 0 : Int(utf8proc_charwidth(Int32(value)))
  }
}

extension String {
  @inlinable package init(latin1 bytes: some Sequence<UInt8>) {
    self.init(UnicodeScalarView(bytes.lazy.map(Unicode.Scalar.init)))
  }

  package var isPlainASCII: Bool {
    var text = self
    return text.withUTF8 { $0.allSatisfy { $0 >= 0x20 && $0 < 0x7F } }
  }
  @inlinable package var nonEmpty: String? { isEmpty ? nil : self }
  package var composed: String {
    if isPlainASCII { return self }
    var result: UnsafeMutablePointer<UInt8>?
    let count = utf8proc_map(self, utf8.count, &result, UTF8PROC_COMPOSE)
    defer { free(result) }
    return count < 0
      ? self : String(decoding: UnsafeBufferPointer(start: result, count: count), as: UTF8.self)
  }

  package var withoutControls: String {
    isPlainASCII
      ? self : String(UnicodeScalarView(unicodeScalars.lazy.map { $0.isControl ? " " : $0 }))
  }

  /// A tag as the library keeps it: composed, on one line, of bounded length. Nil when nothing is left.
  package var tidied: String? {
    if isPlainASCII, utf8.count <= Limits.tagCharacters, utf8.first != 0x20, utf8.last != 0x20 {
      return nonEmpty
    }
    // Nothing combines in Latin, Cyrillic or Chinese text that has no marks, so it is composed already.
    let isSimple = unicodeScalars.allSatisfy {
      !$0.isControl
        && ($0.value < 0x300 || (0x400..<0x460).contains($0.value)
          || (0x4E00...0x9FFF).contains($0.value))
    }
    if isSimple, utf8.count <= Limits.tagCharacters, first?.isWhitespace == false,
      last?.isWhitespace == false
    {
      return self
    }
    var kept = UnicodeScalarView()
    var rest = unicodeScalars.prefix(Limits.tagCharacters)
    while let scalar = rest.popFirst() {
      if scalar == "\u{1B}", rest.first == "[" {
        rest = rest.dropFirst().drop { (0x20..<0x40).contains($0.value) }.dropFirst()
      } else if scalar.isControl {
        if scalar.properties.isWhitespace, kept.last != " " { kept.append(" ") }
      } else if scalar != "\u{FEFF}" {
        kept.append(scalar)
      }
    }
    return String(kept).trimmed.composed.nonEmpty
  }

  package func padded(to length: Int, with filler: Character = " ") -> String {
    String(repeating: filler, count: Swift.max(0, length - count)) + self
  }

  package func filled(to length: Int) -> String {
    self + String(repeating: " ", count: Swift.max(0, length - count))
  }
  package var capitalized: String { prefix(1).uppercased() + dropFirst() }
}

extension StringProtocol {
  package var trimmed: String {
    guard let first = firstIndex(where: { !$0.isWhitespace }),
      let last = lastIndex(where: { !$0.isWhitespace })
    else { return "" }
    return String(self[first...last])
  }

  /// The trimmed text before and after the first `separator`.
  package func cut(at separator: Character) -> (before: String, after: String)? {
    firstIndex(of: separator).map { (self[..<$0].trimmed, self[index(after: $0)...].trimmed) }
  }

  /// The lines, ended by LF, CRLF or CR.
  package var lines: [String] {
    split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }.map {
      String($0)
    }
  }
}
