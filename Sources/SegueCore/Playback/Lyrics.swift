/// A song's words, as plain text or as LRC with a time for each line.
package struct Lyrics: Equatable, Sendable {
  package struct Line: Equatable, Sendable {
    package var time: Double?
    package var text: String
  }

  /// Either all of them have times, and are in their order, or none has.
  package let lines: [Line]

  /// Nil when the text has no words.
  package init?(_ text: String) {
    let parsed = text.lines.map(LRCLine.init)
    let isTimed = parsed.contains { !$0.times.isEmpty }
    lines = isTimed ? Self.timedLines(parsed) : Self.plainLines(parsed)
    if lines.allSatisfy(\.text.isEmpty) { return nil }
  }

  package var isTimed: Bool { lines.first?.time != nil }

  /// The line being sung at a position.
  package func index(at position: Double) -> Int? {
    lines.lastIndex { ($0.time ?? .infinity) <= position }
  }

  private static func timedLines(_ parsed: [LRCLine]) -> [Line] {
    // A positive offset shows the words sooner.
    let offset = parsed.compactMap(\.offset).last ?? 0
    let lines = parsed.flatMap { line in
      line.times.map { Line(time: max(0, $0 - offset), text: line.words) }
    }
    return lines.sorted { ($0.time ?? 0) < ($1.time ?? 0) }
  }

  /// Blank lines stay between verses, but not before the first or after the last.
  private static func plainLines(_ parsed: [LRCLine]) -> [Line] {
    var texts = parsed.filter { !$0.isHeader }.map(\.words).drop(while: \.isEmpty)
    while texts.last?.isEmpty == true { texts.removeLast() }
    return texts.map { Line(text: $0) }
  }
}

/// One line of an LRC file: some times or headers in square brackets, and then words.
private struct LRCLine {
  private static let headers: Set<String> = [
    "ar", "ti", "al", "au", "by", "re", "ve", "id", "la", "lr", "length", "offset", "tool",
    "encoding", "#",
  ]

  private(set) var times: [Double] = []
  private(set) var isHeader: Bool = false
  /// In seconds.
  private(set) var offset: Double?
  private(set) var words: String = ""

  init(_ text: String) {
    var rest = Substring(text.tidied ?? "")
    while rest.first == "[", let close = rest.firstIndex(of: "]") {
      guard take(bracket: rest[..<close].dropFirst()) else { break }
      rest = rest[close...].dropFirst().drop(while: \.isWhitespace)
    }
    // Enhanced LRC times each word, and some editors the end of each line.
    let withoutWordTimes = Self.removeTimes(from: rest, between: "<", and: ">")
    words = Self.removeTimes(from: withoutWordTimes[...], between: "[", and: "]").trimmed
  }

  /// False for brackets that belong to the words, as in "[Chorus]".
  private mutating func take(bracket: Substring) -> Bool {
    if let time = Self.time(bracket) {
      times.append(time)
      return true
    }
    guard let header = bracket.cut(at: ":") else { return false }
    let name = header.before.lowercased()
    guard Self.headers.contains(name) else { return false }
    isHeader = true
    if name == "offset", let milliseconds = Int32(header.after) {
      offset = Double(milliseconds) / 1000
    }
    return true
  }

  /// Reads 01:02.50, and also 01:02,50 and 01:02:50 as some editors write it.
  private static func time(_ text: Substring) -> Double? {
    let parts = text.trimmed.replacing(",", with: ".").split(separator: ":")
    guard parts.count >= 2 else { return nil }
    let endsInHundredths = parts.count == 3 && !parts[2].contains(".")
    if endsInHundredths { return Wording.seconds(from: "\(parts[0]):\(parts[1]).\(parts[2])") }
    return Wording.seconds(from: parts.joined(separator: ":"))
  }

  private static func removeTimes(
    from line: Substring, between opening: Character, and closing: Character
  ) -> String {
    let pieces = line.split(separator: opening, omittingEmptySubsequences: false)
    var words = String(pieces[0])
    for piece in pieces.dropFirst() {
      if let close = piece.firstIndex(of: closing), time(piece[..<close]) != nil {
        words += piece[close...].dropFirst()
      } else {
        words += "\(opening)\(piece)"
      }
    }
    return words
  }
}
