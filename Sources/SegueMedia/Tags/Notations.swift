import CTagLib
import SegueCore

extension Field {
  /// The value that a file means by some tidied text. Nil if it means none.
  func value(writtenAs text: String) -> String? {
    switch notation {
    case .plain: plainValue(writtenAs: text)
    // A hidden track may be numbered 0.
    case .position: Notations.number(in: text, allowingZero: self == .track).map { String($0) }
    case .date: Notations.year(in: text).map { String($0) }
    case .genre: Notations.genre(in: text)
    case .albumCredit: Notations.albumCredit(in: text)
    }
  }

  private func plainValue(writtenAs text: String) -> String? {
    switch kind {
    case .text: text
    case .number: text.first?.isNumber == true ? Notations.number(in: text).map(String.init) : nil
    case .stars: Stars(text)?.text
    case .flag: text == Field.flagValue ? text : nil
    }
  }
}

/// Reads the many ways in which taggers write a value.
enum Notations {
  private typealias Digits = Substring.UTF8View

  private static let mostDigits: Int = 6
  private static let possibleYears: ClosedRange<Int> = 1000...2200
  /// The years since sound was first recorded. They are preferred, so 12031999 is not in 1203.
  private static let likelyYears: ClosedRange<Int> = 1860...2200
  /// Two digits mean a year from 1940 to 2039.
  private static let earliestShortYear: Int = 1940
  private static let genreNumbers: ClosedRange<Int> = 0...255
  private static let variousArtists: [String] = ["va", "various", "various artists"]

  /// Finds the 3 in "3", "03/12" and "A3", and nothing in "/12" or "0".
  static func number(in text: String, allowingZero: Bool = false) -> Int? {
    guard text.utf8.first != UInt8(ascii: "/") else { return nil }
    let digits = text.utf8.drop { !$0.isASCIIDigit }.prefix(while: \.isASCIIDigit)
    guard (1...mostDigits).contains(digits.count) else { return nil }
    let number = value(of: digits)
    return number > 0 || allowingZero ? number : nil
  }

  /// Finds the year in 2009-11-23, 23/11/2009, Nov 2009, 20091123 or 23.11.09.
  static func year(in text: String) -> Int? {
    if text.utf8.count == 4, let year = Int(text), possibleYears.contains(year) { return year }
    let runs = text.utf8.split { !$0.isASCIIDigit }
    let candidates = runs.flatMap(fourDigitYears)
    guard !candidates.isEmpty else { return twoDigitYear(in: runs) }
    return candidates.first(where: likelyYears.contains)
      ?? candidates.first(where: possibleYears.contains)
  }

  /// Takes "(17)(20)" apart. Any other text is one genre.
  static func genreReferences(in text: String) -> [String] {
    var rest = Substring(text)
    var references: [String] = []
    while let reference = takeGenreReference(from: &rest) { references.append(String(reference)) }
    return rest.isEmpty ? references : [text]
  }

  /// Reads "Rock", "17", "(17)" and "(17)Hard Rock".
  static func genre(in text: String) -> String? {
    guard let first = text.utf8.first, first == UInt8(ascii: "(") || first.isASCIIDigit else {
      return text
    }
    var rest = Substring(text)
    var firstReference: Int?
    while let reference = takeGenreReference(from: &rest) {
      firstReference = firstReference ?? reference
    }
    guard let number = rest.isEmpty ? firstReference : Int(rest), genreNumbers.contains(number)
    else { return rest.trimmed.nonEmpty }
    return genre(numbered: number)
  }

  /// The genre with a number in ID3v1's list.
  static func genre(numbered number: Int) -> String? {
    var name = [CChar](repeating: 0, count: Int(SEGUE_TAGS_GENRE_SIZE))
    segue_tags_genre(Int32(number), &name)
    return String(nulTerminated: name).nonEmpty
  }

  static func albumCredit(in text: String) -> String {
    // Most names are ruled out by their length, which costs less than changing their case.
    let isVarious = variousArtists.contains { spelling in
      spelling.utf8.count == text.utf8.count && spelling == text.lowercased()
    }
    return isVarious ? Album.variousArtists : text
  }

  private static func value(of digits: Digits) -> Int {
    digits.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
  }

  /// Eight digits are a whole date, with its year at either end.
  private static func fourDigitYears(in run: Digits) -> [Int] {
    switch run.count {
    case ..<4: []
    case 8: [value(of: run.prefix(4)), value(of: run.suffix(4))]
    default: [value(of: run.prefix(4))]
    }
  }

  /// The year in "98" or "23.11.98". Two numbers may be a day and a month, and "00" is a blank.
  private static func twoDigitYear(in runs: [Digits]) -> Int? {
    guard runs.count != 2, let last = runs.last, last.count == 2 else { return nil }
    let isWholeDate = runs.count == 3
    guard isWholeDate || value(of: last) > 0 else { return nil }
    let year = 1900 + value(of: last)
    return year < earliestShortYear ? year + 100 : year
  }

  /// Takes a "(17)" off the start of `text`.
  private static func takeGenreReference(from text: inout Substring) -> Int? {
    guard text.first == "(", let close = text.firstIndex(of: ")") else { return nil }
    guard let number = Int(text[..<close].dropFirst()) else { return nil }
    text = text[close...].dropFirst()
    return number
  }
}
