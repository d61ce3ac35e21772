import SegueCore

/// Turns a text file of unknown encoding into text.
package enum TextDecoding {
  /// Whether it is neither UTF-8 nor UTF-16, which has zeros.
  static func isInCodePage(_ bytes: [UInt8]) -> Bool {
    !bytes.contains(0) && String(validating: bytes, as: UTF8.self) == nil
  }

  /// The text without a byte order mark. A byte that means nothing in its encoding becomes U+FFFD.
  package static func decode(_ bytes: [UInt8]) -> String {
    // uchardet takes UTF-8 with only one accented letter, as in "Motörhead", for a code page.
    let text = String(validating: bytes, as: UTF8.self) ?? Charset(detectedIn: bytes).decode(bytes)
    return text.unicodeScalars.first == "\u{FEFF}" ? String(text.unicodeScalars.dropFirst()) : text
  }
}
