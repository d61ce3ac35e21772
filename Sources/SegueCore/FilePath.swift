/// A file's path, or a URL, as the bytes the system knows it by. It is decoded only to be shown.
package struct FilePath: Hashable, Comparable, Sendable, CustomStringConvertible,
  ExpressibleByStringLiteral
{
  package var bytes: [UInt8]

  package init(bytes: [UInt8]) { self.bytes = bytes }
  package init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }
  package init(_ text: String) { bytes = Array(text.utf8) }
  package init(stringLiteral text: String) { self.init(text) }

  package static func < (left: FilePath, right: FilePath) -> Bool {
    left.bytes.lexicographicallyPrecedes(right.bytes)
  }

  package static func / (folder: FilePath, name: FilePath) -> FilePath {
    var joined = folder
    joined.bytes.reserveCapacity(folder.bytes.count + name.bytes.count + 1)
    if folder.bytes.last != slash { joined.bytes.append(slash) }
    joined.bytes += name.bytes
    return joined
  }

  private static let slash: UInt8 = UInt8(ascii: "/")
  private static let dot: UInt8 = UInt8(ascii: ".")
}

extension FilePath {
  /// The exact text, with U+FFFD for bytes that are not UTF-8. It may hold a password: show `description`.
  package var text: String { String(decoding: bytes, as: UTF8.self) }

  /// The text with any user name and password taken out of a URL.
  package var redacted: String {
    guard isURL, let start = bytes.firstIndex(of: Self.slash).map({ $0 + 2 }) else { return text }
    let host = bytes[start...].prefix { $0 != Self.slash }
    guard let at = host.lastIndex(of: UInt8(ascii: "@")) else { return text }
    return String(decoding: bytes[..<start] + bytes[(at + 1)...], as: UTF8.self)
  }

  /// Text that is safe for the screen and the log.
  package var description: String { redacted.withoutControls }

  package var isAbsolute: Bool { bytes.first == Self.slash }
  package var isURL: Bool { !isAbsolute && (scheme == "http" || scheme == "https") }

  /// The lower-case scheme of anything spelled `scheme://…`.
  package var scheme: String? {
    let letters = bytes.prefix { $0.isASCIILetter || $0.isASCIIDigit }
    guard letters.count > 1, bytes.dropFirst(letters.count).starts(with: "://".utf8) else {
      return nil
    }
    return String(decoding: letters, as: UTF8.self).lowercased()
  }

  package var name: FilePath {
    FilePath(bytes: bytes[(bytes.lastIndex(of: Self.slash).map { $0 + 1 } ?? 0)...])
  }

  package var parent: FilePath {
    guard let last = bytes.lastIndex(of: Self.slash) else { return "." }
    return FilePath(bytes: bytes[..<max(1, last)])
  }

  package var components: [FilePath] {
    bytes.split(separator: Self.slash).map { FilePath(bytes: $0) }
  }
  package var isHidden: Bool { name.bytes.first == Self.dot }

  private var extensionDot: Int? {
    guard let index = bytes.lastIndex(where: { $0 == Self.dot || $0 == Self.slash }),
      bytes[index] == Self.dot,
      index > 0, bytes[index - 1] != Self.slash
    else { return nil }
    return index
  }

  /// The extension in lower case, without its dot.
  package var fileExtension: String {
    extensionDot.map { String(decoding: bytes[($0 + 1)...].map(\.asciiLowercased), as: UTF8.self) }
      ?? ""
  }

  package var withoutExtension: FilePath {
    FilePath(bytes: bytes[..<(extensionDot ?? bytes.count)])
  }

  package func appending(_ suffix: String) -> FilePath { FilePath(bytes: bytes + suffix.utf8) }

  /// Whether `other` is this path or lies below it.
  package func contains(_ other: FilePath) -> Bool {
    other.bytes.starts(with: bytes)
      && (other.bytes.count == bytes.count || bytes.last == Self.slash
        || other.bytes[bytes.count] == Self.slash)
  }

  /// This path, which lies at or below `old`, at the same place below `new`.
  package func rebased(from old: FilePath, to new: FilePath) -> FilePath {
    let rest = bytes.dropFirst(old.bytes.count).drop { $0 == Self.slash }
    return rest.isEmpty ? new : new / FilePath(bytes: rest)
  }

  /// The absolute path without `.`, `..` or repeated slashes. Links are kept, and a URL stays as it is.
  package func absolute(in folder: FilePath) -> FilePath {
    if scheme == "file" {
      let local = FilePath(bytes: bytes.dropFirst("file://".utf8.count).drop { $0 != Self.slash })
      return local.percentDecoded.absolute(in: folder)
    }
    if scheme != nil { return self }
    var parts: [FilePath] = []
    for part in (isAbsolute ? self : folder / self).components where part != "." {
      if part == ".." { _ = parts.popLast() } else { parts.append(part) }
    }
    return parts.reduce("/", /)
  }

  package func expandingTilde(home: FilePath) -> FilePath {
    FilePath("~").contains(self) ? rebased(from: "~", to: home) : self
  }
  package func abbreviated(home: FilePath) -> FilePath {
    home != "/" && home.contains(self) ? rebased(from: home, to: "~") : self
  }

  package func relative(to folder: FilePath) -> FilePath {
    let (own, base) = (components, folder.components)
    let shared = zip(own, base).prefix { $0 == $1 }.count
    let parts = Array(repeating: "..", count: base.count - shared) + own[shared...]
    return FilePath(bytes: parts.map(\.bytes).joined(separator: [Self.slash]))
  }

  package var percentDecoded: FilePath {
    var decoded: [UInt8] = []
    var index = 0
    while index < bytes.count {
      if bytes[index] == UInt8(ascii: "%"), index + 2 < bytes.count,
        bytes[index + 1] != UInt8(ascii: "+"),
        let byte = UInt8(
          String(decoding: bytes[(index + 1)...(index + 2)], as: UTF8.self), radix: 16), byte != 0
      {
        decoded.append(byte)
        index += 3
      } else {
        decoded.append(bytes[index])
        index += 1
      }
    }
    return FilePath(bytes: decoded)
  }

  /// A `file://` URL for a path; a URL without its password.
  package var uri: String {
    if isURL { return redacted }
    let escaped = bytes.map { byte in
      byte.isASCIILetter || byte.isASCIIDigit || "/-._~".utf8.contains(byte)
        ? String(Unicode.Scalar(byte))
        : "%" + String(byte, radix: 16, uppercase: true).padded(to: 2, with: "0")
    }
    return "file://" + escaped.joined()
  }

  /// What to call a song that has no title.
  package var titleFromName: String {
    let file =
      isURL
      ? FilePath(bytes: FilePath(redacted).bytes.prefix { $0 != UInt8(ascii: "?") }).percentDecoded
      : self
    let stem = file.name.withoutExtension.bytes
    let text = String(validating: stem, as: UTF8.self) ?? String(latin1: stem)
    return text.tidied ?? description
  }
}
