/// One word of a command, as the bytes that were typed. They need not be UTF-8, because a word may
/// name a file.
package struct CommandWord: Equatable, Sendable {
  package let bytes: [UInt8]

  package init(bytes: [UInt8]) { self.bytes = bytes }
  package init(_ text: String) { bytes = Array(text.utf8) }

  /// The exact text, with U+FFFD for bytes that are not UTF-8. It may be a URL with a password:
  /// show `description`.
  package var text: String { String(decoding: bytes, as: UTF8.self) }
}

extension CommandWord: ExpressibleByStringLiteral, CustomStringConvertible {
  package init(stringLiteral text: String) { self.init(text) }

  /// Text that is safe for the screen and the log.
  package var description: String { Location(bytes: bytes).description }
}

extension CommandWord {
  /// Splits a typed line as a shell would, by spaces, quotes and backslashes. Unlike in a shell,
  /// an apostrophe inside a word is a letter, and a quote that is left open ends with the line.
  package static func split(_ line: String) -> [CommandWord] {
    var words: [CommandWord] = []
    var rest = line.drop(while: \.isWhitespace)
    while !rest.isEmpty {
      words.append(takeWord(from: &rest))
      rest = rest.drop(while: \.isWhitespace)
    }
    return words
  }

  private static func takeWord(from rest: inout Substring) -> CommandWord {
    var word = ""
    var openQuote: Character? = nil
    if rest.first == "'" { openQuote = rest.removeFirst() }

    while let character = rest.popFirst() {
      let isEscape = character == "\\" && openQuote != "'"
      if isEscape, let escaped = rest.popFirst() {
        word.append(escaped)
      } else if character == openQuote {
        openQuote = nil
      } else if openQuote == nil, character == "\"" {
        openQuote = character
      } else if openQuote == nil, character.isWhitespace {
        break
      } else {
        word.append(character)
      }
    }
    return CommandWord(word)
  }
}
