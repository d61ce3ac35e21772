/// Finds the characters of a name that a search matched.
package struct Highlighter: Equatable, Sendable {
  /// No column shows more of a name than this many characters.
  private static let longestName: Int = 300

  private let keys: [[UInt8]]

  package init(_ text: String) {
    do {
      let query = try SearchQuery(text)
      keys = (query.wanted + query.conditions.flatMap(\.wantedTerms)).map(\.text.key)
    } catch {
      // A search that is refused matches nothing, and whoever runs it tells the listener why.
      keys = []
    }
  }

  /// The offsets, in characters, of what matched.
  package func matches(in text: String) -> Set<Int> {
    guard !keys.isEmpty else { return [] }
    let name = FoldedName(text.prefix(Self.longestName))
    var matched: Set<Int> = []
    for start in name.offsets where name.startsWord(at: start) {
      for key in keys {
        if let range = name.range(spelling: key, from: start) { matched.formUnion(range) }
      }
    }
    return matched
  }
}

extension SearchCondition {
  fileprivate var wantedTerms: [SearchQuery.Term] {
    if case .either(let choices) = self { return choices.flatMap(\.wantedTerms) }
    if case .term(let term) = self, !term.isExcluded { return [term] }
    return []
  }
}

/// A name that is folded character by character, so that a match can be traced back to them.
private struct FoldedName {
  private let characters: [Character]
  /// Empty for spaces and punctuation.
  private let folded: [[UInt8]]

  init(_ name: Substring) {
    characters = Array(name)
    // A name such as "!!!" is searched for by its punctuation.
    let hasWords = characters.contains { $0.isLetter || $0.isNumber }
    folded = characters.map { hasWords ? Self.letters(of: $0) : FoldedText(String($0)).key }
  }

  var offsets: Range<Int> { characters.indices }

  func startsWord(at offset: Int) -> Bool {
    if folded[offset].isEmpty { return false }
    if offset == 0 || folded[offset - 1].isEmpty { return true }
    return isUnspaced(at: offset) || isUnspaced(at: offset - 1)
  }

  /// The characters from `start` on that it takes to spell a key, if they do spell it.
  func range(spelling key: [UInt8], from start: Int) -> Range<Int>? {
    guard key.first == folded[start].first else { return nil }
    var spelled: [UInt8] = []
    var end = start
    while end < characters.count, spelled.count < key.count {
      spelled += folded[end]
      end += 1
    }
    return spelled.starts(with: key) ? start..<end : nil
  }

  private func isUnspaced(at offset: Int) -> Bool {
    characters[offset].unicodeScalars.contains(where: FoldedText.isUnspaced)
  }

  private static func letters(of character: Character) -> [UInt8] {
    if let byte = character.asciiValue {
      return byte.isASCIILetter || byte.isASCIIDigit ? [byte.asciiLowercased] : []
    }
    return character.isPunctuation ? [] : FoldedText(String(character)).key
  }
}
