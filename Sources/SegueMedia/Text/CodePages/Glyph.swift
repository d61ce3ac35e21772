import SegueCore

/// One character of a text, seen among its neighbours.
struct Glyph {
  private let text: [Unicode.Scalar]
  private let index: Int

  static func all(in text: [Unicode.Scalar]) -> [Glyph] {
    text.indices.map { Glyph(text: text, index: $0) }
  }

  var scalar: Unicode.Scalar { text[index] }
  var previous: Unicode.Scalar? { text[safe: index - 1] }
  var secondPrevious: Unicode.Scalar? { text[safe: index - 2] }
  var next: Unicode.Scalar? { text[safe: index + 1] }

  var followsLetter: Bool { previous?.properties.isAlphabetic == true }
  var precedesLetter: Bool { next?.properties.isAlphabetic == true }

  var asciiLetterNeighbours: Int {
    [previous, next].count { $0?.isASCIILetter == true }
  }

  var lowercased: Unicode.Scalar {
    scalar.properties.lowercaseMapping.unicodeScalars.first ?? scalar
  }

  /// The cost of an ASCII character, or nil for any other. A letter is not free, because a
  /// double-byte code page would have read it as half of a character, and paid for that.
  var asciiCost: Unlikelihood? {
    let letterCost: Unlikelihood = 3
    guard scalar.isASCII else { return nil }
    return scalar.isASCIILetter ? letterCost : 0
  }

  func isOne(of characters: String) -> Bool {
    characters.unicodeScalars.contains(scalar)
  }
}

extension Unicode.Scalar {
  fileprivate var isASCIILetter: Bool { isASCII && UInt8(value).isASCIILetter }
}
