import SegueCore

package struct Rect: Equatable, Sendable {
  package var x: Int
  package var y: Int
  package var width: Int
  package var height: Int

  package init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    (self.x, self.y, self.width, self.height) = (x, y, max(0, width), max(0, height))
  }

  var right: Int { x + width }
  var bottom: Int { y + height }

  func contains(x column: Int, y row: Int) -> Bool {
    (x..<right).contains(column) && (y..<bottom).contains(row)
  }
  func row(_ offset: Int) -> Rect {
    Rect(x: x, y: y + offset, width: width, height: (0..<height).contains(offset) ? 1 : 0)
  }

  func inset(left: Int = 0, top: Int = 0, right: Int = 0, bottom: Int = 0) -> Rect {
    Rect(x: x + left, y: y + top, width: width - left - right, height: height - top - bottom)
  }

  func centred(width wanted: Int, height tall: Int) -> Rect {
    Rect(
      x: x + max(0, width - wanted) / 2, y: y + max(0, height - tall) / 2,
      width: min(width, wanted),
      height: min(height, tall))
  }
}

package struct Style: Hashable, Sendable {
  package var foreground: Colour = .standard
  package var background: Colour = .standard
  package var isBold: Bool = false
  package var isDim: Bool = false
  package var isReversed: Bool = false
  package var isUnderlined: Bool = false

  package init() {}

  var bold: Style {
    var style = self
    (style.isBold, style.isDim) = (true, false)
    return style
  }
}

package struct Cell: Equatable, Sendable {
  package var scalar: Unicode.Scalar = " "
  /// The combining marks on it, padded with zeros.
  package var marks: SIMD4<UInt32> = .zero
  /// 0 for the cell that the right half of a wide character covers.
  package var width: UInt8 = 1
  package var style: Style = Style()
}

/// Text in one style.
struct Span {
  var text: String
  var style: Style
  /// The offsets of the characters that get `matchStyle`.
  var matches: Set<Int> = []
  var matchStyle: Style = Style()

  init(_ text: String, _ style: Style) { (self.text, self.style) = (text, style) }
}

/// What a click on a part of the screen means.
enum Target: Equatable, Sendable {
  case tab(Tab)
  case section(Int)
  case row(Int)
  case choice(Int)
  case seek
  case run(String)
}

