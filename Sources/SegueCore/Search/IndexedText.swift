/// Reads what `FoldedText.indexed` makes: folded words with spaces between, and perhaps a divider
/// and a second reading. It works on bare bytes, as it runs for every candidate at every key.
enum IndexedText {
  /// Where a phrase stands. It runs to the end of the word that the phrase ends in.
  struct Hit {
    var range: Range<Int>
    /// Whether the phrase ends where that word does.
    var isWhole: Bool
  }

  /// `FoldedText.divider` without the spaces around it.
  static let divider: UInt8 = FoldedText.divider[1]

  /// The first hit of a phrase at the start of a word.
  static func find(
    _ phrase: [UInt8], in text: [UInt8], isPrefix: Bool, from first: Int = 0
  ) -> Hit? {
    guard let initial = phrase.first else { return nil }
    var start = first
    while start + phrase.count <= text.count {
      if text[start] == initial, let hit = hit(of: phrase, in: text, at: start) {
        if hit.isWhole || isPrefix { return hit }
      }
      start += 1
    }
    return nil
  }

  static func startsWord(_ text: [UInt8], at index: Int) -> Bool {
    text[index] != FoldedText.space && (index == 0 || text[index - 1] == FoldedText.space)
  }

  /// The first reading, without its spaces.
  static func letters(of text: [UInt8]) -> [UInt8] {
    text.prefix { $0 != divider }.filter { $0 != FoldedText.space }
  }

  /// Whether either reading, without its spaces, is a key that is not empty. It allocates nothing.
  static func spells(_ text: [UInt8], key: [UInt8]) -> Bool {
    if spells(reading: text[...], key: key) { return true }
    guard let dividerIndex = text.firstIndex(of: divider) else { return false }
    return spells(reading: text[(dividerIndex + 1)...], key: key)
  }

  private static func spells(reading: ArraySlice<UInt8>, key: [UInt8]) -> Bool {
    var matched = 0
    for byte in reading where byte != FoldedText.space {
      if byte == divider { break }
      guard matched < key.count, key[matched] == byte else { return false }
      matched += 1
    }
    return matched == key.count && matched > 0
  }

  private static func hit(of phrase: [UInt8], in text: [UInt8], at start: Int) -> Hit? {
    guard startsWord(text, at: start) else { return nil }
    for offset in phrase.indices where text[start + offset] != phrase[offset] {
      return nil
    }
    let phraseEnd = start + phrase.count
    var wordEnd = phraseEnd
    while wordEnd < text.count, text[wordEnd] != FoldedText.space { wordEnd += 1 }
    return Hit(range: start..<wordEnd, isWhole: wordEnd == phraseEnd)
  }
}
