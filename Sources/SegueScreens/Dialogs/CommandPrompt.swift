import SegueCore

/// The `:` line.
struct CommandPrompt: Dialog {
  /// The characters that need a backslash to be part of a word.
  private static let specialCharacters: String = " \"'\\"
  /// The room between the command and the reminder of its usage.
  private static let gapBeforeUsage: Int = 5

  private var field: TextField
  private var completion: Completion?

  init(text: String = "") {
    field = TextField(text)
  }

  var holdsTyping: Bool { true }

  mutating func press(
    _ key: Key, in area: DialogArea, with surroundings: Surroundings
  ) -> [Request] {
    completion = nil
    switch key {
    case .special(.enter):
      let line = field.text.trimmed
      return line.isEmpty ? [.closeDialog] : [.closeDialog, .performLine(line)]
    case .special(.backspace) where field.text.isEmpty:
      return [.closeDialog]
    case .special(.tab):
      return completeLastWord(with: surroundings)
    case .special, .character, .control, .alt:
      field.press(key)
      return []
    }
  }

  mutating func paste(_ text: String) -> Bool {
    field.insertTrimmed(text)
  }

  /// Does nothing if the last word is no longer `typed`.
  mutating func complete(_ typed: String, with candidates: [String]) {
    let line = SplitLine(field.text)
    guard line.lastWord == typed, let found = Completion(of: typed, among: candidates) else {
      return
    }
    let words = (line.earlierWords + [found.text]).map(Self.escaped)
    field = TextField(words.joined(separator: " ") + (found.isFinal ? " " : ""))
    completion = found
  }

  func draw(in area: DialogArea, on grid: inout CellGrid, _ palette: Palette) {
    let line = area.footer
    let choices = completion?.lines(width: line.width, grid.typesetter) ?? []
    let above = Rect(x: line.x, y: line.y - choices.count, width: line.width, height: choices.count)
    grid.fill(above.inset(left: -1, bottom: -1), palette.text)
    for (offset, text) in choices.enumerated() {
      grid.put(text, palette.accent, in: above.row(offset))
    }

    let spec = CommandTable.spec(for: CommandWord.split(field.text).map(\.text))
    let usage = spec.map { "\($0.usage)  \($0.summary)" } ?? "Tab completes"
    let taken = grid.typesetter.width(of: field.text) + Self.gapBeforeUsage
    grid.putWords(usage, palette.muted, in: line.inset(left: taken), .right)
    let colon = grid.put(":", palette.accent.bold, in: line)
    field.draw(in: line.inset(left: colon.width), on: &grid, style: palette.text)
  }

  /// Completes from the command table at once, or asks for the paths that fit.
  private mutating func completeLastWord(with surroundings: Surroundings) -> [Request] {
    let line = SplitLine(field.text)
    let typed = line.lastWord
    var words = CommandTable.nextWords(after: line.earlierWords)
    if let spec = CommandTable.spec(for: line.earlierWords) {
      let isFirstArgument = line.earlierWords.count == spec.name.split(separator: " ").count
      let arguments = isFirstArgument ? Self.firstArguments(of: spec, with: surroundings) : []
      if typed.hasPrefix("-") {
        words = spec.options
      } else if !arguments.isEmpty {
        words += arguments
      } else if spec.takesPaths {
        return [.effect(.completePath(typed))]
      }
    }
    complete(typed, with: words.filter { $0.lowercased().hasPrefix(typed.lowercased()) })
    return []
  }

  private static func firstArguments(
    of spec: CommandSpec, with surroundings: Surroundings
  ) -> [String] {
    if spec.name == ScreenCommand.theme.rawValue {
      return surroundings.config.themes.map(\.name)
    }
    let startsWithPlaylist = spec.group == .playlists && !spec.usage.hasPrefix("FILE")
    return startsWithPlaylist ? surroundings.playlistNames : spec.choices
  }

  private static func escaped(_ word: String) -> String {
    word.map { specialCharacters.contains($0) ? "\\\($0)" : String($0) }.joined()
  }
}

/// A command line that is still being typed, as words.
private struct SplitLine {
  let earlierWords: [String]
  /// Empty after a space.
  let lastWord: String

  init(_ line: String) {
    // A character that cannot be typed makes a last word even where none has been begun.
    let words = CommandWord.split(line + "\u{0}").map(\.text)
    earlierWords = words.dropLast()
    lastWord = String((words.last ?? "").dropLast())
  }
}
