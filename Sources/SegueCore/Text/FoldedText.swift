import CUtf8proc

/// Text with case, accents, width and Unicode form taken out, cut into words.
///
/// The index, the queries and the sort keys all come from here, so they always agree. Libraries
/// store the results: a change to any of them needs a migration.
///
/// Punctuation is optional because both readings are kept: "AC/DC" is `ac dc` in `parts` and `acdc`
/// in `joined`. An ampersand is "and" in `parts`, and nothing in `joined`. In scripts written
/// without spaces, each character is a word.
package struct FoldedText: Equatable, Sendable {
  package static let space: UInt8 = UInt8(ascii: " ")
  /// Stands between the two readings. The index's tokenizer passes over it.
  package static let divider: [UInt8] = Array(" | ".utf8)

  private static let zero: UInt8 = UInt8(ascii: "0")
  /// Numbers with more digits than this are not told apart by their length.
  private static let mostCountedDigits: Int = 40
  /// From an ASCII character to its full-width form.
  private static let fullWidthOffset: UInt32 = 0xFEE0

  /// The words, with punctuation read as a space.
  package private(set) var parts: [UInt8] = []
  /// The words, with punctuation left out.
  package private(set) var joined: [UInt8] = []

  package init(_ text: String) {
    var folded = text.isPlainASCII ? text : Folding.fold(text)
    parts.reserveCapacity(folded.utf8.count)
    joined.reserveCapacity(folded.utf8.count)
    if folded.isPlainASCII {
      folded.withUTF8 { bytes in
        for byte in bytes {
          add(ascii: byte.asciiLowercased)
        }
      }
    } else {
      for scalar in folded.unicodeScalars {
        add(scalar)
      }
    }
    if joined.isEmpty { spellPunctuation(of: folded) }
    // A lone accent, such as "¨", folds to a space.
    if joined.isEmpty, !text.isPlainASCII { spellPunctuation(of: text) }
    if parts.last == Self.space { parts.removeLast() }
    if joined.last == Self.space { joined.removeLast() }
  }

  /// What goes into a full-text column: both readings where they differ.
  package var indexed: [UInt8] { parts == joined ? parts : parts + Self.divider + joined }

  /// The letters alone. Names with the same key count as the same when searching.
  package var key: [UInt8] { joined.filter { $0 != Self.space } }

  package var letterCount: Int { joined.count { $0 != Self.space && !UTF8.isContinuation($0) } }

  /// Orders names: without a leading "The", and with numbers by value.
  package var sortKey: [UInt8] {
    let article = "the ".utf8
    var rest = joined.dropFirst(joined.starts(with: article) ? article.count : 0)
    var key: [UInt8] = []
    key.reserveCapacity(rest.count + 2)
    while let byte = rest.first {
      guard byte.isASCIIDigit else {
        key.append(rest.removeFirst())
        continue
      }
      // A number is led by the count of its digits, so that the longer sorts later.
      let digits = rest.prefix(while: \.isASCIIDigit)
      let significant = digits.drop { $0 == Self.zero }
      key.append(Self.zero + UInt8(min(significant.count, Self.mostCountedDigits)))
      key += significant
      rest = rest.dropFirst(digits.count)
    }
    return key
  }

  /// Whether it is of a script that is written without spaces between words.
  package static func isUnspaced(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x0E00...0x0EFF: true  // Thai and Lao
    case 0x1000...0x109F: true  // Myanmar
    case 0x1100...0x11FF: true  // Hangul letters
    case 0x1780...0x17FF: true  // Khmer
    case 0x3005...0x3007: true  // 々, 〆 and 〇
    case 0x3040...0x31FF: true  // Kana, Bopomofo and their neighbours
    case 0x3400...0x9FFF: true  // Han
    case 0xAC00...0xD7AF: true  // Hangul syllables
    case 0xF900...0xFAFF: true  // Han, compatibility forms
    case 0x20000...0x323AF: true  // Han, rare
    default: false
    }
  }

  private mutating func add(ascii byte: UInt8) {
    if byte.isASCIILetterOrDigit {
      parts.append(byte)
      joined.append(byte)
    } else if byte <= Self.space {
      endWord()
    } else {
      endPart()
      if byte == UInt8(ascii: "&") { parts += "and ".utf8 }
    }
  }

  private mutating func add(_ scalar: Unicode.Scalar) {
    if scalar.isASCII { return add(ascii: UInt8(scalar.value)) }
    let category = utf8proc_category(Int32(scalar.value))
    let isLetter = category.isLetterMarkOrNumber
    let isSymbol = category == UTF8PROC_CATEGORY_SO
    if isSymbol || (isLetter && Self.isUnspaced(scalar)) {
      endWord()
      append(scalar)
      endWord()
    } else if isLetter {
      append(scalar)
    } else if scalar.properties.isWhitespace {
      endWord()
    } else {
      endPart()
    }
  }

  private mutating func append(_ scalar: Unicode.Scalar) {
    parts += scalar.utf8
    joined += scalar.utf8
  }

  /// Ends a word only in the reading where punctuation does.
  private mutating func endPart() {
    if let last = parts.last, last != Self.space { parts.append(Self.space) }
  }

  /// Ends a word in both readings.
  private mutating func endWord() {
    endPart()
    if let last = joined.last, last != Self.space { joined.append(Self.space) }
  }

  /// A name with no letters keeps its punctuation, in the full-width forms that the tokenizer takes
  /// for letters. Quotes count only when they are all that it has, since a search takes them off.
  private mutating func spellPunctuation(of text: String) {
    let unquoted = text.filter { !$0.isQuote }
    parts = []
    for scalar in (unquoted.allSatisfy(\.isWhitespace) ? text : unquoted).unicodeScalars {
      if scalar.properties.isWhitespace || scalar.isControl {
        endPart()
      } else if scalar.isASCII, let wide = Unicode.Scalar(scalar.value + Self.fullWidthOffset) {
        parts += wide.utf8
      } else {
        parts += scalar.utf8
      }
    }
    joined = parts
  }
}

extension utf8proc_category_t {
  /// utf8proc numbers these categories in one run.
  fileprivate var isLetterMarkOrNumber: Bool {
    (UTF8PROC_CATEGORY_LU.rawValue...UTF8PROC_CATEGORY_NO.rawValue).contains(rawValue)
  }
}
