import SegueCore

/// Text in ASCII letters with some accented ones among them.
struct LatinModel: ScriptModel {
  private enum Cost {
    static let commonestLetter: Unlikelihood = 3.2
    static let eachRank: Unlikelihood = 0.25
    static let secondAccentInARow: Unlikelihood = 1
    static let thirdAccentInARow: Unlikelihood = 4
    /// A vowel with only vowels beside it, or a consonant with only consonants.
    static let amongItsOwnKind: Unlikelihood = 1.5
    /// An album may mix languages, at this price for each text that is not in its main one.
    static let otherLanguage: Unlikelihood = 2
  }

  private enum Sound {
    case vowel, consonant

    /// Nil for what is not a letter.
    init?(of scalar: Unicode.Scalar?) {
      guard let scalar, scalar.properties.isAlphabetic else { return nil }
      guard let base = FoldedText(String(scalar)).key.first else { return nil }
      self = "aeiouy".utf8.contains(base) ? .vowel : .consonant
    }
  }

  private let languages: [Alphabet]

  /// For each language, its letters beyond ASCII from the most used.
  init(_ languages: [String]) {
    self.languages = languages.map(Alphabet.init)
  }

  func cost(of readings: [CodePage.Reading]) -> Unlikelihood {
    var costAsMainLanguage = [Unlikelihood](repeating: 0, count: languages.count)
    for reading in readings {
      let costs = languages.map { $0.cost(of: reading.text, letterCost: Self.cost) }
      let asException = (costs.min() ?? 0) + Cost.otherLanguage
      for (language, cost) in costs.enumerated() {
        costAsMainLanguage[language] += min(cost, asException)
      }
    }
    return costAsMainLanguage.min() ?? .infinity
  }

  private static func cost(of letter: Glyph, rank: Int) -> Unlikelihood {
    let rarity = Cost.commonestLetter + Cost.eachRank * Double(rank)
    return rarity + crowding(of: letter) + awkwardness(of: letter)
  }

  private static func crowding(of letter: Glyph) -> Unlikelihood {
    guard letter.followsLetter, letter.previous?.isASCII == false else { return 0 }
    let isThird = letter.secondPrevious?.isASCII == false
    return isThird ? Cost.thirdAccentInARow : Cost.secondAccentInARow
  }

  /// One byte is a vowel in one Latin code page and a consonant in another: its neighbours tell
  /// which fits.
  private static func awkwardness(of letter: Glyph) -> Unlikelihood {
    let before = Sound(of: letter.previous)
    let after = Sound(of: letter.next)
    let neighbours = [before, after].compactMap(\.self)
    let startsWord = before == nil
    // Each case is a spelling that the letter's languages avoid, and what it costs.
    switch letter.lowercased {
    case "ð" where startsWord, "ğ" where startsWord:
      return 5
    case "þ" where !startsWord:
      return 3
    case "õ" where letter.next != "e":
      return 1
    case let grave where "èìòùà".unicodeScalars.contains(grave) && after == .vowel:
      return 4
    case "ø", "æ":
      if neighbours.contains(.vowel), letter.next != "y" { return 3 }
    default:
      break
    }
    let own = Sound(of: letter.scalar)
    let isAmongItsOwnKind = !neighbours.isEmpty && neighbours.allSatisfy { $0 == own }
    return isAmongItsOwnKind ? Cost.amongItsOwnKind : 0
  }
}
