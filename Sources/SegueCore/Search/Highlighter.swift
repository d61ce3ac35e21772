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
    let name = FoldedName(text, atMost: Self.longestName)
    var matched: Set<Int> = []
    for start in name.wordStarts {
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
  /// The offsets of the characters that start a word.
  private(set) var wordStarts: [Int] = []
  /// Spaces and punctuation have none.
  private var letters: [UInt8] = []
  /// The letters of character N lie between bounds N and N + 1.
  private var bounds: [Int] = [0]
  /// Whether a letter would go on with the word before it.
  private var isInWord: Bool = false

  init(_ name: String, atMost limit: Int) {
    let size = min(name.utf8.count, limit)
    letters.reserveCapacity(size)
    bounds.reserveCapacity(size + 1)
    // This runs for every cell at every key, and taking text apart into characters is slow.
    if name.isPlainASCII, name.utf8.contains(where: \.isASCIILetterOrDigit) {
      for byte in name.utf8.prefix(limit) {
        if byte.isASCIILetterOrDigit { letters.append(byte.asciiLowercased) }
        endCharacter(isUnspaced: false)
      }
      return
    }
    let characters = name.prefix(limit)
    // A name such as "!!!" is searched for by its punctuation.
    let hasWords = characters.contains(where: \.isAlphanumeric)
    for character in characters {
      letters += hasWords ? Self.letters(of: character) : FoldedText(String(character)).key
      endCharacter(isUnspaced: character.unicodeScalars.contains(where: FoldedText.isUnspaced))
    }
  }

  /// The characters from `start` on that it takes to spell a key, if they do spell it.
  func range(spelling key: [UInt8], from start: Int) -> Range<Int>? {
    let first = bounds[start]
    guard key.first == letters[first], letters[first...].starts(with: key) else { return nil }
    return start..<bounds.partitionPoint { $0 >= first + key.count }
  }

  private mutating func endCharacter(isUnspaced: Bool) {
    let offset = bounds.count - 1
    let hasLetters = letters.count > bounds[offset]
    if hasLetters, isUnspaced || !isInWord { wordStarts.append(offset) }
    isInWord = hasLetters && !isUnspaced
    bounds.append(letters.count)
  }

  private static func letters(of character: Character) -> [UInt8] {
    if let byte = character.asciiValue {
      return byte.isASCIILetterOrDigit ? [byte.asciiLowercased] : []
    }
    return character.isPunctuation ? [] : FoldedText(String(character)).key
  }
}
