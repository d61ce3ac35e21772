/// One way to read a search term: phrases of folded words, all of which must be there.
package struct Spelling: Equatable, Sendable {
  package var phrases: [[UInt8]]
  /// Whether a phrase's last word may go on.
  package var isPrefix: Bool
  /// How many typing mistakes this reading assumes.
  package var edits: Int = 0

  package var asWholeWords: Spelling { Spelling(phrases: phrases, isPrefix: false, edits: edits) }
}

extension SearchQuery.Term {
  /// The term as it was typed, with and without its punctuation.
  package var spellings: [Spelling] {
    [text.joined, text.parts].uniqued().map { Spelling(phrases: [$0], isPrefix: isPrefix) }
  }
}
