import SegueCore

/// The top line: the tabs' names, and how far background work has come.
struct TabBar {
  /// With more room than this, the work gets a bar.
  private static let widthForProgressBar: Int = 40
  private static let progressBarWidth: Int = 10
  /// Room for " 100%".
  private static let percentageWidth: Int = 5

  let current: Tab
  let surroundings: Surroundings

  private var palette: Palette { surroundings.palette }

  func draw(in rect: Rect, on grid: inout CellGrid) {
    var rest = rect
    for (number, tab) in zip(1..., Tab.allCases) {
      let used = grid.put(label(of: tab, numbered: number), in: rest)
      grid.makeClickable(used, as: .tab(tab))
      rest = rest.inset(left: used.width + 1)
    }
    if let work = surroundings.progress.first {
      draw(work, in: rest.inset(right: 1), on: &grid)
    }
  }

  private func label(of tab: Tab, numbered number: Int) -> [StyledText] {
    let key = surroundings.keys.key(for: tab.commandLine)?.label ?? String(number)
    if tab == current {
      return [StyledText(" \(key) \(tab.title) ", palette.selected(palette.accent.bold))]
    }
    return [StyledText(" \(key) ", palette.muted), StyledText("\(tab.title) ", palette.text)]
  }

  private func draw(_ work: Progress, in rect: Rect, on grid: inout CellGrid) {
    var rest = rect
    if work.total > 0, rest.width > Self.widthForProgressBar {
      grid.put("\(Int(work.fraction * 100))%", palette.muted, in: rest, .right)
      rest = rest.inset(right: Self.percentageWidth)
      grid.drawBar(work.fraction, in: rest.inset(left: rest.width - Self.progressBarWidth), palette)
      rest = rest.inset(right: Self.progressBarWidth + 2)
    }
    grid.putWords(work.headline, palette.accent, in: rest, .right)
  }
}
