extension Wording {
  /// Only so many letters of a mistaken word are looked at.
  private static let mostComparedLetters: Int = 40

  /// ` Did you mean "x"?` for the nearest of `words`. It is empty when none is near, unless there
  /// must `always` be one.
  package static func suggestion(
    for word: String, among words: [String], always: Bool = false
  ) -> String {
    let typed = Array(word.lowercased().unicodeScalars.prefix(mostComparedLetters))
    let mostEdits = always ? Int.max : mostEdits(inWordOf: typed.count)
    let meant =
      shortestCompletion(of: typed, among: words)
      ?? nearest(to: typed, among: words, mostEdits: mostEdits)
    guard let meant else { return "" }
    return " Did you mean \"\(meant)\"?"
  }

  /// Half of the letters may be wrong, or two in a short word, but never all.
  private static func mostEdits(inWordOf letters: Int) -> Int {
    min(letters - 1, max(2, letters / 2))
  }

  private static func shortestCompletion(
    of typed: [Unicode.Scalar], among words: [String]
  ) -> String? {
    guard !typed.isEmpty else { return nil }
    let completions = words.filter { $0.unicodeScalars.starts(with: typed) }
    return completions.min { $0.count < $1.count }
  }

  private static func nearest(
    to typed: [Unicode.Scalar], among words: [String], mostEdits: Int
  ) -> String? {
    let scored = words.map { (word: $0, edits: editDistance(from: typed, to: $0)) }
    guard let best = scored.min(by: { $0.edits < $1.edits }) else { return nil }
    return best.edits <= mostEdits ? best.word : nil
  }

  private static func editDistance(from typed: [Unicode.Scalar], to word: String) -> Int {
    var table = EditTable(typed: typed.map(\.value))
    for scalar in word.unicodeScalars {
      table.push(scalar.value)
    }
    return table.distance
  }
}
