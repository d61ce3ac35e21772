// Values that commands and the config file spell alike. `subject` starts the sentence that says
// what is wrong.
extension Arguments {
  /// `others` are further words that the caller would have taken.
  package static func onOrOff(_ word: String, or others: [String] = []) throws -> Bool {
    switch word.lowercased() {
    case "on", "yes", "true", "1":
      return true
    case "off", "no", "false", "0":
      return false
    default:
      let choices = ["on", "off"] + others
      let hint = Wording.suggestion(for: word, among: choices)
      let list = choices.dropLast().joined(separator: ", ") + " or " + choices.suffix(1).joined()
      throw Failure.usage("Say \(list), not \"\(word)\".\(hint)")
    }
  }

  /// The case of an enum that a word names, in whichever capitals.
  package static func choice<Choice: CaseIterable & RawRepresentable<String>>(
    _ word: String, _ subject: String
  ) throws -> Choice {
    if let choice = Choice(rawValue: word.lowercased()) { return choice }
    let names = Choice.allCases.map(\.rawValue)
    let list = names.joined(separator: ", ")
    let hint = Wording.suggestion(for: word, among: names)
    throw Failure.usage("\(subject) takes one of \(list); not \"\(word)\".\(hint)")
  }

  /// A number with a decimal point or comma.
  package static func number(
    _ text: String, _ subject: String, in range: ClosedRange<Double>
  ) throws -> Double {
    if let value = Double(text.replacing(",", with: ".")), range.contains(value) { return value }
    let lowest = Wording.decimal(range.lowerBound)
    let highest = Wording.decimal(range.upperBound)
    throw Failure.usage("\(subject) must be a number from \(lowest) to \(highest), not \"\(text)\"")
  }
}
