/// A part of a search that a song either meets or does not, such as `year:1990..1999`.
package enum SearchCondition: Equatable, Sendable {
  /// One of the field's values has the words, in any of these spellings.
  case words(Field, [Spelling])
  case number(Field, ClosedRange<Int>)
  case flag(Field)
  /// In half stars. An unrated song has none.
  case rating(ClosedRange<Int>)
  /// In seconds.
  case length(ClosedRange<Int>)
  /// Its location has this text somewhere.
  case path(String)
  /// Its codec's name starts this way, or its file has this extension. In lower case.
  case format(String)
  /// Words in the full-text index, as one side of `either`.
  case term(SearchQuery.Term)
  case either([SearchCondition])
  case plays(ClosedRange<Int>)
  /// Seconds since it was added.
  case added(ClosedRange<Int>)
  /// Seconds since it was last played.
  case played(ClosedRange<Int>)
  case favourite
  case offline
  case missing
  indirect case not(SearchCondition)
}

extension SearchCondition {
  /// What the word before a colon asks about, where that is not text.
  enum Filter {
    case number(Field)
    case flag(Field)
    case rating, length, format, plays, added, played, state

    /// Those that are not about a field.
    static let byWord: [String: Filter] = [
      "length": .length, "format": .format, "plays": .plays, "added": .added, "played": .played,
      "is": .state,
    ]

    /// `field` is the one that has this filter word, if any has.
    init?(word: String, field: Field?) {
      guard let field else {
        guard let filter = Self.byWord[word] else { return nil }
        self = filter
        return
      }
      switch field.kind {
      case .text: return nil
      case .number: self = .number(field)
      case .flag: self = .flag(field)
      case .stars: self = .rating
      }
    }

    /// Values that it takes.
    var examples: String {
      switch self {
      case .number: "1994, >2000 or 1990..1999"
      case .flag: "yes or no"
      case .rating: "4, >3 or 2.5..4"
      case .length: ">10m, <90s or 3:00..5:00"
      case .format: "flac or mp3"
      case .plays: "0 or >5"
      case .added, .played: "<30d or >1y"
      case .state: "favourite, offline or missing"
      }
    }

    /// Nil for a value that means nothing, or nothing yet.
    func condition(for value: String) -> SearchCondition? {
      switch self {
      case .number(let field):
        range(in: value, of: wholeNumber).map { SearchCondition.number(field, $0) }
      case .flag(let field): answer(value, about: field)
      case .rating: range(in: value, of: halfStars).map(SearchCondition.rating)
      case .length: range(in: value, of: seconds).map(SearchCondition.length)
      case .format: String(value.trimmingPrefix(".")).nonEmpty.map(SearchCondition.format)
      case .plays: range(in: value, of: wholeNumber).map(SearchCondition.plays)
      case .added: ages(in: value).map(SearchCondition.added)
      case .played: ages(in: value).map(SearchCondition.played)
      case .state: namedState(startingWith: value)
      }
    }
  }

  /// Stands for an open end of a range, and leaves room to subtract from it.
  private static let farthest: Int = 1 << 58

  private static let states: KeyValuePairs<String, SearchCondition> = [
    "favourite": .favourite, "favorite": .favourite, "offline": .offline, "missing": .missing,
  ]

  private static let secondsByUnit: [Substring: Int] = [
    "h": 3600, "d": 86400, "": 86400, "w": 7 * 86400, "m": 30 * 86400, "y": 365 * 86400,
  ]

  private static func namedState(startingWith value: String) -> SearchCondition? {
    guard !value.isEmpty else { return nil }
    return states.first { $0.key.hasPrefix(value) }?.value
  }

  private static func answer(_ value: String, about field: Field) -> SearchCondition? {
    switch value {
    case "yes": .flag(field)
    case "no": .not(.flag(field))
    default: nil
    }
  }

  /// A bare age, as in `added:30d`, means less than that.
  private static func ages(in value: String) -> ClosedRange<Int>? {
    let isBare = value.first?.isNumber == true && !value.contains("..")
    return range(in: isBare ? "<" + value : value, of: age)
  }

  private static func age(_ text: Substring) -> Int? {
    let digits = text.prefix(while: \.isNumber)
    guard let count = wholeNumber(digits) else { return nil }
    return secondsByUnit[text[digits.endIndex...]].map { count * $0 }
  }

  private static func halfStars(_ text: Substring) -> Int? {
    guard let count = Wording.seconds(from: text), count <= Stars.most else { return nil }
    return Int((count * 2).rounded())
  }

  /// Reads 90, 90s, 10m, 1.5h and 3:30.
  private static func seconds(_ text: Substring) -> Int? {
    let number = text.prefix { !$0.isLetter }
    let units: [Substring: Double] = ["": 1, "s": 1, "m": 60, "min": 60, "h": 3600]
    guard let count = Wording.seconds(from: number), let unit = units[text[number.endIndex...]]
    else { return nil }
    return Int((count * unit).rounded())
  }

  /// At most 32 bits, so that no sum or product with it overflows.
  private static func wholeNumber(_ text: Substring) -> Int? {
    Int32(text).map(Int.init)
  }

  /// Reads `5`, `<5`, `>=5`, `1..5`, `1..` or `..5`.
  private static func range(in text: String, of number: (Substring) -> Int?) -> ClosedRange<Int>? {
    if let dots = text.firstRange(of: "..") {
      switch (number(text[..<dots.lowerBound]), number(text[dots.upperBound...])) {
      case (let low?, let high?): return min(low, high)...max(low, high)
      case (let low?, nil): return low...farthest
      case (nil, let high?): return -farthest...high
      case (nil, nil): return nil
      }
    }
    let sign = text.prefix { "<>=".contains($0) }
    guard let value = number(text[sign.endIndex...]) else { return nil }
    switch sign {
    case "<": return -farthest...(value - 1)
    case "<=": return -farthest...value
    case ">": return (value + 1)...farthest
    case ">=": return value...farthest
    default: return value...value
    }
  }
}
