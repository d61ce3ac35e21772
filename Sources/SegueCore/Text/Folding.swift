import CUtf8proc

/// Takes case, accents, width and Unicode form out of text, for `FoldedText`.
struct Folding {
  private static let decomposition: utf8proc_option_t = utf8proc_option_t(
    UTF8PROC_DECOMPOSE.rawValue | UTF8PROC_COMPAT.rawValue | UTF8PROC_CASEFOLD.rawValue
      | UTF8PROC_IGNORE.rawValue)
  /// No character comes apart into more than 18.
  private static let mostPieces: Int = 32
  private static let katakanaToHiragana: UInt32 = 0x60

  /// Letters that Unicode does not decompose but that people type plainly.
  private static let plainLetters: [Unicode.Scalar: String] = [
    "ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "ı": "i", "đ": "d", "ð": "d", "þ": "th",
    "ħ": "h", "ŧ": "t", "ŋ": "n", "ĸ": "k", "ə": "e", "ɛ": "e", "ɔ": "o", "ƒ": "f",
    "ƶ": "z", "ɓ": "b", "ɗ": "d", "ƙ": "k", "ʻ": "'", "ʼ": "'",
  ]

  private var bytes: [UInt8] = []
  /// Whether any piece was kept that may have to be put together again with its neighbours.
  private var mayCompose: Bool = false

  static func fold(_ text: String) -> String {
    var folding = Folding()
    folding.bytes.reserveCapacity(text.utf8.count)
    var pieces = [Int32](repeating: 0, count: mostPieces)
    for scalar in text.unicodeScalars {
      if scalar.isASCII {
        folding.bytes.append(UInt8(scalar.value).asciiLowercased)
      } else if scalar == "´" {
        // It is typed for an apostrophe, and would come apart into a space and an accent.
        folding.bytes.append(UInt8(ascii: "'"))
      } else {
        let count = utf8proc_decompose_char(
          Int32(scalar.value), &pieces, mostPieces, decomposition, nil)
        for piece in pieces.prefix(max(0, count)) {
          if let piece = Unicode.Scalar(UInt32(piece)) { folding.add(piece) }
        }
      }
    }
    let folded = String(decoding: folding.bytes, as: UTF8.self)
    return folding.mayCompose ? folded.composed : folded
  }

  private mutating func add(_ piece: Unicode.Scalar) {
    if piece.isASCII {
      bytes.append(UInt8(piece.value).asciiLowercased)
    } else if Self.isLatin(piece) {
      bytes += (Self.plainLetters[piece] ?? String(piece)).utf8
    } else if piece.isCommonCyrillicOrHan {
      bytes += piece.utf8
    } else if !Self.isOptionalMark(piece) {
      bytes += (Self.hiragana(for: piece) ?? piece).utf8
      mayCompose = true
    }
  }

  /// Up to the modifier letters, among which are the apostrophes of `plainLetters`.
  private static func isLatin(_ scalar: Unicode.Scalar) -> Bool {
    scalar.value <= 0x02BF
  }

  /// Only these marks are accents or optional vowel points. Those of Indic scripts and kana spell
  /// the word.
  private static func isOptionalMark(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x0300...0x036F, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF: true  // Accents
    case 0x0591...0x05BD, 0x05BF...0x05C7: true  // Hebrew points, but not its hyphen
    case 0x0640, 0x064B...0x065F, 0x0670: true  // Arabic's stretching stroke and vowels
    case 0x20D0...0x20FF: true  // Marks for symbols
    case 0xFE20...0xFE2F: true  // Halves of marks that span two letters
    default: false
    }
  }

  /// Nil for all but katakana.
  private static func hiragana(for scalar: Unicode.Scalar) -> Unicode.Scalar? {
    guard scalar >= "ァ", scalar <= "ヶ" else { return nil }
    return Unicode.Scalar(scalar.value - katakanaToHiragana)
  }
}

extension String {
  /// Without case, accents, width and Unicode form, but with its punctuation.
  package var folded: String { isPlainASCII ? lowercased() : Folding.fold(self) }
}
