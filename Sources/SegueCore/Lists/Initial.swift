/// The letter that a name is sorted under. All numbers have the same one.
package struct Initial: Equatable, Sendable {
  /// The sort keys that have it run from this one to just before `keyBeyond`.
  package let firstKey: [UInt8]
  package let keyBeyond: [UInt8]

  /// Nil for a character that names are not sorted by.
  package init?(_ character: Character) {
    guard character.isAlphanumeric else { return nil }
    let key = FoldedText(String(character)).key
    guard let first = key.first else { return nil }
    // A number's key starts with the count of its digits, which sorts before any letter.
    firstKey = first.isASCIIDigit ? Array("0".utf8) : key
    keyBeyond = first.isASCIIDigit ? Array("a".utf8) : key + [UInt8.max]
  }

  package func starts(_ name: String) -> Bool {
    let key = FoldedText(name).sortKey
    return !key.lexicographicallyPrecedes(firstKey) && key.lexicographicallyPrecedes(keyBeyond)
  }
}
