/// The little that Core must know of how URLs are spelled, to tell them from paths and to show
/// them. Parsing and resolving are left to libcurl, which is loaded only to go on the network.
package enum URLSyntax {
  /// What follows the scheme.
  package static let separator: [UInt8] = Array("://".utf8)

  /// The lower-case scheme of anything spelled `scheme://…`.
  package static func scheme(of bytes: [UInt8]) -> String? {
    let name = bytes.prefix(while: \.isASCIILetterOrDigit)
    let isDriveLetter = name.count == 1
    guard !name.isEmpty, !isDriveLetter else { return nil }
    guard bytes.dropFirst(name.count).starts(with: separator) else { return nil }
    return String(decoding: name, as: UTF8.self).lowercased()
  }

  /// Spells each byte as `%XX`, except those that `isKept` chooses, which must be ASCII.
  package static func percentEncoded(_ bytes: [UInt8], keeping isKept: (UInt8) -> Bool) -> String {
    var encoded = ""
    for byte in bytes {
      if isKept(byte) {
        encoded.unicodeScalars.append(Unicode.Scalar(byte))
      } else {
        encoded += "%" + String(byte, radix: 16, uppercase: true).padded(to: 2, with: "0")
      }
    }
    return encoded
  }

  /// Text as it can stand anywhere in a URL.
  package static func escaped(_ text: String) -> String {
    escaped(bytes: Array(text.utf8), sparing: "")
  }

  /// Escapes all but the characters that mean nothing in a URL, and some ASCII `delimiters`.
  static func escaped(bytes: [UInt8], sparing delimiters: String) -> String {
    percentEncoded(bytes) { byte in
      let isUnreserved = byte.isASCIILetterOrDigit || "-._~".utf8.contains(byte)
      return isUnreserved || delimiters.utf8.contains(byte)
    }
  }

  /// A `%` that starts no escape stays as it is. So does `%00`, which would cut a path short.
  package static func percentDecoded(_ bytes: [UInt8]) -> [UInt8] {
    var decoded: [UInt8] = []
    decoded.reserveCapacity(bytes.count)
    var rest = bytes[...]
    while let byte = rest.popFirst() {
      if byte == UInt8(ascii: "%"), let escaped = hexadecimalByte(atStartOf: rest), escaped != 0 {
        decoded.append(escaped)
        rest = rest.dropFirst(2)
      } else {
        decoded.append(byte)
      }
    }
    return decoded
  }

  private static func hexadecimalByte(atStartOf bytes: ArraySlice<UInt8>) -> UInt8? {
    let digits = bytes.lazy.map { Character(Unicode.Scalar($0)).hexDigitValue }
    guard let high = digits.first ?? nil, let low = digits.dropFirst().first ?? nil else {
      return nil
    }
    return UInt8(high * 16 + low)
  }
}
