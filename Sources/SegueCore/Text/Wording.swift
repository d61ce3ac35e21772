/// Numbers and times as people read and write them.
package enum Wording {
  /// 3:41, or 1:02:03 from an hour on.
  package static func clock(_ seconds: Double) -> String {
    let whole = seconds.isFinite ? Int(seconds.clamped(to: 0...1e12)) : 0
    let tail = String(whole % 60).padded(to: 2, with: "0")
    if whole < 3600 { return "\(whole / 60):\(tail)" }
    return "\(whole / 3600):\(String(whole / 60 % 60).padded(to: 2, with: "0")):\(tail)"
  }

  /// A rough length: 40 s, 12 min, 3 h 5 min, 41 days.
  package static func span(_ seconds: Double) -> String {
    let whole = Int(seconds.clamped(to: 0...1e12).rounded())
    if whole < 60 { return "\(whole) s" }
    if whole < 3600 { return "\(whole / 60) min" }
    return whole < 172_800
      ? "\(whole / 3600) h \(whole / 60 % 60) min" : "\(number(whole / 86400)) days"
  }

  package static func number(_ value: Int) -> String {
    value < 1000
      ? String(value) : number(value / 1000) + "," + String(value % 1000).padded(to: 3, with: "0")
  }

  package static func count(_ value: Int, _ noun: String) -> String {
    let plural = noun.hasSuffix("y") ? noun.dropLast() + "ies" : noun + "s"
    return "\(number(value)) \(value == 1 ? noun : plural)"
  }

  /// Up to two decimals, and none that are zero.
  package static func decimal(_ value: Double) -> String {
    let rounded = (value * 100).rounded() / 100
    return rounded == rounded.rounded() && abs(rounded) < 1e15
      ? String(Int(rounded)) : String(rounded)
  }

  package static func size(_ bytes: Int) -> String {
    for (unit, scale) in [("GB", 1e9), ("MB", 1e6), ("kB", 1e3)] where Double(bytes) >= scale {
      return "\(decimal((Double(bytes) / scale * 10).rounded() / 10)) \(unit)"
    }
    return "\(bytes) bytes"
  }

  /// Reads 90, 1.5, 1:30 or 1:02:03.
  package static func seconds(from text: some StringProtocol) -> Double? {
    let parts = text.split(separator: ":", omittingEmptySubsequences: false)
    var total = 0.0
    for part in parts {
      guard part.utf8.allSatisfy({ $0.isASCIIDigit || $0 == 0x2E }), let value = Double(part) else {
        return nil
      }
      total = total * 60 + value
    }
    return parts.count <= 3 && total <= Limits.seconds ? total : nil
  }

  /// ` Did you mean "x"?` for the nearest of `words`, or nothing when none is near.
  package static func suggestion(for word: String, among words: [String], always: Bool = false)
    -> String
  {
    let typed = Array(word.lowercased().unicodeScalars.prefix(40))
    let begun = typed.isEmpty ? [] : words.filter { $0.unicodeScalars.starts(with: typed) }
    if let shortest = begun.min(by: { $0.count < $1.count }) {
      return " Did you mean \"\(shortest)\"?"
    }
    let scored = words.map { (word: $0, edits: editDistance(typed, Array($0.unicodeScalars))) }
    guard let best = scored.min(by: { $0.edits < $1.edits }),
      always || best.edits <= min(typed.count - 1, max(2, typed.count / 2))
    else {
      return ""
    }
    return " Did you mean \"\(best.word)\"?"
  }

  private static func editDistance(_ typed: [Unicode.Scalar], _ word: [Unicode.Scalar]) -> Int {
    var table = EditTable(typed: typed.map(\.value))
    for scalar in word { table.push(scalar.value) }
    return table.distance
  }
}
