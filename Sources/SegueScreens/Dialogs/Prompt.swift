import SegueCore

/// A question in a box, with one line to answer on.
struct Prompt: Dialog {
  enum Purpose: Equatable, Sendable {
    case newSource
    case relocate(FilePath)
    case newPlaylist(Selection?)
    case saveSearch(String)
    case importPlaylist
    case rename(Playlist)
    case export(Playlist)
  }

  private static let greatestWidth: Int = 72
  /// What the frame and its padding take.
  private static let frameWidth: Int = 4
  private static let heightWithoutChoices: Int = 6

  let purpose: Purpose
  private var field: TextField
  private var completion: Completion?

  init(_ purpose: Purpose, text: String = "") {
    self.purpose = purpose
    field = TextField(text)
  }

  var holdsTyping: Bool { true }

  mutating func press(
    _ key: Key, in area: DialogArea, with surroundings: Surroundings
  ) -> [Request] {
    completion = nil
    if key == .special(.enter) {
      let answer = field.text.trimmed
      guard !answer.isEmpty else { return [.closeDialog] }
      let again = Prompt(purpose, text: answer)
      return [.closeDialog, .reopenIfRefused(again), request(for: answer, with: surroundings)]
    }
    if key == .special(.tab), purpose.takesPath {
      return [.effect(.completePath(field.text))]
    }
    field.press(key)
    return []
  }

  mutating func paste(_ text: String) -> Bool {
    field.insertTrimmed(text)
  }

  /// Does nothing if the answer is no longer `typed`.
  mutating func complete(_ typed: String, with candidates: [String]) {
    guard field.text == typed, let found = Completion(of: typed, among: candidates) else { return }
    field = TextField(found.text)
    completion = found
  }

  func draw(in area: DialogArea, on grid: inout CellGrid, _ palette: Palette) {
    let width = min(area.room.width, Self.greatestWidth)
    let choices = completion?.lines(width: width - Self.frameWidth, grid.typesetter) ?? []
    let box = area.room.centred(width: width, height: Self.heightWithoutChoices + choices.count)
    let keys = dotted([purpose.takesPath ? "Tab completes" : nil, "Enter accepts", "Esc cancels"])
    let inside = grid.drawBox(box, title: purpose.title, footer: keys, palette)

    // A box that is too low for both has the answer and not the question.
    if inside.height > 2 {
      grid.put(purpose.question, palette.muted, in: inside.row(1))
    }
    let line = inside.row(min(2, inside.height - 1))
    let pointer = grid.put("› ", palette.accent.bold, in: line)
    field.draw(in: line.inset(left: pointer.width), on: &grid, style: palette.text)
    let below = inside.inset(top: 4)
    for (offset, text) in choices.enumerated() {
      grid.put(text, palette.accent, in: below.row(offset))
    }
  }

  private func request(for answer: String, with surroundings: Surroundings) -> Request {
    let word = Self.unquoted(answer)
    let path = surroundings.resolver.path(word)
    return switch purpose {
    case .newSource:
      .openDialog(Self.importMenu(for: path, with: surroundings))
    case .relocate(let old):
      .perform(.source(.relocate(old, to: path)))
    case .newPlaylist(let songs):
      .createPlaylist(named: answer, songs: songs)
    case .saveSearch(let search):
      .perform(.playlist(.create(answer, search: search)))
    case .importPlaylist:
      .perform(.playlist(.importFiles([surroundings.resolver.location(word)], name: nil)))
    case .rename(let playlist):
      .perform(.playlist(.rename(.id(playlist.id), to: answer)))
    case .export(let playlist):
      .openDialog(Self.exportMenu(for: playlist, to: path, with: surroundings))
    }
  }

  /// A folder that is dragged onto a terminal arrives in quotes.
  private static func unquoted(_ answer: String) -> CommandWord {
    let isQuoted = answer.first == "'" || answer.first == "\""
    return isQuoted ? CommandWord.split(answer).first ?? "" : CommandWord(answer)
  }

  private static func importMenu(for folder: FilePath, with surroundings: Surroundings) -> Menu {
    let items = [
      Menu.Item("Import everything", .perform(.source(.add([folder])))),
      Menu.Item("Choose what to import", .browse(folder)),
    ]
    return Menu(surroundings.abbreviated(folder), items: items)
  }

  private static func exportMenu(
    for playlist: Playlist, to file: FilePath, with surroundings: Surroundings
  ) -> Menu {
    func export(relative: Bool) -> Request {
      .perform(.playlist(.export(.id(playlist.id), to: file, relative: relative)))
    }
    let items = [
      Menu.Item("With absolute paths", export(relative: false)),
      Menu.Item("With paths relative to the file", export(relative: true)),
    ]
    return Menu(surroundings.abbreviated(file), items: items)
  }
}

extension Prompt.Purpose {
  fileprivate var title: String {
    switch self {
    case .newSource: "New source"
    case .relocate: "Move the source"
    case .newPlaylist: "New playlist"
    case .saveSearch: "New smart playlist"
    case .importPlaylist: "Import a playlist"
    case .rename(let playlist): "Rename \(playlist.name)"
    case .export(let playlist): "Export \(playlist.name)"
    }
  }

  fileprivate var question: String {
    switch self {
    case .newSource: "Which folder has the music?"
    case .relocate: "Where is its folder now?"
    case .newPlaylist: "What is its name?"
    case .saveSearch(let search): "What is the name for “\(search)”?"
    case .importPlaylist: "Which M3U, M3U8 or PLS file?"
    case .rename: "What is its new name?"
    case .export: "To which file?"
    }
  }

  fileprivate var takesPath: Bool {
    switch self {
    case .newSource, .relocate, .importPlaylist, .export: true
    case .newPlaylist, .saveSearch, .rename: false
    }
  }
}
