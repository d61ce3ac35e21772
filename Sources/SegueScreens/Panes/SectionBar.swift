/// A row of titles to choose among. A narrow one shows only the chosen title.
struct SectionBar {
  private static let gaps: [Int] = [3, 2, 1]

  let titles: [String]
  let chosen: Int

  private func width(withGap gap: Int) -> Int {
    titles.map(\.count).reduce(0, +) + gap * (titles.count - 1)
  }

  func draw(in rect: Rect, on grid: inout CellGrid, _ palette: Palette) {
    let gap = Self.gaps.first { width(withGap: $0) <= rect.width }
    var rest = rect
    for (index, title) in titles.enumerated() where gap != nil || index == chosen {
      let used = grid.put(title, index == chosen ? palette.accent.bold : palette.muted, in: rest)
      grid.makeClickable(used, as: .section(index))
      rest = rest.inset(left: used.width + (gap ?? 0))
    }
  }
}
