import SegueCore

/// A question with one line to answer on. The `:` line is one too.
struct Prompt: Sendable {
  enum Purpose: Equatable, Sendable {
    case command, newSource, importPlaylist
    case newPlaylist(Selection?)
    case saveSearch(String)
    case rename(String)
    case export(String)
    case relocate(FilePath)
  }

  let purpose: Purpose
  var field: TextField
  /// The ways that Tab found to go on.
  var candidates: [String] = []

  init(_ purpose: Purpose, text: String = "") { (self.purpose, field) = (purpose, TextField(text)) }

  var wording: (title: String, question: String, takesPath: Bool) {
    switch purpose {
    case .command: ("", "", false)
    case .newSource: ("New source", "Which folder has the music?", true)
    case .importPlaylist: ("Import a playlist", "Which M3U, M3U8 or PLS file?", true)
    case .newPlaylist: ("New playlist", "What is its name?", false)
    case .saveSearch(let search): ("New smart playlist", "What is the name for “\(search)”?", false)
    case .rename(let name): ("Rename \(name)", "What is its new name?", false)
    case .export(let name): ("Export \(name)", "To which file?", true)
    case .relocate: ("Move the source", "Where is its folder now?", true)
    }
  }
}

extension ScreenState {
  mutating func press(_ key: Key, in open: Prompt) {
    var prompt = open
    prompt.candidates = []
    if key == .special(.enter) { return submit(prompt.field.text.trimmed, for: prompt.purpose) }
    if key == .special(.backspace), prompt.purpose == .command, prompt.field.text.isEmpty { return }
    prompt.field.edit(key)
    dialog = .prompt(prompt)
    guard key == .special(.tab) else { return }
    if prompt.purpose == .command {
      completeCommand(prompt.field.text)
    } else if prompt.wording.takesPath {
      effects.append(.completePath(prompt.field.text))
    }
  }

  private mutating func submit(_ text: String, for purpose: Prompt.Purpose) {
    guard !text.isEmpty else { return }
    // A folder dragged onto a terminal arrives in quotes.
    let path = setup.place.resolve(
      text.first == "'" || text.first == "\"" ? Arguments.split(text).first ?? "" : FilePath(text))
    if purpose != .command { answered = Prompt(purpose, text: text) }
    switch purpose {
    case .command: perform(line: text)
    case .newSource: dialog = .menu(importMenu(for: path))
    case .importPlaylist: run(.playlist(.importFile(Location(bytes: path.bytes), name: nil)))
    case .newPlaylist(let songs):
      let showsIt = list.query.scope == .playlists
      if showsIt { list.goal = .playlist(named: text.tidied ?? text) }
      run(.playlist(.create(text, songs: songs)), editsList: showsIt)
    case .saveSearch(let search): run(.playlist(.create(text, search: search)))
    case .rename(let name): run(.playlist(.rename(.named(name), to: text)))
    case .relocate(let old): run(.source(.relocate(old, to: path)))
    case .export(let name):
      let kinds = [("With absolute paths", false), ("With paths relative to the file", true)]
      dialog = .menu(
        Menu(
          short(path),
          items: kinds.map {
            Menu.Item($0, .command(.playlist(.export(.named(name), to: path, relative: $1))))
          }))
    }
  }

  private mutating func completeCommand(_ line: String) {
    let words = Arguments.split(line + "\u{0}").map(\.text)
    let (before, typed) = (Array(words.dropLast()), String((words.last ?? "").dropLast()))
    var options = CommandTable.nextWords(after: before)
    if let spec = CommandTable.spec(for: before) {
      if typed.hasPrefix("-") {
        options = spec.options
      } else if before.count == spec.name.split(separator: " ").count,
        case let own = firstArguments(of: spec),
        !own.isEmpty
      {
        options += own
      } else if spec.takesPaths {
        return effects.append(.completePath(typed))
      }
    }
    complete(typed, with: options.filter { $0.lowercased().hasPrefix(typed.lowercased()) })
  }

  private func firstArguments(of spec: CommandSpec) -> [String] {
    if spec.name == ScreenCommand.theme.rawValue { return setup.config.themes.map(\.name) }
    return spec.group == .playlists && !spec.usage.hasPrefix("FILE") ? playlistNames : spec.choices
  }

  /// Takes the text at the end of the prompt as far as all candidates agree.
  mutating func complete(_ typed: String, with candidates: [String]) {
    guard case .prompt(var prompt) = dialog, let first = candidates.first else { return }
    let common = candidates.reduce(first) { String(zip($0, $1).prefix { $0 == $1 }.map(\.0)) }
    var text = common.count >= typed.count ? common : typed
    if prompt.purpose == .command {
      let words = Arguments.split(prompt.field.text + "\u{0}").map(\.text)
      guard words.last == typed + "\u{0}" else { return }
      let escaped = (words.dropLast() + [text]).map {
        $0.map { " \"'\\".contains($0) ? "\\\($0)" : String($0) }.joined()
      }
      text =
        escaped.joined(separator: " ") + (candidates.count == 1 && !first.hasSuffix("/") ? " " : "")
    } else if prompt.field.text != typed {
      return
    }
    prompt.field = TextField(text)
    prompt.candidates =
      candidates.count > 1
      ? candidates.prefix(200).map {
        $0.dropLast().lastIndex(of: "/").map { [name = $0] in String(name[$0...].dropFirst()) }
          ?? $0
      } : []
    dialog = .prompt(prompt)
  }

  func draw(_ prompt: Prompt, in room: Rect, on grid: inout CellGrid) {
    let (title, question, takesPath) = prompt.wording
    let width = prompt.purpose == .command ? frame.footer.width : min(room.width, 72) - 4
    let candidates =
      prompt.candidates.isEmpty
      ? []
      : Array(
        grid.wrap(
          prompt.candidates.map { $0.replacing(" ", with: "\u{A0}") + "\u{A0}" }.joined(
            separator: " "),
          to: max(1, width)
        ).prefix(6))
    var (line, below) = (
      frame.footer,
      Rect(
        x: frame.footer.x, y: frame.footer.y - candidates.count, width: width,
        height: candidates.count)
    )
    if prompt.purpose == .command {
      grid.fill(below.inset(left: -1, bottom: -1), palette.text)
      let spec = CommandTable.spec(for: Arguments.split(prompt.field.text).map(\.text))
      grid.put(
        spec.map { "\($0.usage)  \($0.summary)" } ?? "Tab completes", palette.muted,
        in: line.inset(left: grid.measure(prompt.field.text) + 5), .right)
    } else {
      let box = room.centred(width: width + 4, height: 6 + candidates.count)
      let inside = grid.drawBox(
        box, title: title,
        footer: (takesPath ? "Tab completes · " : "") + "Enter accepts · Esc cancels", palette)
      grid.put(question, palette.muted, in: inside.row(inside.height > 2 ? 1 : -1))
      (line, below) = (inside.row(min(2, inside.height - 1)), inside.inset(top: 4))
    }
    let mark = grid.put(prompt.purpose == .command ? ":" : "› ", palette.accent.bold, in: line)
    prompt.field.draw(in: line.inset(left: mark.width), on: &grid, style: palette.text)
    for (offset, text) in candidates.enumerated() {
      grid.put(text, palette.accent, in: below.row(offset))
    }
  }
}
