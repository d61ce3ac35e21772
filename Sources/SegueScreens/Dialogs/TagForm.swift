import SegueCore

/// Edits the tags of one song or of many. Only the fields that are typed in change.
struct TagForm: Sendable {
  fileprivate let selection: Selection
  fileprivate let title: String
  /// Nil where the songs differ.
  fileprivate let originals: [String?]
  fileprivate var fields: [TextField]
  fileprivate var touched: Set<Int> = []
  /// A field's index; one past the last is the choice to write to the files.
  fileprivate var focus: Int = 0
  fileprivate var writesFiles: Bool = false
  fileprivate var error: String?

  init(_ songs: [Song], selection: Selection) {
    self.selection = selection
    title = "Edit " + (songs.count == 1 ? songs[0].title : Wording.count(songs.count, "song"))
    originals = TagField.allCases.map { field in
      songs.allSatisfy { $0.tags[field] == songs[0].tags[field] } ? songs.first?.tags[field] : nil
    }
    fields = originals.map { TextField($0 ?? "", limit: Limits.tagCharacters) }
  }

  /// Changes the field that has the focus.
  @discardableResult
  mutating func edit(_ change: (inout TextField) -> Bool) -> Bool {
    guard let before = fields[safe: focus]?.text else { return true }
    defer { if fields[focus].text != before { (touched, error) = (touched.union([focus]), nil) } }
    return change(&fields[focus])
  }
}

extension ScreenState {
  mutating func press(_ key: Key, in open: TagForm) {
    var form = open
    let stops = form.fields.count + 1
    switch key {
    case .special(.down), .special(.tab): form.focus = (form.focus + 1) % stops
    case .special(.up), .special(.shiftTab): form.focus = (form.focus + stops - 1) % stops
    case .character(" ") where form.focus == form.fields.count: form.writesFiles.toggle()
    case .special(.enter):
      var edits: TagEdits = [:]
      for index in form.touched.sorted() where form.fields[index].text != form.originals[index] {
        do {
          edits[TagField.allCases[index]] = try TagField.allCases[index].validated(
            form.fields[index].text)
        } catch {
          (form.focus, form.error) = (index, Failure(error).message)
          dialog = .tags(form)
          return
        }
      }
      return edits.isEmpty && !form.writesFiles
        ? say("Nothing was changed")
        : run(.song(.edit(form.selection, edits, write: form.writesFiles)))
    default: form.edit { $0.edit(key) }
    }
    dialog = .tags(form)
  }

  func draw(_ form: TagForm, in room: Rect, on grid: inout CellGrid) {
    let inside = grid.drawBox(
      room.centred(width: 72, height: form.fields.count + 6), title: form.title,
      footer: "Tab next field · Enter saves · Esc cancels", palette)
    for (index, field) in TagField.allCases.enumerated() {
      let line = inside.row(index)
      grid.put(field.label, index == form.focus ? palette.accent.bold : palette.muted, in: line)
      if form.originals[index] == nil, !form.touched.contains(index) {
        grid.put(
          "(they differ, and stay so unless you type)", palette.muted, in: line.inset(left: 14))
      }
      form.fields[index].draw(
        in: line.inset(left: 14), on: &grid,
        style: form.touched.contains(index) ? palette.text.bold : palette.text,
        isFocused: index == form.focus)
    }
    let isChoosing = form.focus == form.fields.count
    grid.put(
      "[\(form.writesFiles ? "x" : " ")] Write to the files too" + (isChoosing ? " (Space)" : ""),
      isChoosing ? palette.accent.bold : palette.muted, in: inside.row(form.fields.count + 1))
    grid.put(
      form.error ?? "Separate artists with semicolons.",
      form.error == nil ? palette.muted : palette.warning,
      in: inside.row(form.fields.count + 3))
  }
}
