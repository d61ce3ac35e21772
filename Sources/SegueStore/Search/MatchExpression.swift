import SegueCore

/// A query in FTS5's syntax. Every word is folded and quoted, so nothing typed can be syntax.
struct MatchExpression {
  let text: String

  private static let columns: [SearchQuery.Field: String] = [
    .title: "title", .artist: "{artist band}", .album: "album", .genre: "genre",
  ]

  /// Nil when there is nothing to look for. `readings` stands in for the spellings of the wanted terms.
  init?(_ query: SearchQuery, readings: [[Spelling]]? = nil, usingFields: Bool = true) {
    let wanted = query.wanted
    guard !wanted.isEmpty else { return nil }
    let parts = zip(wanted, readings ?? wanted.map(\.spellings)).map {
      Self.text(of: $1, in: usingFields ? $0.field : nil)
    }
    let found = parts.uniqued().joined(separator: " AND ")
    text =
      Self.exclusions(of: query, usingFields: usingFields).map { "(\(found)) NOT (\($0))" } ?? found
  }

  static func exclusions(of query: SearchQuery, usingFields: Bool = true) -> String? {
    query.terms.filter(\.isExcluded).map {
      text(of: $0.spellings, in: usingFields ? $0.field : nil)
    }.joined(
      separator: " OR "
    ).nonEmpty
  }

  private static func text(of spellings: [Spelling], in field: SearchQuery.Field?) -> String {
    let choices = spellings.map { spelling in
      let phrases = spelling.phrases.map { "\"\(String(decoding: $0, as: UTF8.self))\"" }
      return phrases.joined(separator: " AND ") + (spelling.isPrefix ? "*" : "")
    }
    return "(" + (field.flatMap { columns[$0] }.map { "\($0) : " } ?? "") + "("
      + choices.joined(separator: " OR ")
      + "))"
  }
}
