import SegueCore

/// A key, and what it does in a word or two.
struct Hint {
  let key: String
  let meaning: String

  /// For while a search box has the keyboard.
  static func whileTyping(enter meaning: String, and more: [Hint] = []) -> [Hint] {
    [Hint(key: "Enter", meaning: meaning)] + more + [
      Hint(key: "Tab", meaning: "keep results"),
      Hint(key: "Esc", meaning: "close"),
      Hint(key: "Up Down", meaning: "select"),
    ]
  }
}

/// The line under a tab: a message for some seconds, and otherwise the keys to try.
struct Footer: Sendable {
  private struct Message {
    let text: String
    let isError: Bool
    let appeared: Double
    var isHurried: Bool = false

    var expiry: Double { appeared + (isHurried ? shortestSeconds : seconds) }
    private var seconds: Double { isError ? 12 : 5 }
    private var shortestSeconds: Double { isError ? 3 : 2 }
  }

  private static let mostErrorLines: Int = 4
  private static let gapBetweenHints: Int = 3
  /// Room for "? help" and the gap before it.
  private static let widthKeptForHelp: Int = 9

  private var message: Message?

  var hasMessage: Bool { message != nil }

  /// When the message will go, on the monotonic clock.
  var expiry: Double? { message?.expiry }

  mutating func show(_ text: String, isError: Bool, at now: Double) {
    message = Message(text: text, isError: isError, appeared: now)
  }

  /// Shortens the message's time: someone who goes on typing has read it, or soon will have.
  mutating func hurry() {
    message?.isHurried = true
  }

  mutating func clear() {
    message = nil
  }

  mutating func tick(now: Double) {
    if let expiry, expiry <= now { clear() }
  }

  /// Hints are dropped from the end to fit, but `help` never is.
  func draw(
    hints: [Hint], help: Hint?, in rect: Rect, on grid: inout CellGrid, _ palette: Palette
  ) {
    if let message {
      return draw(message, in: rect, on: &grid, palette)
    }
    let room = rect.width - (help == nil ? 0 : Self.widthKeptForHelp)
    var rest = rect
    for hint in hints {
      let width = grid.typesetter.width(of: "\(hint.key) \(hint.meaning)")
      guard rest.x - rect.x + width <= room else { break }
      draw(hint, in: rest, on: &grid, palette)
      rest = rest.inset(left: width + Self.gapBetweenHints)
    }
    if let help {
      draw(help, in: rest, on: &grid, palette)
    }
  }

  private func draw(_ hint: Hint, in rect: Rect, on grid: inout CellGrid, _ palette: Palette) {
    let key = StyledText(hint.key + " ", palette.text.bold)
    grid.put([key, StyledText(hint.meaning, palette.muted)], in: rect)
  }

  /// A long error grows upwards over the tab, since its end says what to do.
  private func draw(
    _ message: Message, in rect: Rect, on grid: inout CellGrid, _ palette: Palette
  ) {
    var lines = [message.text]
    if message.isError {
      lines = Array(grid.typesetter.wrap(message.text, to: rect.width).prefix(Self.mostErrorLines))
    }
    var row = rect
    row.y -= lines.count - 1
    for line in lines {
      grid.fill(row.inset(left: -1), palette.text)
      grid.putWords(line, message.isError ? palette.warning : palette.accent, in: row)
      row.y += 1
    }
  }
}
