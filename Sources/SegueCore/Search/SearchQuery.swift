/// What was typed into a search box, understood. Any text parses: what is not a whole filter is words, or is ignored
/// while it is still being typed.
package struct SearchQuery: Equatable, Sendable {
  package enum Field: String, Sendable {
    case title, artist, album, genre
  }

  package struct Term: Equatable, Sendable {
    package var text: FoldedText
    package var field: Field?
    /// Whether the last word may go on. Only a closed quote or an exclusion says that it may not.
    package var isPrefix: Bool = true
    package var isExcluded: Bool = false
    package var isPunctuation: Bool = false
  }

  package enum Condition: Equatable, Sendable {
    case year(ClosedRange<Int>)
    case plays(ClosedRange<Int>)
    /// Ages, in seconds.
    case added(ClosedRange<Int>)
    case played(ClosedRange<Int>)
    case favourite
    case offline
    case missing
    indirect case not(Condition)
  }

  package var terms: [Term] = []
  package var conditions: [Condition] = []

  package init(_ text: String) throws {
    guard text.unicodeScalars.dropFirst(Limits.queryCharacters).isEmpty else { throw Self.tooLong }
    var rest = Substring(text.withoutControls).drop(while: \.isWhitespace)
    while !rest.isEmpty {
      take(from: &rest)
      rest = rest.drop(while: \.isWhitespace)
    }
    if terms.isEmpty, conditions.isEmpty, !text.contains(where: \.isLetter), !text.trimmed.isEmpty {
      add(Substring(text))
    }
    // Beside real words, a lone "-" or "&" is only punctuation.
    if terms.contains(where: { !$0.isPunctuation }) {
      punctuation = terms.filter { $0.isPunctuation && $0.field == nil }
      terms.removeAll { $0.isPunctuation && $0.field == nil }
    }
  }

  /// Punctuation typed beside words. It need not match, but may be an artist's whole name.
  package private(set) var punctuation: [Term] = []

  package static let tooLong: Failure = .usage(
    "A search can be at most \(Limits.queryCharacters) characters long")

  package var isEmpty: Bool { terms.isEmpty && conditions.isEmpty }
  package var wanted: [Term] { terms.filter { !$0.isExcluded } }
  /// Whether it is words and nothing else.
  package var isPlain: Bool {
    conditions.isEmpty && terms.allSatisfy { $0.field == nil && !$0.isExcluded }
  }
  /// The key of a name that is exactly what was typed.
  package var key: [UInt8] { wanted.flatMap(\.text.key) }

  private mutating func take(from rest: inout Substring) {
    let word = rest.prefix { !$0.isWhitespace }
    let isExcluded = word.first == "-" && word.dropFirst().contains { $0.isLetter || $0.isNumber }
    if isExcluded { rest = rest.dropFirst() }
    let name = rest.prefix(while: \.isLetter).lowercased()
    var field: Field?
    if rest.dropFirst(name.count).first == ":" {
      field = Field(rawValue: name)
      if field != nil {
        rest = rest.dropFirst(name.count + 1).drop(while: \.isWhitespace)
      } else if ["year", "plays", "added", "played", "is"].contains(name) {
        let value = rest[..<word.endIndex].dropFirst(name.count + 1).lowercased()
        if let condition = Self.condition(name, value) {
          conditions.append(isExcluded ? .not(condition) : condition)
        }
        rest = rest[word.endIndex...]
        return
      }
    }
    let isQuote: (Character) -> Bool = { $0 == "\"" || $0 == "“" || $0 == "”" }
    if let first = rest.first, isQuote(first) {
      let phrase = rest.dropFirst().prefix { !isQuote($0) }
      add(phrase, field: field, isPrefix: phrase.endIndex == rest.endIndex, isExcluded: isExcluded)
      rest = rest[phrase.endIndex...].dropFirst()
    } else {
      let value = rest.prefix { !$0.isWhitespace }
      add(value, field: field, isPrefix: !isExcluded, isExcluded: isExcluded)
      rest = rest[value.endIndex...]
    }
  }

  private mutating func add(
    _ text: Substring, field: Field? = nil, isPrefix: Bool = true, isExcluded: Bool = false
  ) {
    let folded = FoldedText(String(text))
    guard !folded.parts.isEmpty else { return }
    let isPunctuation = FoldedText(text + " a").parts.count == 1
    terms.append(
      Term(
        text: folded, field: field, isPrefix: isPrefix, isExcluded: isExcluded,
        isPunctuation: isPunctuation))
  }

  private static func condition(_ name: String, _ value: String) -> Condition? {
    switch name {
    case "year": return range(value) { Int32($0).map(Int.init) }.map(Condition.year)
    case "plays": return range(value) { Int32($0).map(Int.init) }.map(Condition.plays)
    case "added", "played":
      let bare = value.first?.isNumber == true && !value.contains("..")
      return range(bare ? "<" + value : value, number: age).map(
        name == "added" ? Condition.added : Condition.played)
    default:
      let states: [(String, Condition)] = [
        ("favourite", .favourite), ("favorite", .favourite), ("offline", .offline),
        ("missing", .missing),
      ]
      return value.isEmpty ? nil : states.first { $0.0.hasPrefix(value) }?.1
    }
  }

  private static func age(_ text: Substring) -> Int? {
    let units: [Substring: Int] = [
      "h": 3600, "d": 86400, "": 86400, "w": 604_800, "m": 2_592_000, "y": 31_536_000,
    ]
    let digits = text.prefix(while: \.isNumber)
    guard let count = Int32(digits), let unit = units[text[digits.endIndex...]] else { return nil }
    return Int(count) * unit
  }

  /// Reads `5`, `<5`, `>=5`, `1..5`, `1..` or `..5`.
  private static func range(_ text: String, number: (Substring) -> Int?) -> ClosedRange<Int>? {
    let far = 1 << 58
    let sign = text.prefix { "<>=".contains($0) }
    if let dots = text.firstRange(of: "..") {
      let (low, high) = (number(text[..<dots.lowerBound]), number(text[dots.upperBound...]))
      if let low, let high { return min(low, high)...max(low, high) }
      return low.map { $0...far } ?? high.map { -far...$0 }
    }
    guard let value = number(text[sign.endIndex...]) else { return nil }
    switch sign {
    case "<": return -far...(value - 1)
    case "<=": return -far...value
    case ">": return (value + 1)...far
    case ">=": return value...far
    default: return value...value
    }
  }
}
