/// A template that has been filled in, and still knows its values from the text around them.
struct TemplateLine {
  private enum Piece: Equatable {
    case literal(Character)
    case value(String)
  }

  private static let gap: Piece = .value("")
  private static let separators: [Piece] = " -–—·•:,/|~>".map(Piece.literal)
  private static let closingBrackets: [Character: Character] = ["(": ")", "[": "]"]

  private var pieces: [Piece] = []

  mutating func add(literal text: Substring) {
    pieces += text.map(Piece.literal)
  }

  mutating func add(value: String) {
    pieces.append(.value(value))
  }

  var text: String { Self.text(of: pieces) }

  /// Without the dashes, brackets and the like that set off only empty values. Separators without
  /// a space may divide a script's columns, so they go only if the line has nothing else.
  var withoutBareSeparators: String {
    if pieces.allSatisfy({ $0 == Self.gap || Self.separators.contains($0) }) { return "" }
    var kept: [Piece] = []
    for piece in pieces {
      kept.append(piece)
      Self.dropEmptyBrackets(endingThe: &kept)
      Self.dropSeparator(beforeLastOf: &kept)
    }
    guard kept.first == Self.gap else { return Self.text(of: kept) }
    let rest = kept.drop { $0 == Self.gap }
    let separator = rest.prefix(while: Self.separators.contains)
    return Self.text(of: separator.contains(.literal(" ")) ? rest.dropFirst(separator.count) : rest)
  }

  private static func dropEmptyBrackets(endingThe pieces: inout [Piece]) {
    guard case .literal(let closing) = pieces.last else { return }
    let gaps = pieces.dropLast().reversed().prefix { $0 == gap }.count
    guard gaps > 0, case .literal(let opening) = pieces.dropLast(gaps + 1).last else { return }
    guard closingBrackets[opening] == closing else { return }
    pieces.removeLast(gaps + 2)
    pieces.append(gap)
  }

  private static func dropSeparator(beforeLastOf pieces: inout [Piece]) {
    guard pieces.last == gap else { return }
    let separator = pieces.dropLast().reversed().prefix(while: separators.contains)
    // In `"text": {title}`, the colon belongs to the name before it.
    let followsQuote = pieces.dropLast(separator.count + 1).last == .literal("\"")
    guard separator.contains(.literal(" ")), !followsQuote else { return }
    pieces.removeLast(separator.count + 1)
    pieces.append(gap)
  }

  private static func text(of pieces: some Sequence<Piece>) -> String {
    pieces.reduce(into: "") { text, piece in
      switch piece {
      case .literal(let character): text.append(character)
      case .value(let value): text += value
      }
    }
  }
}
