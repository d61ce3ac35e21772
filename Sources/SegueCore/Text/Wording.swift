/// Numbers and times as people read and write them.
package enum Wording {
  private static let minute: Int = 60
  private static let hour: Int = 60 * minute
  private static let day: Int = 24 * hour
  /// Any time is brought into this range, where it is sure to fit an `Int`.
  private static let shownSeconds: ClosedRange<Double> = 0...1e12
  /// A number below this is sure to fit an `Int`.
  private static let largestWhole: Double = 1e15
  private static let sizeUnits: [(name: String, bytes: Double)] = [
    (name: "GB", bytes: 1e9), (name: "MB", bytes: 1e6), (name: "kB", bytes: 1e3),
  ]

  /// 3:41, or 1:02:03 from an hour on.
  package static func clock(_ seconds: Double) -> String {
    let whole = seconds.isFinite ? Int(seconds.clamped(to: shownSeconds)) : 0
    let hours = whole / hour
    let minutes = whole % hour / minute
    let secondsText = digits(whole % minute, count: 2)
    if hours == 0 { return "\(minutes):\(secondsText)" }
    return "\(hours):\(digits(minutes, count: 2)):\(secondsText)"
  }

  /// A rough length: 40 s, 12 min, 3 h 5 min, 41 days.
  package static func span(_ seconds: Double) -> String {
    let whole = Int(seconds.clamped(to: shownSeconds).rounded())
    if whole < minute { return "\(whole) s" }
    if whole < hour { return "\(whole / minute) min" }
    if whole < 2 * day { return "\(whole / hour) h \(whole % hour / minute) min" }
    return "\(number(whole / day)) days"
  }

  /// 1,234,567.
  package static func number(_ value: Int) -> String {
    if value < 1000 { return String(value) }
    return number(value / 1000) + "," + digits(value % 1000, count: 3)
  }

  /// 1 song, 2 songs, 3 entries.
  package static func count(_ value: Int, _ noun: String) -> String {
    "\(number(value)) \(value == 1 ? noun : plural(of: noun))"
  }

  /// Up to two decimals, and none that are zero.
  package static func decimal(_ value: Double) -> String {
    let rounded = (value * 100).rounded() / 100
    let isWhole = rounded == rounded.rounded() && abs(rounded) < largestWhole
    return isWhole ? String(Int(rounded)) : String(rounded)
  }

  /// 512 bytes, 1.5 kB, 20 GB.
  package static func size(_ bytes: Int) -> String {
    guard let unit = sizeUnits.first(where: { Double(bytes) >= $0.bytes }) else {
      return "\(bytes) bytes"
    }
    let tenths = (Double(bytes) / unit.bytes * 10).rounded()
    return "\(decimal(tenths / 10)) \(unit.name)"
  }

  /// Reads 90, 1.5, 1:30 or 1:02:03.
  package static func seconds(from text: some StringProtocol) -> Double? {
    let parts = text.split(separator: ":", omittingEmptySubsequences: false)
    guard parts.count <= 3 else { return nil }
    var total = 0.0
    for part in parts {
      // `Double` alone would also read signs, exponents and "inf".
      let isPlain = part.utf8.allSatisfy { $0.isASCIIDigit || $0 == UInt8(ascii: ".") }
      guard isPlain, let value = Double(part) else { return nil }
      total = total * 60 + value
    }
    return total <= Limits.seconds ? total : nil
  }

  /// Reads a whole number from 1 on. It has at most 32 bits, so that no sum with it overflows.
  static func countingNumber(from text: String) -> Int? {
    guard let number = Int32(text), number >= 1 else { return nil }
    return Int(number)
  }

  private static func digits(_ value: Int, count: Int) -> String {
    String(value).padded(to: count, with: "0")
  }

  private static func plural(of noun: String) -> String {
    noun.hasSuffix("y") && !noun.hasSuffix("ay") ? noun.dropLast() + "ies" : noun + "s"
  }
}
