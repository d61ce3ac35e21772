import SegueCore

/// The lines of `mpd.conf` that lie outside its blocks, such as `music_directory "~/Music"`.
package struct MPDConfig {
  package private(set) var settings: [(name: String, value: String)] = []

  package init(_ bytes: [UInt8]) throws {
    var isInBlock = false
    for (number, untrimmed) in zip(1..., TextDecoding.decode(bytes).lines) {
      let line = untrimmed.trimmed
      let name = line.prefix { !$0.isWhitespace && !"\"{}#".contains($0) }
      let rest = line[name.endIndex...].drop(while: \.isWhitespace)
      if rest.first == "{" || rest.first == "}" {
        isInBlock = rest.first == "{"
      } else if !name.isEmpty, !isInBlock {
        guard let value = Self.unquoted(rest) else {
          throw Failure("Line \(number) is cut off, or has no value in quotes", kind: .unsupported)
        }
        settings.append((String(name), value))
      }
    }
    guard !isInBlock else { throw Failure("It is cut off within a block", kind: .unsupported) }
  }

  /// A backslash takes away the meaning of what follows it.
  private static func unquoted(_ text: Substring) -> String? {
    var rest = text.unicodeScalars
    guard rest.popFirst() == "\"" else { return nil }
    var value = ""
    while let next = rest.popFirst() {
      if next == "\"" { return value }
      value.unicodeScalars.append(next == "\\" ? rest.popFirst() ?? next : next)
    }
    return nil
  }
}
