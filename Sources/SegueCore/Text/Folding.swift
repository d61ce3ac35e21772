import CUtf8proc

/// Text with case, accents, width and Unicode form taken out, cut into words. The index, the queries and the sort
/// keys all come from here, so they always agree.
///
/// Punctuation is optional because both readings are kept: "AC/DC" is `ac dc` in `parts` and `acdc` in `joined`.
/// In scripts written without spaces, each character is a word.
package struct FoldedText: Equatable, Sendable {
  /// The words, with punctuation read as a space.
  package private(set) var parts: [UInt8] = []
  /// The words, with punctuation left out.
  package private(set) var joined: [UInt8] = []

  package init(_ text: String) {
    var folded = text.isPlainASCII ? text : Self.fold(text)
    parts.reserveCapacity(folded.utf8.count)
    joined.reserveCapacity(folded.utf8.count)
    if folded.isPlainASCII {
      folded.withUTF8 { for byte in $0 { add(Unicode.Scalar(byte.asciiLowercased)) } }
    } else {
      for scalar in folded.unicodeScalars { add(scalar) }
    }
    if parts.isEmpty { spellPunctuation(of: folded) }
    if parts.last == Self.space { parts.removeLast() }
    if joined.last == Self.space { joined.removeLast() }
  }

  /// What goes into a full-text column: both readings where they differ.
  package var indexed: [UInt8] { parts == joined ? parts : parts + Self.divider + joined }

  /// The letters alone. Names with the same key count as the same when searching.
  package var key: [UInt8] { joined.filter { $0 != Self.space } }

  package var letterCount: Int { joined.count { $0 != Self.space && $0 & 0xC0 != 0x80 } }

  /// Orders names: without a leading "The", and with numbers by value.
  package var sortKey: [UInt8] {
    var rest = joined.dropFirst(joined.starts(with: "the ".utf8) ? 4 : 0)
    var key: [UInt8] = []
    key.reserveCapacity(rest.count + 2)
    while let byte = rest.first {
      if byte.isASCIIDigit {
        let digits = rest.prefix(while: \.isASCIIDigit)
        let value = digits.drop { $0 == 0x30 }
        key += [0x30 + UInt8(min(value.count, 40))] + value
        rest = rest.dropFirst(digits.count)
      } else {
        key.append(rest.removeFirst())
      }
    }
    return key
  }

  package static let space: UInt8 = 0x20
  /// Stands between the two readings. The index's tokenizer passes over it.
  package static let divider: [UInt8] = Array(" | ".utf8)

  package static func isUnspaced(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x0E00...0x0EFF, 0x1000...0x109F, 0x1100...0x11FF, 0x1780...0x17FF, 0x3005...0x3007,
      0x3040...0x31FF,
      0x3400...0x9FFF, 0xAC00...0xD7AF, 0xF900...0xFAFF, 0x20000...0x323AF:
      true
    default: false
    }
  }

  private mutating func add(_ scalar: Unicode.Scalar) {
    if scalar.isASCII {
      let byte = UInt8(scalar.value)
      if byte.isASCIILetter || byte.isASCIIDigit {
        parts.append(byte)
        joined.append(byte)
      } else {
        endWord(inJoined: byte <= Self.space)
      }
      return
    }
    let category = utf8proc_category(Int32(scalar.value)).rawValue
    let isLetter = (UTF8PROC_CATEGORY_LU.rawValue...UTF8PROC_CATEGORY_NO.rawValue).contains(
      category)
    let standsAlone = isLetter ? Self.isUnspaced(scalar) : category == UTF8PROC_CATEGORY_SO.rawValue
    guard isLetter || standsAlone else { return endWord(inJoined: scalar.properties.isWhitespace) }
    if standsAlone { endWord(inJoined: true) }
    parts += scalar.utf8
    joined += scalar.utf8
    if standsAlone { endWord(inJoined: true) }
  }

  private mutating func endWord(inJoined: Bool) {
    if let last = parts.last, last != Self.space { parts.append(Self.space) }
    if inJoined, let last = joined.last, last != Self.space { joined.append(Self.space) }
  }

  /// A name with no letters keeps its punctuation, in the full-width forms that the tokenizer takes for letters.
  private mutating func spellPunctuation(of text: String) {
    for scalar in text.unicodeScalars {
      if scalar.properties.isWhitespace || scalar.isControl {
        endWord(inJoined: false)
      } else {
        parts +=
          (Unicode.Scalar(scalar.isASCII ? scalar.value + 0xFEE0 : scalar.value) ?? scalar).utf8
      }
    }
    joined = parts
  }

  private static func fold(_ text: String) -> String {
    let options = [UTF8PROC_DECOMPOSE, UTF8PROC_COMPAT, UTF8PROC_CASEFOLD, UTF8PROC_IGNORE].reduce(
      0
    ) {
      $0 | $1.rawValue
    }
    // No character comes apart into more than 18.
    var (plain, pieces, mayCompose) = ([UInt8](), [Int32](repeating: 0, count: 32), false)
    plain.reserveCapacity(text.utf8.count)
    for whole in text.unicodeScalars {
      if whole.isASCII || whole == "´" {
        plain.append(UInt8(whole.isASCII ? whole.value : 0x27).asciiLowercased)
        continue
      }
      let count = utf8proc_decompose_char(
        Int32(whole.value), &pieces, 32, utf8proc_option_t(options), nil)
      for piece in pieces.prefix(max(0, count)) {
        guard let scalar = Unicode.Scalar(UInt32(piece)) else { continue }
        switch scalar.value {
        // Only these marks are accents or optional vowel points. Those of Indic scripts and kana spell the word.
        case 0x300...0x36F, 0x591...0x5BD, 0x5BF...0x5C7, 0x640, 0x64B...0x65F, 0x670,
          0x1AB0...0x1AFF,
          0x1DC0...0x1DFF, 0x20D0...0x20FF, 0xFE20...0xFE2F:
          continue
        case 0..<0x80: plain.append(UInt8(scalar.value).asciiLowercased)
        case 0x80...0x2BF: plain += (plainLetters[scalar] ?? String(scalar)).utf8
        case 0x400..<0x460, 0x4E00...0x9FFF: plain += scalar.utf8
        default:
          let isKatakana = (0x30A1...0x30F6).contains(scalar.value)
          plain += (Unicode.Scalar(scalar.value - (isKatakana ? 0x60 : 0)) ?? scalar).utf8
          mayCompose = true
        }
      }
    }
    let folded = String(decoding: plain, as: UTF8.self)
    return mayCompose ? folded.composed : folded
  }

  /// Letters that Unicode does not decompose but that people type plainly.
  private static let plainLetters: [Unicode.Scalar: String] = [
    "ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "ı": "i", "đ": "d", "ð": "d", "þ": "th", "ħ": "h",
    "ŧ": "t", "ŋ": "n",
    "ĸ": "k", "ə": "e", "ɛ": "e", "ɔ": "o", "ƒ": "f", "ƶ": "z", "ɓ": "b", "ɗ": "d", "ƙ": "k",
    "ʻ": "'", "ʼ": "'",
  ]
}
