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

  package enum Sorting: Equatable, Sendable {
    case by(SortOrder)
    case random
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
  package var sorting: Sorting?
  package private(set) var limit: Int?
  /// Says that a filter was left out for its value.
  private var ignoredFilter: String?
  /// Says that a word before a colon is no filter. It may be part of a name, as in "Re:member".
  private var unknownFilter: String?

  /// `filterWords` says which field each word before a colon stands for.
  package init(_ text: String, filterWords: [String: Field] = Field.byFilterWord) throws {
    guard text.unicodeScalars.dropFirst(Limits.queryCharacters).isEmpty else { throw Self.tooLong }
    var reader = QueryReader(text, filterWords: filterWords)
    for piece in reader.pieces() { add(piece) }
    setPunctuationAside()
  }

  package var isEmpty: Bool {
    terms.isEmpty && conditions.isEmpty && sorting == nil && limit == nil
  }

  package var wanted: [Term] { terms.filter { !$0.isExcluded } }
  /// The key of a name that is exactly what was typed.
  package var key: [UInt8] { wanted.flatMap(\.text.key) }

  /// Whether it is words and nothing else.
  package var isPlain: Bool {
    conditions.isEmpty && terms.allSatisfy { $0.field == nil && !$0.isExcluded }
  }

  /// What the listener should know of how it was understood.
  package func doubt(hasMatches: Bool) -> String? {
    hasMatches ? ignoredFilter : unknownFilter ?? ignoredFilter
  }

  private mutating func add(_ piece: QueryReader.Piece) {
    switch piece {
    case .condition(.term(let term)): terms.append(term)
    case .condition(let condition): conditions.append(condition)
    case .sorting(let chosen): sorting = chosen
    case .limit(let count): limit = count
    case .ignoredFilter(let message): ignoredFilter = ignoredFilter ?? message
    case .unknownFilter(let message): unknownFilter = unknownFilter ?? message
    }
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
  init?(_ typed: Substring) {
    let folded = FoldedText(String(typed))
    guard !folded.parts.isEmpty else { return nil }
    // Folding spells punctuation out only when it stands alone, so beside a letter it vanishes.
    let isPunctuation = FoldedText(typed + " a").joined.count == 1
    self.init(text: folded, isPunctuation: isPunctuation)
  }
}

extension Field {
  package static let byFilterWord: [String: Field] = all.reduce(into: [:]) { fields, field in
    if let word = field.filterWord { fields[word] = field }
  }
}
