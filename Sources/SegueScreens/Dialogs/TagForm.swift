import SegueCore

/// Edits the tags of one song or of many. Only the fields that are typed in change.
struct TagForm: Dialog {
  private struct Input {
    let field: Field
    /// Nil where the songs differ.
    let original: String?
    var box: TextField
    var isTouched: Bool = false
  }

  private static let width: Int = 72
  /// The choice to write and the note, with a blank line before each of the two.
  private static let linesBelowInputs: Int = 4

  private let songs: Selection
  private let title: String
  private var inputs: [Input]
  /// The index of an input. One past the last is the choice to write to the files.
  private var focus: Int = 0
  private var writesFiles: Bool = false
  private var problem: String?

  init(_ songs: [Song], selection: Selection) {
    self.songs = selection
    title = "Edit " + (songs.count == 1 ? songs[0].title : Wording.count(songs.count, "song"))
    inputs = Field.editable.map { field in
      let first = songs.first?.tags[field]
      let shared = songs.allSatisfy { $0.tags[field] == first } ? first : nil
      let box = TextField(shared ?? "", limit: Limits.tagCharacters)
      return Input(field: field, original: shared, box: box)
    }
  }

  var holdsTyping: Bool { true }
  private var isChoosingToWrite: Bool { focus == inputs.count }

  mutating func press(
    _ key: Key, in area: DialogArea, with surroundings: Surroundings
  ) -> [Request] {
    let stops = inputs.count + 1
    switch key {
    case .special(.enter): return save()
    case .special(.down), .special(.tab): focus = (focus + 1) % stops
    case .special(.up), .special(.shiftTab): focus = (focus + stops - 1) % stops
    case .character(" ") where isChoosingToWrite: writesFiles.toggle()
    case .special, .character, .control, .alt: editFocusedBox { $0.press(key) }
    }
    return []
  }

  mutating func paste(_ text: String) -> Bool {
    var fits = true
    editFocusedBox { fits = $0.insert(text) }
    return fits
  }

  func draw(in area: DialogArea, on grid: inout CellGrid, _ palette: Palette) {
    let height = inputs.count + Self.linesBelowInputs + CellGrid.frameSize.rows
    let inside = grid.drawBox(
      area.room.centred(width: Self.width, height: height),
      title: title,
      footer: "Tab next field · Enter saves · Esc cancels",
      palette
    )
    let labelWidth = (inputs.map(\.field.label.count).max() ?? 0) + 2
    // On a low screen the inputs scroll with the focus.
    let shownCount = max(1, inside.height - Self.linesBelowInputs)
    let top = max(0, min(focus, inputs.count - 1) - shownCount + 1)
    for (index, input) in inputs.enumerated().dropFirst(top).prefix(shownCount) {
      let hasFocus = index == focus
      let line = inside.row(index - top)
      let box = line.inset(left: labelWidth)
      grid.put(input.field.label, hasFocus ? palette.accent.bold : palette.muted, in: line)
      if input.original == nil, !input.isTouched {
        grid.put("(they differ, and stay so unless you type)", palette.muted, in: box)
      }
      let style = input.isTouched ? palette.text.bold : palette.text
      input.box.draw(in: box, on: &grid, style: style, hasFocus: hasFocus)
    }

    let below = inside.inset(top: shownCount)
    let choice = "[\(writesFiles ? "x" : " ")] Write to the files too"
    if isChoosingToWrite {
      grid.put(choice + " (Space)", palette.accent.bold, in: below.row(1))
    } else {
      grid.put(choice, palette.muted, in: below.row(1))
    }
    if let problem {
      grid.put(problem, palette.warning, in: below.row(3))
    } else {
      grid.put("Separate several names or genres with semicolons.", palette.muted, in: below.row(3))
    }
  }

  private mutating func editFocusedBox(_ edit: (inout TextField) -> Void) {
    guard !isChoosingToWrite else { return }
    let before = inputs[focus].box.text
    edit(&inputs[focus].box)
    guard inputs[focus].box.text != before else { return }
    inputs[focus].isTouched = true
    problem = nil
  }

  /// A value that is refused keeps the form open, with the focus on it.
  private mutating func save() -> [Request] {
    var edits: TagEdits = [:]
    for (index, input) in inputs.enumerated() {
      guard input.isTouched, input.box.text != input.original else { continue }
      do {
        edits[input.field] = try input.field.validated(input.box.text)
      } catch {
        focus = index
        problem = Failure(error).message
        return []
      }
    }
    if edits.isEmpty, !writesFiles {
      return [.closeDialog, .say("Nothing was changed")]
    }
    return [.closeDialog, .perform(.song(.edit(songs, edits, write: writesFiles)))]
  }
}
