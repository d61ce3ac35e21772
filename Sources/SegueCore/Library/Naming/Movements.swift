/// How the title of a movement relates to its work.
extension Tags {
  private static let workSeparators: [String] = [": ", " - ", " – ", " — "]
  private static let numerals: [String] = (1..<40).map { number in
    let units = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
    return String(repeating: "X", count: number / 10) + units[number % 10]
  }

  /// What to call it under its work. Nil if it is in no work, or is all of one.
  package var movementTitle: String? {
    guard let work, let title else { return nil }
    if let movement = value(of: .movement) {
      let numeral = number(of: .movementNumber).flatMap { Self.numerals[safe: $0 - 1] }
      guard let numeral, !Self.isNumbered(movement[...]) else { return movement }
      return "\(numeral). \(movement)"
    }
    guard title.hasPrefix(work) else { return title }
    return String(title.dropFirst(work.count).drop { " :,-–—".contains($0) }).nonEmpty
  }

  /// Takes the work and the movement from a title such as "Work: I. Movement".
  mutating func guessWorkFromTitle() {
    let mayBeDivided = { (byte: UInt8) in byte == UInt8(ascii: ":") || byte == UInt8(ascii: ".") }
    guard work == nil, let title, title.utf8.contains(where: mayBeDivided) else { return }
    for separator in Self.workSeparators {
      for gap in title.ranges(of: separator) where Self.isNumbered(title[gap.upperBound...]) {
        return guessWork(in: title, dividedAt: gap)
      }
    }
    guard let gap = title.ranges(of: ": ").last, isClassicalWork(title[..<gap.lowerBound]) else {
      return
    }
    guessWork(in: title, dividedAt: gap)
  }

  private mutating func guessWork(in title: String, dividedAt gap: Range<String.Index>) {
    guard let work = title[..<gap.lowerBound].trimmed.nonEmpty else { return }
    guess(work, for: .work)
    guess(String(title[gap.upperBound...]), for: .movement)
  }

  /// Any song may have a composer, and many titles a colon. "Sinfonie Nr. 9" has its number too.
  private func isClassicalWork(_ name: Substring) -> Bool {
    guard let composer = value(of: .composer), !composer.contains(name) else { return false }
    let hasNumber = name.split(separator: " ").count > 2 && name.contains(where: \.isNumber)
    return hasNumber || value(of: .conductor) != nil
  }

  /// Whether it starts like "IV. ", "IIa. ", "3. " or "No. 3 ".
  private static func isNumbered(_ text: Substring) -> Bool {
    let words = text.split(separator: " ", maxSplits: 2)
    guard words.count > 1 else { return false }
    if ["No.", "Nr."].contains(words[0]) { return words[1].first?.isNumber == true }
    guard words[0].last == "." else { return false }
    var number = words[0].dropLast()
    if number.last?.isLowercase == true { number.removeLast() }
    return numerals.contains(String(number)) || (number.count <= 2 && Int(number) != nil)
  }
}
