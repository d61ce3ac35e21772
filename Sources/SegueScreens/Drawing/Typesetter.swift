import SegueCore

/// Turns text into cells whose widths every terminal agrees on.
struct Typesetter: Equatable, Sendable {
  private static let leftToRightMark: Unicode.Scalar = "\u{200E}"
  /// Hebrew, Arabic and the scripts between them.
  private static let rightToLeftScripts: Range<UInt32> = 0x590..<0x900
  private static let leastWidthWorthCutting: Int = 6

  /// False for a terminal without UTF-8.
  let isUnicode: Bool

  static func width(of line: [Cell]) -> Int {
    line.reduce(0) { total, cell in total + Int(cell.width) }
  }

  func width(of text: String) -> Int {
    if text.isPlainASCII { return text.utf8.count }
    return Self.width(of: cells(of: [StyledText(text, Style())], limit: .max))
  }

  /// The scalar itself, or what stands for it on this terminal.
  func printable(_ scalar: Unicode.Scalar) -> Unicode.Scalar {
    isUnicode ? scalar : ASCIIStandIns.scalars(for: scalar).first ?? " "
  }

  /// The cells of one line, cut with an ellipsis if it is too long. `width` must be at least 1.
  func line(of parts: [StyledText], within width: Int) -> [Cell] {
    // A little more than fits is enough to tell that the text is too long.
    var line = cells(of: parts, limit: width + 2)
    var used = Self.width(of: line)
    if used > width, let last = line.last {
      while used >= width {
        used -= Int(line.removeLast().width)
      }
      line.append(Cell(scalar: printable("…"), style: last.style))
    }
    // A terminal that reorders right-to-left text must not carry it on into the next column.
    if line.contains(where: { Self.rightToLeftScripts.contains($0.scalar.value) }) {
      line[line.count - 1].add(mark: Self.leftToRightMark)
    }
    return line
  }

  /// Text cut after a whole word to fit a width. A first word that is too long stays, to be cut
  /// like any other text.
  func words(of text: String, within limit: Int) -> String {
    guard width(of: text) > limit else { return text }
    var kept = text.prefix(max(0, limit))
    while let space = kept.lastIndex(of: " ") {
      kept = kept[..<space]
      // An ellipsis reads badly after a dash or a comma.
      while let last = kept.last, " ·-–—,:;(/&".contains(last) { kept.removeLast() }
      if !kept.isEmpty, width(of: kept + "…") <= limit { return kept + "…" }
    }
    return text
  }

  /// Text that is too long loses the end of the words that it starts with in common with its
  /// neighbours, so that what tells it from them stays in view.
  func distinguishing(_ text: String, from neighbours: [String], within limit: Int) -> String {
    guard width(of: text) > limit else { return text }
    let sharedCounts = neighbours.filter { $0 != text }.map { other in
      zip(text, other).prefix { $0 == $1 }.count
    }
    let alike = text.prefix(sharedCounts.max() ?? 0)
    guard let lastSpace = alike.lastIndex(of: " ") else { return text }
    let shared = String(text[..<lastSpace])
    guard width(of: shared) >= Self.leastWidthWorthCutting else { return text }

    let own = String(text[lastSpace...])
    let room = limit - width(of: own)
    let start = words(of: shared, within: room)
    return (width(of: start) <= room ? start : "…") + own
  }

  /// Text cut at its start to fit a width.
  func ending(of text: String, within limit: Int) -> String {
    guard width(of: text) > limit else { return text }
    var kept = text.suffix(max(0, limit - 1))
    while !kept.isEmpty, width(of: "…" + kept) > limit {
      kept.removeFirst()
    }
    return "…" + kept
  }

  /// Breaks text into lines of a width, at spaces where it can. There is always at least one line.
  func wrap(_ text: String, to limit: Int) -> [String] {
    var finished: [String] = []
    var line = ""
    for word in text.split(separator: " ") {
      if !line.isEmpty, width(of: line + " " + word) > limit {
        finished.append(line)
        line = ""
      }
      if !line.isEmpty { line += " " }
      if width(of: String(word)) <= limit {
        line += word
        continue
      }
      for character in word {
        if width(of: line + String(character)) > limit {
          finished.append(line)
          line = ""
        }
        line.append(character)
      }
    }
    return finished + [line]
  }

  /// Stops at the first character after `limit` cells.
  private func cells(of parts: [StyledText], limit: Int) -> [Cell] {
    var line: [Cell] = []
    line.reserveCapacity(min(limit, parts.reduce(0) { $0 + $1.text.utf8.count }))
    for part in parts {
      // Taking text apart into characters is slow, and most text has a byte for each.
      if part.text.isPlainASCII {
        for (offset, byte) in part.text.utf8.enumerated() {
          guard line.count < limit else { return line }
          line.append(Cell(scalar: Unicode.Scalar(byte), style: part.style(at: offset)))
        }
        continue
      }
      for (offset, character) in part.text.enumerated() {
        guard line.count < limit else { return line }
        for scalar in character.unicodeScalars {
          append(scalar, part.style(at: offset), to: &line)
        }
      }
    }
    return line
  }

  private func append(_ scalar: Unicode.Scalar, _ style: Style, to line: inout [Cell]) {
    if scalar.isControl {
      line.append(Cell(style: style))
    } else if scalar.isASCII {
      line.append(Cell(scalar: scalar, style: style))
    } else if !isUnicode {
      line += ASCIIStandIns.scalars(for: scalar).map { Cell(scalar: $0, style: style) }
    } else if !Self.makesWidthUncertain(scalar) {
      let width = scalar.cellWidth
      if width > 0 {
        line.append(Cell(scalar: scalar, width: UInt8(width), style: style))
      } else if !line.isEmpty {
        line[line.count - 1].add(mark: scalar)
      }
    }
  }

  /// These make sequences whose width no two terminals agree on, so they are left out.
  private static func makesWidthUncertain(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x200D: true  // The zero-width joiner.
    case 0xFE00...0xFE0F: true  // Variation selectors.
    case 0x1F3FB...0x1F3FF: true  // Skin tones.
    case 0xE0000...0xE01EF: true  // Tags, and more variation selectors.
    default: false
    }
  }
}
