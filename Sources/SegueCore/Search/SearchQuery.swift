/// What was typed into a search box, understood. Any text parses: what is not a whole filter is
/// words, or is ignored while it is still being typed.
package struct SearchQuery: Equatable, Sendable {
  /// Words to look for in the full-text index.
  package struct Term: Equatable, Sendable {
    package var text: FoldedText
    /// One of `SearchQuery.indexedFields`, or nil for any.
    package var field: Field?
    /// Whether the last word may go on. Only a closed quote or an exclusion says that it may not.
    package var isPrefix: Bool = true
    package var isExcluded: Bool = false
    package var isPunctuation: Bool = false
  }

  /// The fields that have a column of their own in the full-text index, and count in ranking. A
  /// filter on any other field is a condition.
  package static let indexedFields: [Field] = [.title, .artist, .album, .genre]

  package static let tooLong: Failure = .usage(
    "A search can be at most \(Limits.queryCharacters) characters long")

  package private(set) var terms: [Term] = []
  package private(set) var conditions: [SearchCondition] = []
  /// Punctuation typed beside words. It need not match, but may be an artist's whole name.
  package private(set) var punctuation: [Term] = []

  /// `filterWords` says which field each word before a colon stands for.
  package init(_ text: String, filterWords: [String: Field] = Field.byFilterWord) throws {
    guard text.unicodeScalars.dropFirst(Limits.queryCharacters).isEmpty else { throw Self.tooLong }
    var rest = Substring(text.withoutControls).drop(while: \.isWhitespace)
    while !rest.isEmpty {
      takeOne(from: &rest, filterWords: filterWords)
      rest = rest.drop(while: \.isWhitespace)
    }
    let isOnlySigns = !text.contains(where: \.isLetter) && !text.trimmed.isEmpty
    if isEmpty, isOnlySigns, let term = Term(Substring(text)) {
      terms.append(term)
    }
    setPunctuationAside()
  }

  package var isEmpty: Bool { terms.isEmpty && conditions.isEmpty }
  package var wanted: [Term] { terms.filter { !$0.isExcluded } }
  /// The key of a name that is exactly what was typed.
  package var key: [UInt8] { wanted.flatMap(\.text.key) }

  /// Whether it is words and nothing else.
  package var isPlain: Bool {
    conditions.isEmpty && terms.allSatisfy { $0.field == nil && !$0.isExcluded }
  }
}

// MARK: - Parsing

extension SearchQuery {
  /// Takes a word, a phrase or a filter from the start of `rest`.
  private mutating func takeOne(from rest: inout Substring, filterWords: [String: Field]) {
    let word = rest.prefix { !$0.isWhitespace }
    let isExcluded = word.first == "-" && word.dropFirst().contains { $0.isLetter || $0.isNumber }
    if isExcluded { rest = rest.dropFirst() }

    let letters = rest.prefix(while: \.isLetter)
    let filterWord = rest[letters.endIndex...].first == ":" ? letters.lowercased() : ""
    let afterColon = rest[letters.endIndex...].dropFirst()
    let field = filterWords[filterWord]

    if let field, field.kind == .text {
      rest = afterColon.drop(while: \.isWhitespace)
      takeTerm(from: &rest, field: field, isExcluded: isExcluded)
    } else if let filter = SearchCondition.Filter(word: filterWord, field: field) {
      let value = afterColon.prefix { !$0.isWhitespace }
      rest = afterColon[value.endIndex...]
      if let condition = filter.condition(for: value.lowercased()) {
        add(condition, isExcluded: isExcluded)
      }
    } else {
      takeTerm(from: &rest, field: nil, isExcluded: isExcluded)
    }
  }

  /// Takes a word, or a phrase in quotes.
  private mutating func takeTerm(from rest: inout Substring, field: Field?, isExcluded: Bool) {
    let text: Substring
    let isPrefix: Bool
    if rest.first?.isQuote == true {
      text = rest.dropFirst().prefix { !$0.isQuote }
      isPrefix = text.endIndex == rest.endIndex
      rest = rest[text.endIndex...].dropFirst()
    } else {
      text = rest.prefix { !$0.isWhitespace }
      isPrefix = !isExcluded
      rest = rest[text.endIndex...]
    }

    guard var term = Term(text) else { return }
    term.isPrefix = isPrefix
    if let field, !Self.indexedFields.contains(field) {
      add(.words(field, term.spellings), isExcluded: isExcluded)
    } else {
      term.field = field
      term.isExcluded = isExcluded
      terms.append(term)
    }
  }

  private mutating func add(_ condition: SearchCondition, isExcluded: Bool) {
    conditions.append(isExcluded ? .not(condition) : condition)
  }

  /// Beside real words, a lone "-" or "&" is only punctuation.
  private mutating func setPunctuationAside() {
    guard terms.contains(where: { !$0.isPunctuation }) else { return }
    let isLoose = { (term: Term) in term.isPunctuation && term.field == nil }
    punctuation = terms.filter(isLoose)
    terms.removeAll(where: isLoose)
  }
}

extension SearchQuery.Term {
  /// Nil if there is nothing in the text to look for.
  fileprivate init?(_ typed: Substring) {
    let folded = FoldedText(String(typed))
    guard !folded.parts.isEmpty else { return nil }
    // Folding spells punctuation out only when it stands alone, so beside a letter it vanishes.
    let isPunctuation = FoldedText(typed + " a").parts.count == 1
    self.init(text: folded, isPunctuation: isPunctuation)
  }
}

extension Field {
  package static let byFilterWord: [String: Field] = all.reduce(into: [:]) { fields, field in
    if let word = field.filterWord { fields[word] = field }
  }
}

extension Character {
  fileprivate var isQuote: Bool { self == "\"" || self == "“" || self == "”" }
}
