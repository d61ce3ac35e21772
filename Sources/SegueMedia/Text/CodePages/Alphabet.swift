import SegueCore

/// The letters beyond ASCII that one language uses, and the costs that all alphabets share.
struct Alphabet: Sendable {
  private enum Cost {
    static let apostrophe: Unlikelihood = 5
    static let punctuation: Unlikelihood = 6
    /// A letter of another language, a rare symbol, or punctuation inside a word.
    static let stranger: Unlikelihood = 13
    static let capitalAfterSmall: Unlikelihood = 6
    static let capitalAfterCapital: Unlikelihood = 0.15
  }

  private static let apostrophes: String = "’´"
  private static let punctuation: String = "‘“”„–—…«»¡¿°©®™·•№ºª×½²£€\u{A0}"

  /// From the most used.
  private let letters: [Unicode.Scalar]

  init(_ letters: String) {
    self.letters = Array(letters.unicodeScalars)
  }

  /// `letterCost` is asked about each of the alphabet's own letters, with its rank by use.
  func cost(
    of text: [Unicode.Scalar], letterCost: (Glyph, _ rank: Int) -> Unlikelihood
  ) -> Unlikelihood {
    var sum: Unlikelihood = 0
    for glyph in Glyph.all(in: text) {
      if let cost = glyph.asciiCost {
        sum += cost
      } else if let rank = letters.firstIndex(of: glyph.lowercased) {
        sum += letterCost(glyph, rank) + Self.capitalCost(of: glyph)
      } else {
        sum += Self.cost(ofSymbol: glyph)
      }
    }
    return sum
  }

  private static func capitalCost(of glyph: Glyph) -> Unlikelihood {
    guard glyph.scalar.properties.isUppercase, let previous = glyph.previous else { return 0 }
    if previous.properties.isLowercase { return Cost.capitalAfterSmall }
    return previous.properties.isUppercase ? Cost.capitalAfterCapital : 0
  }

  private static func cost(ofSymbol glyph: Glyph) -> Unlikelihood {
    if glyph.isOne(of: apostrophes) { return Cost.apostrophe }
    let isInWord = glyph.followsLetter && glyph.precedesLetter
    return glyph.isOne(of: punctuation) && !isInWord ? Cost.punctuation : Cost.stranger
  }
}
