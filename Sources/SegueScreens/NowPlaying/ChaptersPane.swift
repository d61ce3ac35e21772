import SegueCore

/// The playing song's chapters, with the current one in the middle. A click goes to one.
struct ChaptersPane {
  /// The room at the left for a glyph.
  private static let gutter: Int = 2

  let surroundings: Surroundings

  func draw(in rect: Rect, on grid: inout CellGrid) {
    guard let chapters = surroundings.status.song?.chapters, rect.height > 1 else { return }
    let palette = surroundings.palette
    let current = surroundings.status.chapter?.number ?? 0
    let area = rect.inset(left: 1, right: 2)
    grid.put("Chapters", palette.text.bold, in: area.row(0))
    grid.put("\(current) of \(chapters.count)", palette.muted, in: area.row(0), .right)

    let rows = area.inset(top: 1)
    let top = (current - 1 - rows.height / 2).clamped(to: 0...max(0, chapters.count - rows.height))
    for (offset, chapter) in chapters.dropFirst(top).prefix(rows.height).enumerated() {
      let number = top + offset + 1
      let line = rows.row(offset)
      let isCurrent = number == current
      if isCurrent { grid.put(surroundings.status.state.glyph, palette.accent, in: line) }
      let time = grid.put(Wording.clock(chapter.start), palette.muted, in: line, .right)
      let title = line.inset(left: Self.gutter, right: time.width + 2)
      grid.put(chapter.title, isCurrent ? palette.accent.bold : palette.text, in: title)
      grid.makeClickable(line, as: .commandLine("chapter \(number)"))
    }
  }
}
