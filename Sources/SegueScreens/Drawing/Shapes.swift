import SegueCore

extension CellGrid {
  /// What a frame and its padding take of a rectangle, on both sides together.
  static let frameSize: CellSize = CellSize(columns: 4, rows: 2)

  /// A bar that is filled from the left. A fraction that is not a number fills nothing.
  mutating func drawBar(_ fraction: Double, in rect: Rect, _ palette: Palette) {
    let share = fraction.isFinite ? fraction.clamped(to: 0...1) : 0
    let filled = Int((share * Double(rect.width)).rounded())
    fill(rect, with: "─", palette.border)
    fill(rect.inset(right: rect.width - filled), with: "━", palette.accent)
  }

  /// A frame around what is there. Gives the room inside.
  @discardableResult
  mutating func drawOutline(_ rect: Rect, _ style: Style) -> Rect {
    fill(rect.inset(right: rect.width - 1), with: "│", style)
    fill(rect.inset(left: rect.width - 1), with: "│", style)
    fill(rect.row(0), with: "─", style)
    fill(rect.row(rect.height - 1), with: "─", style)
    fill(Rect(x: rect.x, y: rect.y, width: 1, height: 1), with: "╭", style)
    fill(Rect(x: rect.right - 1, y: rect.y, width: 1, height: 1), with: "╮", style)
    fill(Rect(x: rect.x, y: rect.bottom - 1, width: 1, height: 1), with: "╰", style)
    fill(Rect(x: rect.right - 1, y: rect.bottom - 1, width: 1, height: 1), with: "╯", style)
    return rect.inset(left: 2, top: 1, right: 2, bottom: 1)
  }

  /// Clears a rectangle and frames it, with words in the top and bottom edges. Gives the room
  /// inside.
  mutating func drawBox(_ rect: Rect, title: String, footer: String, _ palette: Palette) -> Rect {
    fill(rect, palette.text)
    let inside = drawOutline(rect, palette.accent)
    let edges = rect.inset(left: 2, right: 2)
    if !title.isEmpty {
      put(" \(title) ", palette.text.bold, in: edges.row(0))
    }
    put(" \(footer) ", palette.muted, in: edges.row(rect.height - 1), .right)
    return inside
  }

  /// Words in the edge of a frame, with a space on either side. Gives the cells that they took.
  @discardableResult
  mutating func putLabel(
    _ parts: [StyledText], in edge: Rect, _ alignment: Alignment = .left, _ palette: Palette
  ) -> Rect {
    let used = put(parts, in: edge.inset(left: 1, right: 1), alignment)
    guard !used.isEmpty else { return used }
    let padded = used.inset(left: -1, right: -1)
    fill(padded.inset(right: padded.width - 1), palette.text)
    fill(padded.inset(left: padded.width - 1), palette.text)
    return padded
  }
}
