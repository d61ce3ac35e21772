/// A song's words, as plain text or as LRC with a time for each line.
package struct Lyrics: Equatable, Sendable {
  package struct Line: Equatable, Sendable {
    package var time: Double?
    package var text: String
  }

  package private(set) var lines: [Line] = []

  /// Nil when the text has no words.
  package init?(_ text: String) {
    var offset = 0.0
    for raw in text.lines {
      var rest = Substring(raw.tidied ?? "")
      var (times, isHeader) = ([Double](), false)
      while rest.first == "[", let close = rest.firstIndex(of: "]") {
        let inside = rest[..<close].dropFirst()
        if let time = Self.time(inside) {
          times.append(time)
        } else if let (name, value) = inside.cut(at: ":"), Self.headers.contains(name.lowercased())
        {
          isHeader = true
          if name.lowercased() == "offset", let milliseconds = Int32(value) {
            offset = Double(milliseconds) / 1000
          }
        } else {
          break
        }
        rest = rest[close...].dropFirst().drop(while: \.isWhitespace)
      }
      let words = Self.withoutWordTimes(rest).trimmed
      lines +=
        times.isEmpty
        ? (isHeader ? [] : [Line(text: words)]) : times.map { Line(time: $0, text: words) }
    }
    if lines.contains(where: { $0.time != nil }) {
      // A positive offset shows the words sooner.
      let timed = lines.compactMap { line in
        line.time.map { (time: max(0, $0 - offset), text: line.text) }
      }
      lines = timed.sorted { $0.time < $1.time }.map { Line(time: $0.time, text: $0.text) }
    } else {
      lines = Array(
        lines.drop(while: \.text.isEmpty).reversed().drop(while: \.text.isEmpty).reversed())
    }
    if lines.allSatisfy(\.text.isEmpty) { return nil }
  }

  package var isTimed: Bool { lines.first?.time != nil }

  /// The line being sung at a position.
  package func index(at position: Double) -> Int? {
    lines.lastIndex { ($0.time ?? .infinity) <= position }
  }

  private static let headers: Set<String> = [
    "ar", "ti", "al", "au", "by", "re", "ve", "id", "la", "lr", "length", "offset", "tool",
    "encoding", "#",
  ]

  /// Reads 01:02.50, and also 01:02,50 and 01:02:50 as some editors write it.
  private static func time(_ text: Substring) -> Double? {
    var parts = text.trimmed.replacing(",", with: ".").split(separator: ":").map(String.init)
    if parts.count == 3, !parts[2].contains(".") { parts = [parts[0], parts[1] + "." + parts[2]] }
    return parts.count >= 2 ? Wording.seconds(from: parts.joined(separator: ":")) : nil
  }

  private static func withoutWordTimes(_ line: Substring) -> String {
    let pieces = line.split(separator: "<", omittingEmptySubsequences: false)
    return pieces.dropFirst().reduce(into: String(pieces[0])) { text, piece in
      if let close = piece.firstIndex(of: ">"), time(piece[..<close]) != nil {
        text += piece[close...].dropFirst()
      } else {
        text += "<" + piece
      }
    }
  }
}
