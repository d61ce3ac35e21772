import SegueCore

/// Asks for the stars of the marked rows, or of the selected one.
struct RatingBox: Dialog {
  private static let width: Int = 56
  private static let height: Int = 5
  private static let mostHalves: Int = Int(Stars.most * 2)

  private var halves: Int = 0

  init(for selected: Row?) {
    if case .song(let song) = selected { halves = song.tags.rating?.halves ?? 0 }
  }

  mutating func press(
    _ key: Key, in area: DialogArea, with surroundings: Surroundings
  ) -> [Request] {
    switch key {
    case .special(.left), .character("h"): halves = max(0, halves - 1)
    case .special(.right), .character("l"): halves = min(Self.mostHalves, halves + 1)
    case .special(.enter): return rate(Double(halves) / 2)
    case .character(let digit) where ("0"..."5").contains(digit):
      return rate(Double(digit.wholeNumberValue ?? 0))
    case .special, .character, .control, .alt: break
    }
    return []
  }

  func draw(in area: DialogArea, on grid: inout CellGrid, _ palette: Palette) {
    let inside = grid.drawBox(
      area.room.centred(width: Self.width, height: Self.height),
      title: "Rate",
      footer: "0 to 5, or arrows and Enter · Esc cancels",
      palette)
    let stars = Stars(Double(halves) / 2)
    let unearned = String(repeating: "☆", count: (Self.mostHalves - halves) / 2)
    let line = [
      StyledText(stars?.glyphs ?? "", palette.accent), StyledText(unearned, palette.muted),
    ]
    grid.put(line, in: inside.row(1), .centre)
  }

  private func rate(_ count: Double) -> [Request] {
    [.closeDialog, .perform(.screen(.stars, argument: Wording.decimal(count)))]
  }
}
