/// A template that has been filled in, and still knows its values from the text around them.
struct TemplateLine {
  private enum Piece: Equatable {
    case literal(Character)
    case value(String)
  }

  private static let gap: Piece = .value("")
  private static let separators: [Piece] = " -–—·•/~:,|".map(Piece.literal)
  /// Without a space beside it, one of these may divide a script's columns.
  private static let columnDividers: [Piece] = ":,|".map(Piece.literal)
  private static let closingBrackets: [Character: Character] = ["(": ")", "[": "]"]

  private var pieces: [Piece] = []

  mutating func add(literal text: Substring) {
    pieces += text.map(Piece.literal)
  }

  mutating func add(value: String) {
    pieces.append(.value(value))
  }

  var text: String { Self.text(of: pieces) }

  /// Without the dashes, brackets and the like that set off only empty values.
  var withoutBareSeparators: String {
    if pieces.allSatisfy({ $0 == Self.gap || Self.separators.contains($0) }) { return "" }
    var kept: [Piece] = []
    for piece in pieces {
      if !Self.separators.contains(piece) { Self.dropSeparator(afterOpeningGapOf: &kept) }
      kept.append(piece)
      Self.dropEmptyBrackets(ending: &kept)
      Self.dropSeparator(beforeLastOf: &kept)
    }
    return Self.text(of: kept)
  }

  private static func dropEmptyBrackets(ending pieces: inout [Piece]) {
    guard case .literal(let closing) = pieces.last else { return }
    let gaps = pieces.dropLast().reversed().prefix { $0 == gap }.count
    guard gaps > 0, case .literal(let opening) = pieces.dropLast(gaps + 1).last else { return }
    guard closingBrackets[opening] == closing else { return }
    pieces.removeLast(gaps + 2)
    pieces.append(gap)
  }

  private static func dropSeparator(beforeLastOf pieces: inout [Piece]) {
    guard pieces.last == gap else { return }
    let count = bareSeparatorCount(ending: pieces.dropLast())
    // In `"text": {title}`, the colon belongs to the name before it.
    guard pieces.dropLast(count + 1).last != .literal("\"") else { return }
    pieces.removeLast(count + 1)
    pieces.append(gap)
  }

  /// Where only empty values stand between it and the start of the line or of a bracket.
  private static func dropSeparator(afterOpeningGapOf pieces: inout [Piece]) {
    let count = bareSeparatorCount(ending: pieces[...])
    let before = pieces.dropLast(count)
    guard before.last == gap else { return }
    let opener = before.last { $0 != gap }
    let isOpening = opener == nil || closingBrackets.keys.contains { opener == .literal($0) }
    if isOpening { pieces.removeLast(count) }
  }

  private static func bareSeparatorCount(ending pieces: ArraySlice<Piece>) -> Int {
    let separator = pieces.reversed().prefix(while: separators.contains)
    let dividesColumns =
      separator.contains(where: columnDividers.contains) && !separator.contains(.literal(" "))
    return dividesColumns ? 0 : separator.count
  }

  private static func text(of pieces: [Piece]) -> String {
    pieces.reduce(into: "") { text, piece in
      switch piece {
      case .literal(let character): text.append(character)
      case .value(let value): text += value
      }
    }
  }
}
