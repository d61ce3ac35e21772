import SegueCore

/// The time heard, a bar to click in, and the song's length.
struct SeekBar {
  let status: PlayerStatus

  func draw(in rect: Rect, on grid: inout CellGrid, _ palette: Palette) {
    let unknownLength = status.isLive ? "live" : "-:--"
    let length = status.duration.map(Wording.clock) ?? unknownLength
    // Padded, so that the bar does not shift as the minutes gain a digit.
    let heard = Wording.clock(status.position).padded(to: length.count)
    let left = grid.put(heard, palette.text, in: rect)
    let right = grid.put(length, palette.muted, in: rect, .right)
    let bar = rect.inset(left: left.width + 1, right: right.width + 1)
    grid.drawBar(status.position / (status.duration ?? .infinity), in: bar, palette)
    markChapters(on: bar, in: &grid, palette)
    grid.makeClickable(bar, as: .seekBar)
  }

  /// So many that the marks would hide the bar are left off it.
  private func markChapters(on bar: Rect, in grid: inout CellGrid, _ palette: Palette) {
    guard let chapters = status.song?.chapters, let duration = status.duration else { return }
    guard chapters.count <= bar.width / 2 else { return }
    for chapter in chapters where chapter.start > 0 && chapter.start < duration {
      let cell = bar.inset(left: Int(chapter.start / duration * Double(bar.width)))
      if chapter.start <= status.position {
        grid.put("╋", palette.accent, in: cell)
      } else {
        grid.put("┼", palette.muted, in: cell)
      }
    }
  }
}
