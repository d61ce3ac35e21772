import SegueCore

/// A song's cover, or a frame with a note in it while there is none.
struct CoverPane {
  /// The space between a cover and the text beside it.
  static let gap: Int = 3
  private static let leastHeight: Int = 3

  let song: Song?

  /// A rectangle that looks square, since a cell is about twice as tall as it is wide.
  static func square(x: Int, y: Int, height: Int) -> Rect {
    Rect(x: x, y: y, width: height * 2, height: height)
  }

  func draw(in rect: Rect, on grid: inout CellGrid, with surroundings: Surroundings) {
    guard rect.height >= Self.leastHeight else { return }
    let palette = surroundings.palette
    if let cover = surroundings.cover, cover.isFound, cover.song == song?.id {
      grid.reserve(rect, forCoverOf: cover.song, palette)
    } else {
      let inside = grid.drawFrame(rect, palette.muted, palette)
      grid.put("♪", palette.accent, in: inside.row(inside.height / 2), .centre)
    }
  }
}
