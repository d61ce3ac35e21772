import SegueCore

/// Takes the letter to jump to.
struct LetterPrompt: Dialog {
  func press(_ key: Key, in area: DialogArea, with surroundings: Surroundings) -> [Request] {
    guard case .character(let letter) = key else { return [.closeDialog] }
    return [.closeDialog, .perform(.screen(.jump, argument: String(letter)))]
  }

  func draw(in area: DialogArea, on grid: inout CellGrid, _ palette: Palette) {
    grid.fill(area.footer, palette.text)
    let used = grid.put("Jump to the letter", palette.accent, in: area.footer)
    TextField().draw(in: area.footer.inset(left: used.width + 1), on: &grid, style: palette.text)
  }
}
