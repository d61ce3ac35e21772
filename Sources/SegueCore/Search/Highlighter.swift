/// Finds the characters of a name that a search matched.
package struct Highlighter: Equatable, Sendable {
  private let keys: [[UInt8]]

  package init(_ text: String) {
    let query = try? SearchQuery(text)
    keys = query?.wanted.map(\.text.key) ?? []
  }

  /// The offsets, in characters, of what matched.
  package func matches(in text: String) -> Set<Int> {
    guard !keys.isEmpty else { return [] }
    let characters = Array(text.prefix(300))
    let hasWords = characters.contains { $0.isLetter || $0.isNumber }
    let folded: [[UInt8]] = characters.map { character in
      if let byte = character.asciiValue, hasWords {
        return byte.isASCIILetter || byte.isASCIIDigit ? [byte.asciiLowercased] : []
      }
      return hasWords && character.isPunctuation ? [] : FoldedText(String(character)).key
    }
    let isUnspaced: (Int) -> Bool = {
      characters[$0].unicodeScalars.contains(where: FoldedText.isUnspaced)
    }
    var matched: Set<Int> = []
    for start in characters.indices where !folded[start].isEmpty {
      guard start == 0 || folded[start - 1].isEmpty || isUnspaced(start) || isUnspaced(start - 1)
      else { continue }
      for key in keys where key.first == folded[start].first {
        var (spelled, end) = ([UInt8](), start)
        while end < characters.count, spelled.count < key.count {
          spelled += folded[end]
          end += 1
        }
        if spelled.starts(with: key) { matched.formUnion(start..<end) }
      }
    }
    return matched
  }
}
