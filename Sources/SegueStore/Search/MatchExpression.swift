import SegueCore

/// A query in FTS5's syntax. Every word is folded and quoted, so nothing typed can be syntax.
struct MatchExpression: Bindable {
  let text: String

  private init(text: String) {
    self.text = text
  }

  /// Nil when there is nothing to look for. `readings` stands in for the spellings of the wanted
  /// terms.
  init?(_ query: SearchQuery, readings: [[Spelling]]? = nil, usingFields: Bool = true) {
    let wanted = query.wanted
    guard !wanted.isEmpty else { return nil }
    let terms = zip(wanted, readings ?? wanted.map(\.spellings)).map { term, spellings in
      Self.text(of: spellings, in: usingFields ? term.field : nil)
    }
    let found = terms.uniqued().joined(separator: " AND ")
    if let excluded = MatchExpression(excludedBy: query, usingFields: usingFields) {
      text = "(\(found)) NOT (\(excluded.text))"
    } else {
      text = found
    }
  }

  /// Matches what a query rules out. Nil when that is nothing.
  init?(excludedBy query: SearchQuery, usingFields: Bool = true) {
    let terms = query.terms.filter(\.isExcluded).map { term in
      Self.text(of: term.spellings, in: usingFields ? term.field : nil)
    }
    guard !terms.isEmpty else { return nil }
    text = terms.joined(separator: " OR ")
  }

  init(_ spellings: [Spelling], in field: Field? = nil) {
    text = Self.text(of: spellings, in: field)
  }

  /// The same, in some columns only. Several are separated by spaces.
  func within(_ columns: String) -> MatchExpression {
    MatchExpression(text: "{\(columns)} : (\(text))")
  }

  /// The same, where the title also starts with these folded words.
  func withTitle(startingWith words: String) -> MatchExpression {
    MatchExpression(text: "(\(text)) AND title : ^ \"\(words)\"")
  }

  func bind(to parameters: inout Parameters) { parameters.add(text) }

  private static func text(of spellings: [Spelling], in field: Field?) -> String {
    let choices = spellings.map { spelling in
      let phrases = spelling.phrases.map { "\"\(String(decoding: $0, as: UTF8.self))\"" }
      return phrases.joined(separator: " AND ") + (spelling.isPrefix ? "*" : "")
    }
    let anyChoice = "(" + choices.joined(separator: " OR ") + ")"
    guard let field else { return anyChoice }
    // The index's columns are named after their fields. The band is the album's artist.
    let columns = field == .artist ? "{artist band}" : field.name
    return "(\(columns) : \(anyChoice))"
  }
}
