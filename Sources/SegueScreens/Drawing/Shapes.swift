import SegueCore

extension CellGrid {
  /// A bar that is filled from the left. A fraction that is not a number fills nothing.
  mutating func drawBar(_ fraction: Double, in rect: Rect, _ palette: Palette) {
    let share = fraction.isFinite ? fraction.clamped(to: 0...1) : 0
    let filled = Int((share * Double(rect.width)).rounded())
    fill(rect, with: "─", palette.muted)
    fill(rect.inset(right: rect.width - filled), with: "━", palette.accent)
  }

  /// Clears a rectangle, frames it, and gives the room inside.
  mutating func drawFrame(_ rect: Rect, _ style: Style, _ palette: Palette) -> Rect {
    fill(rect, with: "│", style)
    fill(rect.inset(left: 1, right: 1), with: "─", style)
    fill(rect.inset(left: 1, top: 1, right: 1, bottom: 1), palette.text)
    fill(Rect(x: rect.x, y: rect.y, width: 1, height: 1), with: "╭", style)
    fill(Rect(x: rect.right - 1, y: rect.y, width: 1, height: 1), with: "╮", style)
    fill(Rect(x: rect.x, y: rect.bottom - 1, width: 1, height: 1), with: "╰", style)
    fill(Rect(x: rect.right - 1, y: rect.bottom - 1, width: 1, height: 1), with: "╯", style)
    return rect.inset(left: 2, top: 1, right: 2, bottom: 1)
  }

  /// A frame with words in its top and bottom edges. Gives the room inside.
  mutating func drawBox(_ rect: Rect, title: String, footer: String, _ palette: Palette) -> Rect {
    let inside = drawFrame(rect, palette.accent, palette)
    let edges = rect.inset(left: 2, right: 2)
    if !title.isEmpty {
      put(" \(title) ", palette.text.bold, in: edges.row(0))
    }
    put(" \(footer) ", palette.muted, in: edges.row(rect.height - 1), .right)
    return inside
  }

  /// Keeps cells for a picture. They hold no-break spaces, which ncurses never clears in passing as
  /// it does blanks.
  mutating func reserve(_ rect: Rect, forCoverOf song: SongID, _ palette: Palette) {
    let isLargeEnough = rect.width > 1 && rect.height > 0
    let isOnGrid = rect.right <= width && rect.bottom <= height
    guard isLargeEnough, isOnGrid else { return }
    fill(rect, with: "\u{A0}", palette.text)
    picture = PicturePlace(song: song, rect: rect)
  }
}