/// One screenful.
package struct CellGrid: Equatable, Sendable {
  enum Alignment {
    case left, centre, right
  }

  struct Region: Equatable, Sendable {
    var rect: Rect
    var target: Target
  }

  package let width: Int
  package let height: Int
  package private(set) var cells: [Cell]
  /// Where text is being typed.
  package var cursor: Rect?
  /// A picture to lay over the cells, by the song whose cover it is.
  package var picture: PicturePlace?
  var regions: [Region] = []
  private let isUnicode: Bool

  package struct PicturePlace: Equatable, Sendable {
    package var song: Int
    package var rect: Rect
  }

  init(width: Int, height: Int, style: Style, isUnicode: Bool) {
    (self.width, self.height, self.isUnicode) = (width, height, isUnicode)
    cells = Array(repeating: Cell(style: style), count: width * height)
  }

  /// The text of each row, for tests and captures.
  package var lines: [String] {
    cells.chunks(of: max(1, width)).map { row in
      var scalars = String.UnicodeScalarView()
      for cell in row where cell.width > 0 {
        scalars.append(cell.scalar)
        for index in 0..<4 where cell.marks[index] != 0 {
          scalars.append(Unicode.Scalar(cell.marks[index]) ?? "?")
        }
      }
      return String(scalars)
    }
  }

  mutating func fill(_ rect: Rect, with scalar: Unicode.Scalar = " ", _ style: Style) {
    let cell = Cell(scalar: isUnicode ? scalar : Self.plain(scalar).first ?? " ", style: style)
    for y in rect.y..<rect.bottom { for x in rect.x..<rect.right { set(cell, x: x, y: y) } }
  }

  mutating func mark(_ rect: Rect, as target: Target) {
    regions.append(Region(rect: rect, target: target))
  }

  @discardableResult
  mutating func put(_ text: String, _ style: Style, in rect: Rect, _ alignment: Alignment = .left)
    -> Rect
  {
    put([Span(text, style)], in: rect, alignment)
  }

  /// Draws one line, cut with an ellipsis if it is too long, and gives the cells that it took.
  @discardableResult
  mutating func put(_ spans: [Span], in rect: Rect, _ alignment: Alignment = .left) -> Rect {
    guard rect.height > 0, rect.width > 0 else {
      return Rect(x: rect.x, y: rect.y, width: 0, height: 0)
    }
    var line = shape(spans, limit: rect.width + 2)
    var used = line.reduce(0) { $0 + Int($1.width) }
    if used > rect.width {
      let style = line[line.count - 1].style
      while used >= rect.width { used -= Int(line.removeLast().width) }
      line.append(Cell(scalar: isUnicode ? "…" : "~", style: style))
      used += 1
    }
    // A terminal that reorders right-to-left text must not carry it on into the next column.
    if line.contains(where: { (0x590..<0x900).contains($0.scalar.value) }) {
      line[line.count - 1].add(mark: "\u{200E}")
    }
    let start =
      rect.x + (alignment == .left ? 0 : (rect.width - used) / (alignment == .centre ? 2 : 1))
    var x = start
    for cell in line {
      set(cell, x: x, y: rect.y)
      x += Int(cell.width)
    }
    return Rect(x: start, y: rect.y, width: used, height: 1)
  }

  func measure(_ text: String) -> Int {
    shape([Span(text, Style())], limit: .max).reduce(0) { $0 + Int($1.width) }
  }

  /// Text cut at its start to fit a width.
  func ending(of text: String, within width: Int) -> String {
    guard measure(text) > width else { return text }
    var kept = text.suffix(max(0, width - 1))
    while !kept.isEmpty, measure("…" + kept) > width { kept.removeFirst() }
    return "…" + kept
  }

  /// Breaks text into lines of a width, at spaces where it can.
  func wrap(_ text: String, to width: Int) -> [String] {
    var lines = [""]
    for word in text.split(separator: " ") {
      if !lines[lines.count - 1].isEmpty {
        if measure(lines[lines.count - 1] + " " + word) > width {
          lines.append("")
        } else {
          lines[lines.count - 1] += " "
        }
      }
      guard measure(String(word)) > width else {
        lines[lines.count - 1] += word
        continue
      }
      for character in word {
        if measure(lines[lines.count - 1] + String(character)) > width { lines.append("") }
        lines[lines.count - 1].append(character)
      }
    }
    return lines
  }

  private func shape(_ spans: [Span], limit: Int) -> [Cell] {
    var line: [Cell] = []
    for span in spans {
      for (offset, character) in span.text.enumerated() where line.count < limit {
        let style =
          !span.matches.isEmpty && span.matches.contains(offset) ? span.matchStyle : span.style
        for scalar in character.unicodeScalars {
          if scalar.isControl {
            line.append(Cell(style: style))
          } else if scalar.isASCII {
            line.append(Cell(scalar: scalar, style: style))
          } else if !isUnicode {
            line += Self.plain(scalar).map { Cell(scalar: $0, style: style) }
          } else if Self.isAmbiguous(scalar) {
            continue
          } else if case let width = scalar.cellWidth, width > 0 {
            line.append(Cell(scalar: scalar, width: UInt8(width), style: style))
          } else if !line.isEmpty {
            line[line.count - 1].add(mark: scalar)
          }
        }
      }
    }
    return line
  }

  /// Joiners, variation selectors and skin tones make sequences whose width no two terminals agree on.
  private static func isAmbiguous(_ scalar: Unicode.Scalar) -> Bool {
    scalar.value == 0x200D || (0xFE00...0xFE0F).contains(scalar.value)
      || (0x1F3FB...0x1F3FF).contains(scalar.value)
      || (0xE0000...0xE01EF).contains(scalar.value)
  }

  private static let standIns: [Unicode.Scalar: Unicode.Scalar] = Dictionary(
    uniqueKeysWithValues: zip(
      "─━│┃╭╮╰╯▶‖■◌●○◐✓♥↓·›×…“”’‘–—♪█▇▆▅▄▃▂▁\u{A0}".unicodeScalars,
      "-=|#++++>=#~*o%x*v->x~\"\"''--~###==__. ".unicodeScalars))

  /// What stands for a character on a terminal without UTF-8.
  private static func plain(_ scalar: Unicode.Scalar) -> [Unicode.Scalar] {
    if let standIn = scalar.isASCII ? scalar : standIns[scalar] { return [standIn] }
    if scalar.cellWidth == 0 { return [] }
    let letters = FoldedText(String(scalar)).key
    guard !letters.isEmpty, letters.allSatisfy({ $0 < 0x80 }) else { return ["?"] }
    return letters.map {
      Unicode.Scalar(scalar.properties.isUppercase && $0.isASCIILetter ? $0 - 32 : $0)
    }
  }

  /// Drawing over one half of a wide character blanks the other.
  private mutating func set(_ cell: Cell, x: Int, y: Int) {
    guard x >= 0, x + Int(cell.width) <= width, (0..<height).contains(y) else { return }
    let (index, end) = (y * width + x, y * width + x + Int(cell.width))
    if cells[index].width == 0 { cells[index - 1] = Cell(style: cells[index - 1].style) }
    if cells[end - 1].width == 2 { cells[end] = Cell(style: cells[end].style) }
    cells[index] = cell
    if cell.width == 2 { cells[index + 1] = Cell(width: 0, style: cell.style) }
  }
}

extension Cell {
  fileprivate mutating func add(mark: Unicode.Scalar) {
    if let free = (0..<4).first(where: { marks[$0] == 0 }) { marks[free] = mark.value }
  }
}
