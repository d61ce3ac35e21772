/// Cuts the text of a search into words, phrases and filters.
struct QueryReader {
  enum Piece {
    case condition(SearchCondition)
    case sorting(SearchQuery.Sorting)
    case limit(Int)
    /// These two carry a message.
    case ignoredFilter(String)
    case unknownFilter(String)
  }

  private static let randomOrder: String = "random"
  private static let ownWords: [String] = ["path", "sort", "limit"]

  private let filterWords: [String: Field]
  private var rest: Substring
  private var read: [Piece] = []
  /// Whether a bar has come since the last condition.
  private var isAlternative: Bool = false

  init(_ text: String, filterWords: [String: Field]) {
    self.filterWords = filterWords
    rest = Substring(text.withoutControls)
  }

  mutating func pieces() -> [Piece] {
    // Without a letter or a digit there is no syntax, so any name of symbols can be found.
    guard rest.contains(where: \.isAlphanumeric) else {
      return SearchQuery.Term(rest).map { [.condition(.term($0))] } ?? []
    }
    while let first = rest.first {
      if first.isWhitespace {
        rest.removeFirst()
      } else if first == "|", rest.dropFirst().first?.isWhitespace ?? true {
        rest.removeFirst()
        isAlternative = true
      } else {
        takeOne()
      }
    }
    return read
  }

  private mutating func takeOne() {
    let word = rest.prefix { !$0.isWhitespace }
    let isExcluded = word.first == "-" && word.dropFirst().contains(where: \.isAlphanumeric)
    if isExcluded { rest.removeFirst() }

    let letters = rest.prefix(while: \.isLetter)
    let hasColon = !letters.isEmpty && rest[letters.endIndex...].first == ":"
    if hasColon {
      let whole = rest
      rest = rest[letters.endIndex...].dropFirst()
      if takeValue(ofFilter: letters.lowercased(), isExcluded: isExcluded) { return }
      rest = whole
      noteUnknownFilter(letters.lowercased())
    }
    takeTerm(field: nil, isExcluded: isExcluded)
  }

  /// False if there is no such filter.
  private mutating func takeValue(ofFilter word: String, isExcluded: Bool) -> Bool {
    let field = filterWords[word]
    if let field, field.kind == .text {
      rest = rest.drop(while: \.isWhitespace)
      takeTerm(field: field, isExcluded: isExcluded)
    } else if let filter = SearchCondition.Filter(word: word, field: field) {
      let value = takeText().text.lowercased()
      guard let condition = filter.condition(for: value) else {
        ignore(value, of: word, examples: filter.examples)
        return true
      }
      add(isExcluded ? .not(condition) : condition)
    } else if word == "path" {
      let text = String(takeText().text)
      if !text.isEmpty { add(isExcluded ? .not(.path(text)) : .path(text)) }
    } else if word == "sort" {
      takeSorting()
    } else if word == "limit" {
      takeLimit()
    } else {
      return false
    }
    return true
  }

  private mutating func takeSorting() {
    let name = takeText().text.lowercased()
    if name == Self.randomOrder {
      read.append(.sorting(.random))
    } else if let order = SortOrder(rawValue: name) {
      read.append(.sorting(.by(order)))
    } else {
      let names = SortOrder.allCases.map(\.rawValue).joined(separator: ", ")
      ignore(name, of: "sort", examples: "\(names) or \(Self.randomOrder)")
    }
  }

  private mutating func takeLimit() {
    let text = String(takeText().text)
    guard let count = Wording.countingNumber(from: text) else {
      return ignore(text, of: "limit", examples: "a number from 1 on")
    }
    read.append(.limit(count))
  }

  /// Takes a word, or a phrase in quotes. It is open unless a quote closes it.
  private mutating func takeText() -> (text: Substring, isQuoted: Bool, isOpen: Bool) {
    guard rest.first?.isQuote == true else {
      let word = rest.prefix { !$0.isWhitespace }
      rest = rest[word.endIndex...]
      return (word, isQuoted: false, isOpen: true)
    }
    let phrase = rest.dropFirst().prefix { !$0.isQuote }
    let isOpen = phrase.endIndex == rest.endIndex
    rest = rest[phrase.endIndex...].dropFirst()
    return (phrase, isQuoted: true, isOpen: isOpen)
  }

  private mutating func takeTerm(field: Field?, isExcluded: Bool) {
    let taken = takeText()
    guard var term = SearchQuery.Term(taken.text) else { return }
    term.isPrefix = taken.isQuoted ? taken.isOpen : !isExcluded
    if let field, !SearchQuery.indexedFields.contains(field) {
      let condition = SearchCondition.words(field, term.spellings)
      add(isExcluded ? .not(condition) : condition)
    } else {
      term.field = field
      term.isExcluded = isExcluded
      add(.term(term))
    }
  }

  /// A bar joins a condition to the one before it.
  private mutating func add(_ condition: SearchCondition) {
    defer { isAlternative = false }
    let lastCondition = read.lastIndex { if case .condition = $0 { true } else { false } }
    guard isAlternative, let index = lastCondition, case .condition(let last) = read[index] else {
      return read.append(.condition(condition))
    }
    let others = if case .either(let others) = last { others } else { [last] }
    read[index] = .condition(.either(others + [condition]))
  }

  /// A filter without any value is still being typed.
  private mutating func ignore(_ value: String, of word: String, examples: String) {
    guard !value.isEmpty else { return }
    read.append(.ignoredFilter("\"\(word):\" takes \(examples); not \"\(value)\""))
  }

  private mutating func noteUnknownFilter(_ word: String) {
    let known = (Array(filterWords.keys) + SearchCondition.Filter.byWord.keys + Self.ownWords)
      .sorted()
    let hint =
      Wording.suggestion(for: word, among: known).nonEmpty
      ?? " The filters are \(known.joined(separator: ", "))."
    read.append(.unknownFilter("There is no filter \"\(word):\".\(hint)"))
  }
}
