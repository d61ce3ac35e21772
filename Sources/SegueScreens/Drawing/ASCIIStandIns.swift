import SegueCore

/// What stands for a character on a terminal without UTF-8.
enum ASCIIStandIns {
  /// Each symbol, and below it its stand-in.
  private static let symbols: String = "─━│┃╭╮╰╯▶‖■◌●○◐✓♥↓·›×…“”’‘–—♪█▇▆▅▄▃▂▁★☆½┼╋▌▐→•\u{A0}"
  private static let plainly: String = #"-=|#++++>=#~*o%x*v->x~""''--~###==__.*.+||><>* "#

  private static let table: [Unicode.Scalar: Unicode.Scalar] = Dictionary(
    uniqueKeysWithValues: zip(symbols.unicodeScalars, plainly.unicodeScalars)
  )

  /// A letter loses its accent, and may become two, as "æ" does. What has no likeness becomes "?".
  static func scalars(for scalar: Unicode.Scalar) -> [Unicode.Scalar] {
    if scalar.isASCII { return [scalar] }
    if let standIn = table[scalar] { return [standIn] }
    if scalar.cellWidth == 0 { return [] }
    let folded = String(decoding: FoldedText(String(scalar)).key, as: UTF8.self)
    guard !folded.isEmpty, folded.unicodeScalars.allSatisfy(\.isASCII) else { return ["?"] }
    let letters = scalar.properties.isUppercase ? folded.uppercased() : folded
    return Array(letters.unicodeScalars)
  }
}
