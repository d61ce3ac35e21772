/// A row of titles to choose among. A narrow one shows only the chosen title.
struct SectionBar {
  /// The width that it would like.
  static let fullWidth: Int = 48
  private static let leastWidthForAll: Int = 40
  private static let leastWidthForWideGaps: Int = 45

  let titles: [String]
  let chosen: Int

  func draw(in rect: Rect, on grid: inout CellGrid, _ palette: Palette) {
    let showsAll = rect.width >= Self.leastWidthForAll
    let gap = rect.width >= Self.leastWidthForWideGaps ? 3 : 1
    var chosenStyle = palette.accent.bold
    chosenStyle.isUnderlined = true

    var rest = rect
    for (index, title) in titles.enumerated() where showsAll || index == chosen {
      let used = grid.put(title, index == chosen ? chosenStyle : palette.muted, in: rest)
      grid.makeClickable(used, as: .section(index))
      rest = rest.inset(left: used.width + gap)
    }
  }
}
