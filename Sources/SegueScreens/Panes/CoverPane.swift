import SegueCore

/// A song's cover, or a quiet tile with a note on it where there is none.
struct CoverPane {
  /// The space between a cover and the text beside it.
  static let gap: Int = 3
  private static let leastHeight: Int = 3
  private static let greatestHeightOfSmallCover: Int = 12

  let song: SongID?

  func draw(in rect: Rect, on grid: inout CellGrid, with surroundings: Surroundings) {
    guard rect.height >= Self.leastHeight else { return }
    let palette = surroundings.palette
    if let song, surroundings.covers.mayHaveOne(song) {
      let isSmall = rect.height <= Self.greatestHeightOfSmallCover
      let cover = CoverID(song, isSmall ? .small : .large)
      return grid.reserve(rect, for: .cover(cover), palette.text)
    }
    if palette.isSelectionTinted {
      grid.fill(rect, palette.tile)
    } else {
      grid.drawOutline(rect, palette.border)
    }
    grid.put("♪", palette.tile, in: rect.row((rect.height - 1) / 2), .centre)
  }
}
