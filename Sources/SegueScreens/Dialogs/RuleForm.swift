import SegueCore

/// Numbers songs, or takes their tags from their files' names, and shows what that would do as the
/// rule is typed.
struct RuleForm: Dialog {
  enum Kind: Sendable {
    case numbering, fileNames
  }

  /// More songs than this are changed alike, but not shown.
  private static let mostPreviewed: Int = 500
  private static let greatestWidth: Int = 120
  /// The frame, the rule, the choice to write and the note, and a blank line on either side of the
  /// songs.
  private static let heightAroundSongs: Int = 7

  private let kind: Kind
  private let selection: Selection
  private let songCount: Int
  private let songs: [Song]
  private var box: TextField
  private var rule: Result<TagRule, Failure> = .success(.numbering(from: 1))
  private var changes: [TagChange] = []
  private var top: Int = 0
  private var isChoosingToWrite: Bool = false
  private var writesFiles: Bool = false

  init(_ kind: Kind, for songs: [Song], selection: Selection) {
    self.kind = kind
    self.selection = selection
    self.songs = Array(songs.prefix(Self.mostPreviewed))
    songCount = songs.count
    box = TextField()
    guard kind == .fileNames else {
      setText("1")
      return
    }
    // It starts with the first pattern that fits more than half of them.
    for pattern in NamePattern.usual {
      setText(pattern)
      if fitCount * 2 > changes.count { break }
    }
  }

  var holdsTyping: Bool { true }
  private var fitCount: Int { changes.count { !$0.edits.isEmpty } }

  private mutating func setText(_ text: String) {
    box = TextField(text, limit: Limits.patternCharacters)
    applyRule()
  }

  private mutating func applyRule() {
    do {
      let typed =
        kind == .numbering
        ? try TagRule(numberingFrom: box.text) : .names(try NamePattern(box.text))
      rule = .success(typed)
      changes = typed.changes(to: songs)
    } catch {
      rule = .failure(Failure(error))
      changes = []
    }
  }
}

// MARK: - Updating

extension RuleForm {
  mutating func press(
    _ key: Key, in area: DialogArea, with surroundings: Surroundings
  ) -> [Request] {
    let lastTop = max(0, songs.count - Self.songRows(in: area))
    switch key {
    case .special(.enter):
      guard case .success(let rule) = rule, fitCount > 0 else { return [] }
      return [.closeDialog, .perform(.song(.retag(selection, rule, write: writesFiles)))]
    case .special(.tab), .special(.shiftTab): isChoosingToWrite.toggle()
    case .special(.down): offerUsualPattern(step: 1)
    case .special(.up): offerUsualPattern(step: -1)
    case .special(.pgdn): top = min(lastTop, top + area.pageStep)
    case .special(.pgup): top = max(0, top - area.pageStep)
    case .character(" ") where isChoosingToWrite: writesFiles.toggle()
    case .special, .character, .control, .alt:
      if !isChoosingToWrite, box.press(key) { applyRule() }
    }
    return []
  }

  mutating func paste(_ text: String) -> Bool {
    isChoosingToWrite = false
    defer { applyRule() }
    return box.insert(text)
  }

  private mutating func offerUsualPattern(step: Int) {
    guard kind == .fileNames else { return }
    let usual = NamePattern.usual
    let next = usual.firstIndex(of: box.text).map { $0 + step + usual.count } ?? 0
    setText(usual[next % usual.count])
  }
}

// MARK: - Drawing

extension RuleForm {
  private static func songRows(in area: DialogArea) -> Int {
    max(1, area.room.height - heightAroundSongs)
  }

  func draw(in area: DialogArea, on grid: inout CellGrid, _ palette: Palette) {
    let rowCount = min(songs.count, Self.songRows(in: area))
    let counted = Wording.count(songCount, "song")
    let keys = [kind == .fileNames ? "↓ usual patterns" : nil, "Enter saves", "Esc cancels"]
    let inside = grid.drawBox(
      area.room.inset(left: 1, right: 1)
        .centred(width: Self.greatestWidth, height: rowCount + Self.heightAroundSongs),
      title: kind == .numbering ? "Number \(counted)" : "Tags from the file names of \(counted)",
      footer: dotted(keys),
      palette)

    let labelStyle = isChoosingToWrite ? palette.muted : palette.accent.bold
    let label = grid.put(kind == .numbering ? "From" : "Pattern", labelStyle, in: inside.row(0))
    let field = inside.row(0).inset(left: label.width + 2)
    box.draw(in: field, on: &grid, style: palette.text.bold, hasFocus: !isChoosingToWrite)

    let table = inside.inset(top: 2, bottom: inside.height - rowCount - 2)
    drawSongs(in: table, on: &grid, palette)

    let below = inside.inset(top: rowCount + 3)
    let choice = "[\(writesFiles ? "x" : " ")] Write to the files too"
    let choiceStyle = isChoosingToWrite ? palette.accent.bold : palette.muted
    grid.put(choice + (isChoosingToWrite ? " (Space)" : " (Tab)"), choiceStyle, in: below.row(0))
    grid.putWords(note.text, note.isProblem ? palette.warning : palette.muted, in: below.row(1))
  }

  private func drawSongs(in rect: Rect, on grid: inout CellGrid, _ palette: Palette) {
    let names = songs.map(name)
    let widestName = names.map(grid.typesetter.width).max() ?? 0
    for position in songs.indices.dropFirst(top).prefix(rect.height) {
      let (name, rest) = rect.row(position - top).split(
        atWidth: min(widestName, rect.width * 2 / 5))
      let neighbours = [position - 1, position + 1].compactMap { names[safe: $0] }
      let text = grid.typesetter.distinguishing(
        names[position], from: neighbours, within: name.width)
      grid.put(text, palette.muted, in: name)
      guard let change = changes[safe: position] else { continue }
      grid.put([StyledText(" → ", palette.border)] + parts(of: change, palette), in: rest)
    }
  }

  private func name(of song: Song) -> String {
    kind == .numbering ? song.title : song.location.path?.name.description ?? song.title
  }

  /// A value that stays as it is stands back.
  private func parts(of change: TagChange, _ palette: Palette) -> [StyledText] {
    guard !change.edits.isEmpty else { return [StyledText("does not fit", palette.warning)] }
    let fields = change.fields.sorted { $0.kind == .number && $1.kind != .number }
    return fields.flatMap { field in
      let value = change.edits[field] ?? ""
      let style = change.song.tags[field] == value ? palette.text : palette.accent
      let aligned = field.kind == .number ? value.padded(to: 2) : value
      return [StyledText(field.name + " ", palette.muted), StyledText(aligned + "  ", style)]
    }
  }

  private var note: (text: String, isProblem: Bool) {
    if case .failure(let failure) = rule { return (failure.message, true) }
    let shown = songCount > songs.count ? "the first \(songs.count)" : String(songs.count)
    if fitCount < songs.count {
      return ("It fits \(fitCount) of \(shown). The others stay as they are.", fitCount == 0)
    }
    if kind == .numbering { return ("They are numbered in the order of the list.", false) }
    return ("Any field can stand in braces. {_} skips text, and / goes up a folder.", false)
  }
}
