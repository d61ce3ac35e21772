import SegueCore

/// A question in a box, with one line to answer on.
struct Prompt: Dialog {
  private static let greatestWidth: Int = 72
  private static let heightWithoutNotes: Int = 6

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
      return accept(with: surroundings)
    }
    if key == .special(.tab), purpose.takesPath {
      return [.effect(.completePath(field.text))]
    }
    field.press(key)
    return []
  }

  private func accept(with surroundings: Surroundings) -> [Request] {
    let answer = purpose.isSecret ? field.text : field.text.trimmed
    guard !answer.isEmpty || purpose.mayBeLeftEmpty else { return [.closeDialog] }
    do {
      let request = try purpose.request(for: answer, with: surroundings)
      let again = Prompt(purpose, text: purpose.isSecret ? "" : answer)
      return [.closeDialog, .reopenIfRefused(again), request]
    } catch {
      return [.warn(Failure(error).message)]
    }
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
    let textWidth = max(1, width - CellGrid.frameSize.columns)
    let warning = purpose.warning.map { grid.typesetter.wrap($0, to: textWidth) }
    let notes = warning ?? completion?.lines(width: textWidth, grid.typesetter) ?? []
    let box = area.room.centred(width: width, height: Self.heightWithoutNotes + notes.count)
    let keys = dotted([purpose.takesPath ? "Tab completes" : nil, "Enter accepts", "Esc cancels"])
    let inside = grid.drawBox(box, title: purpose.title, footer: keys, palette)

    // A box that is too low for both has the answer and not the question.
    if inside.height > 2 {
      grid.put(purpose.question, palette.muted, in: inside.row(1))
    }
    let line = inside.row(min(2, inside.height - 1))
    let pointer = grid.put("› ", palette.accent.bold, in: line)
    let shown = purpose.isSecret ? field.masked : field
    shown.draw(in: line.inset(left: pointer.width), on: &grid, style: palette.text)
    let below = inside.inset(top: 4)
    for (offset, text) in notes.enumerated() {
      grid.put(text, warning == nil ? palette.accent : palette.warning, in: below.row(offset))
    }
  }
}
