/// A path in the file system, as the bytes the system knows it by. It is decoded only to be shown.
package struct FilePath: Sendable {
  package var bytes: [UInt8]

  package init(bytes: [UInt8]) { self.bytes = bytes }
  package init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }
  package init(_ text: String) { bytes = Array(text.utf8) }

  private static let slash: UInt8 = UInt8(ascii: "/")
  private static let dot: UInt8 = UInt8(ascii: ".")
}

extension FilePath: ExpressibleByStringLiteral {
  package init(stringLiteral text: String) { self.init(text) }
}

extension FilePath: Hashable {
  /// An array would hash its bytes one at a time, and a rescan hashes every name several times.
  package func hash(into hasher: inout Hasher) {
    bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
  }
}

extension FilePath: Comparable {
  package static func < (left: FilePath, right: FilePath) -> Bool {
    left.bytes.lexicographicallyPrecedes(right.bytes)
  }
}

extension FilePath: CustomStringConvertible {
  /// The exact text, with U+FFFD for bytes that are not UTF-8.
  package var text: String { String(decoding: bytes, as: UTF8.self) }

  /// Text that is safe for the screen and the log.
  package var description: String {
    text.withoutControls
  }
}

// MARK: - Parts

extension FilePath {
  package var isAbsolute: Bool { bytes.first == Self.slash }
  package var isHidden: Bool { name.bytes.first == Self.dot }

  /// What follows the last slash.
  package var name: FilePath {
    guard let lastSlash = bytes.lastIndex(of: Self.slash) else { return self }
    return FilePath(bytes: bytes[(lastSlash + 1)...])
  }

  /// The root is its own parent.
  package var parent: FilePath {
    guard let lastSlash = bytes.lastIndex(of: Self.slash) else { return "." }
    return lastSlash == 0 ? "/" : FilePath(bytes: bytes[..<lastSlash])
  }

  package var components: [FilePath] {
    bytes.split(separator: Self.slash).map { FilePath(bytes: $0) }
  }

  /// In lower case and without its dot. Empty if there is none.
  package var fileExtension: String {
    guard let extensionDot else { return "" }
    return String(decoding: bytes[(extensionDot + 1)...].map(\.asciiLowercased), as: UTF8.self)
  }

  package var isCueSheet: Bool {
    // A scan asks of every file, and most are turned down by their last letter.
    bytes.last?.asciiLowercased == UInt8(ascii: "e") && fileExtension == "cue"
  }

  package var withoutExtension: FilePath {
    guard let extensionDot else { return self }
    return FilePath(bytes: bytes[..<extensionDot])
  }

  /// What to call a song that has no title.
  package var titleFromName: String {
    tidiedStem ?? description
  }

  /// The name as a tag would hold it.
  package var tidiedName: String { name.tidiedText ?? "" }

  /// The same without its extension. Nil when nothing is left.
  var tidiedStem: String? { name.withoutExtension.tidiedText }

  private var tidiedText: String? {
    let text = String(validating: bytes, as: UTF8.self) ?? String(latin1: bytes)
    return text.tidied
  }

  /// The index of the name's last dot, unless that only marks the name as hidden.
  private var extensionDot: Int? {
    let lastMark = bytes.lastIndex { $0 == Self.dot || $0 == Self.slash }
    guard let lastMark, bytes[lastMark] == Self.dot else { return nil }
    let startsName = lastMark == 0 || bytes[lastMark - 1] == Self.slash
    return startsName ? nil : lastMark
  }
}

// MARK: - Combining

extension FilePath {
  package static func / (folder: FilePath, name: FilePath) -> FilePath {
    var joined = folder
    joined.bytes.reserveCapacity(folder.bytes.count + 1 + name.bytes.count)
    if folder.bytes.last != slash { joined.bytes.append(slash) }
    joined.bytes += name.bytes
    return joined
  }

  /// The path with more on the end of its name.
  package func appending(_ suffix: String) -> FilePath {
    FilePath(bytes: bytes + suffix.utf8)
  }

  /// Whether `other` is this path or lies below it.
  package func contains(_ other: FilePath) -> Bool {
    guard other.bytes.starts(with: bytes) else { return false }
    if other.bytes.count == bytes.count { return true }
    return bytes.last == Self.slash || other.bytes[bytes.count] == Self.slash
  }

  /// This path, which lies at or below `old`, as it would be had `old` been moved to `new`.
  package func rebased(from old: FilePath, to new: FilePath) -> FilePath {
    let rest = bytes.dropFirst(old.bytes.count).drop { $0 == Self.slash }
    return rest.isEmpty ? new : new / FilePath(bytes: rest)
  }

  /// The absolute path without `.`, `..` or repeated slashes. Links are not followed.
  package func absolute(in folder: FilePath) -> FilePath {
    let whole = isAbsolute ? self : folder / self
    if whole.isPlainlyAbsolute { return whole }
    var kept: [FilePath] = []
    for component in whole.components where component != "." {
      if component == ".." {
        _ = kept.popLast()
      } else {
        kept.append(component)
      }
    }
    return kept.reduce("/", /)
  }

  /// Whether it is absolute, and no component is empty or starts with a dot. Most paths are so.
  private var isPlainlyAbsolute: Bool {
    guard isAbsolute, bytes.last != Self.slash else { return false }
    return !zip(bytes, bytes.dropFirst()).contains { byte, next in
      byte == Self.slash && (next == Self.slash || next == Self.dot)
    }
  }

  /// The way to this path from a folder. Both must be absolute.
  package func relative(to folder: FilePath) -> FilePath {
    let own = components
    let base = folder.components
    let sharedCount = zip(own, base).prefix { $0 == $1 }.count
    let stepsUp = [FilePath](repeating: "..", count: base.count - sharedCount)
    let steps = stepsUp + own[sharedCount...]
    return FilePath(bytes: steps.map(\.bytes).joined(separator: [Self.slash]))
  }

  package func expandingTilde(home: FilePath) -> FilePath {
    FilePath("~").contains(self) ? rebased(from: "~", to: home) : self
  }

  /// With a tilde for the home folder.
  package func abbreviated(home: FilePath) -> FilePath {
    guard home != "/", home.contains(self) else { return self }
    return rebased(from: home, to: "~")
  }
}

// MARK: - file: URLs

extension FilePath {
  /// The path that a `file://` URL names, whatever its host. Nil for anything else.
  package init?(fileURL: [UInt8]) {
    guard URLSyntax.scheme(of: fileURL) == "file" else { return nil }
    let hostAndPath = fileURL.dropFirst("file://".utf8.count)
    let path = hostAndPath.drop { $0 != Self.slash }
    self.init(bytes: URLSyntax.percentDecoded(Array(path)))
  }

  /// The `file://` URL of an absolute path.
  package var uri: String {
    "file://" + URLSyntax.escaped(bytes: bytes, sparing: "/")
  }
}
