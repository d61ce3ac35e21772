import CUtf8proc

extension String {
  @inlinable package init(latin1 bytes: some Sequence<UInt8>) {
    self.init(UnicodeScalarView(bytes.lazy.map(Unicode.Scalar.init)))
  }

  @inlinable package var nonEmpty: String? { isEmpty ? nil : self }

  /// Whether it has only printable ASCII, for which most work on text can be skipped.
  package var isPlainASCII: Bool {
    var text = self
    return text.withUTF8 { bytes in
      bytes.allSatisfy { $0 >= UInt8(ascii: " ") && $0 <= UInt8(ascii: "~") }
    }
  }

  /// In Unicode's normal form C.
  package var composed: String {
    if isPlainASCII { return self }
    var result: UnsafeMutablePointer<UInt8>?
    let count = utf8proc_map(self, utf8.count, &result, UTF8PROC_COMPOSE)
    defer { free(result) }
    guard count >= 0 else { return self }
    return String(decoding: UnsafeBufferPointer(start: result, count: count), as: UTF8.self)
  }

  /// With a space in place of each control character.
  package var withoutControls: String {
    if isPlainASCII { return self }
    let scalars = unicodeScalars.lazy.map { $0.isControl ? " " : $0 }
    return String(UnicodeScalarView(scalars))
  }

  /// With its first letter in upper case.
  package var capitalized: String { prefix(1).uppercased() + dropFirst() }

  /// Lengthened on the left to so many characters.
  package func padded(to length: Int, with filler: Character = " ") -> String {
    String(repeating: filler, count: Swift.max(0, length - count)) + self
  }

  /// Lengthened on the right, with spaces, to so many characters.
  package func filled(to length: Int) -> String {
    self + String(repeating: " ", count: Swift.max(0, length - count))
  }
}

extension StringProtocol {
  /// Without white space at either end.
  package var trimmed: String {
    guard let first = firstIndex(where: { !$0.isWhitespace }),
      let last = lastIndex(where: { !$0.isWhitespace })
    else { return "" }
    return String(self[first...last])
  }

  /// The lines, ended by LF, CRLF or CR.
  package var lines: [String] {
    let lines = split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
    return lines.map { String($0) }
  }

  /// The trimmed text before and after the first `separator`.
  package func cut(at separator: Character) -> (before: String, after: String)? {
    guard let position = firstIndex(of: separator) else { return nil }
    return (before: self[..<position].trimmed, after: self[index(after: position)...].trimmed)
  }
}
