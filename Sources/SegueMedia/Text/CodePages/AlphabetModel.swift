import SegueCore

/// Text in an alphabet that shares no letters with ASCII, such as Cyrillic or Greek.
struct AlphabetModel: ScriptModel {
  private enum Cost {
    static let commonestLetter: Unlikelihood = 2.2
    static let eachRank: Unlikelihood = 0.095
    static let besideLatinLetter: Unlikelihood = 6
    static let loneLetter: Unlikelihood = 2
    static let atWrongEndOfWord: Unlikelihood = 6
    static let thirdConsonantInARow: Unlikelihood = 2
  }

  /// The forms that Greek and Hebrew letters take at the end of a word.
  private static let finalForms: String = "ςךםןףץ"
  private static let neverInitial: String = "ьъы"
  private static let cyrillicConsonants: Set<Unicode.Scalar> = Set(
    "бвгджзклмнпрстфхцчшщБВГДЖЗКЛМНПРСТФХЦЧШЩ".unicodeScalars)

  private let alphabet: Alphabet

  /// The letters from the most used.
  init(_ letters: String) {
    alphabet = Alphabet(letters)
  }

  func cost(of readings: [CodePage.Reading]) -> Unlikelihood {
    readings.reduce(0) { $0 + alphabet.cost(of: $1.text, letterCost: Self.cost) }
  }

  private static func cost(of letter: Glyph, rank: Int) -> Unlikelihood {
    Cost.commonestLetter + Cost.eachRank * Double(rank) + awkwardness(of: letter)
  }

  private static func awkwardness(of letter: Glyph) -> Unlikelihood {
    if letter.asciiLetterNeighbours > 0 { return Cost.besideLatinLetter }
    if !letter.followsLetter, !letter.precedesLetter { return Cost.loneLetter }
    if letter.isOne(of: finalForms), letter.precedesLetter { return Cost.atWrongEndOfWord }
    if letter.isOne(of: neverInitial), !letter.followsLetter { return Cost.atWrongEndOfWord }
    let lastThree = [letter.secondPrevious, letter.previous, letter.scalar]
    let areConsonants = lastThree.allSatisfy { $0.map(cyrillicConsonants.contains) == true }
    return areConsonants ? Cost.thirdConsonantInARow : 0
  }
}
