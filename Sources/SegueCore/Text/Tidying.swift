extension String {
  /// A tag as the library keeps it: composed, on one line, of bounded length. Nil when nothing is
  /// left.
  package var tidied: String? {
    if isPlainlyTidy { return nonEmpty }
    return withoutEscapesOrControls.trimmed.composed.nonEmpty
  }

  /// A quick test that most tags pass. One that fails may be tidy all the same.
  private var isPlainlyTidy: Bool {
    guard utf8.count <= Limits.tagCharacters else { return false }
    if isPlainASCII {
      let space = UInt8(ascii: " ")
      return utf8.first != space && utf8.last != space
    }
    // Nothing combines in Latin, Cyrillic or Chinese text that has no marks, so it is composed
    // already.
    let isSimple = unicodeScalars.allSatisfy { scalar in
      !scalar.isControl && (scalar.isBelowCombiningMarks || scalar.isCommonCyrillicOrHan)
    }
    return isSimple && first?.isWhitespace == false && last?.isWhitespace == false
  }

  /// Its start, as far as a tag may go. Tabs and line breaks become one space.
  private var withoutEscapesOrControls: String {
    let escape: Unicode.Scalar = "\u{1B}"
    let byteOrderMark: Unicode.Scalar = "\u{FEFF}"
    var kept = UnicodeScalarView()
    var rest = unicodeScalars.prefix(Limits.tagCharacters)
    while let scalar = rest.popFirst() {
      if scalar == escape, rest.first == "[" {
        // A terminal's control sequence: the bracket, any parameters, and one more character.
        let afterParameters = rest.dropFirst().drop { $0 >= " " && $0 <= "?" }
        rest = afterParameters.dropFirst()
      } else if scalar.isControl {
        if scalar.properties.isWhitespace, kept.last != " " { kept.append(" ") }
      } else if scalar != byteOrderMark {
        kept.append(scalar)
      }
    }
    return String(kept)
  }
}
