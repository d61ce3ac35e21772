import SegueCore

/// A page of albums as rows of covers.
struct CoverWall {
  /// A title, an artist and a blank line.
  private static let linesUnderCover: Int = 3
  private static let usualTileHeight: Int = 11
  private static let coverHeights: ClosedRange<Int> = 4...12
  private static let leastGap: Int = 2

  private let room: Rect
  private let coverHeight: Int
  private let coverWidth: Int
  private let columns: Int
  private let lines: Int

  /// Nil where not even one cover fits.
  init?(in room: Rect, cell: CellShape) {
    self.room = room
    // The last line of tiles needs no blank line.
    let height = room.height + 1
    lines = max(1, (height + Self.usualTileHeight / 2) / Self.usualTileHeight)
    coverHeight = min(height / lines - Self.linesUnderCover, Self.coverHeights.upperBound)
    guard Self.coverHeights.contains(coverHeight) else { return nil }
    coverWidth = cell.columns(forRows: coverHeight)
    columns = (room.width - Self.leastGap) / (coverWidth + Self.leastGap)
    guard columns > 0 else { return nil }
  }

  var viewport: Viewport { Viewport(lines: lines, columns: columns) }

  func draw(
    _ page: ListPage, of pane: PaneID, on grid: inout CellGrid, with surroundings: Surroundings
  ) {
    let range = page.markedRange
    for (index, position) in page.positionsInView(viewport).enumerated() {
      let id = page.rows[position]
      guard case .album(let album) = surroundings.rows[id] else { continue }
      let cover = coverRect(at: index)
      let isMarked = range.contains(position) || page.marks.contains(id)
      CoverPane(song: album.coverSong).draw(in: cover, on: &grid, with: surroundings)
      drawCaption(
        of: album, under: cover, isSelected: position == page.selection, isMarked: isMarked,
        on: &grid, surroundings.palette)
      grid.makeClickable(cover.inset(bottom: -2), as: .row(position, of: pane))
    }
  }

  private func coverRect(at index: Int) -> Rect {
    let gap = (room.width - columns * coverWidth) / (columns + 1)
    let tileHeight = coverHeight + Self.linesUnderCover
    let left = (room.width - columns * (coverWidth + gap) + gap) / 2
    let top = (room.height + 1 - lines * tileHeight) / 2
    return Rect(
      x: room.x + left + index % columns * (coverWidth + gap),
      y: room.y + top + index / columns * tileHeight,
      width: coverWidth,
      height: coverHeight)
  }

  private func drawCaption(
    of album: Album, under cover: Rect, isSelected: Bool, isMarked: Bool, on grid: inout CellGrid,
    _ palette: Palette
  ) {
    func shown(_ style: Style) -> Style { palette.style(style, isSelected: isSelected) }

    let caption = Rect(x: cover.x, y: cover.bottom, width: cover.width, height: 2)
    let nameStyle = album.isAvailable ? palette.text : palette.muted
    let title = [
      StyledText(isMarked ? "✓ " : "", shown(palette.accent.bold)),
      StyledText(album.title, shown(isSelected ? palette.accent.bold : nameStyle)),
    ]
    grid.fill(caption, shown(palette.text))
    grid.put(title, in: caption.row(0))
    grid.put(album.artist ?? "", shown(palette.muted), in: caption.row(1))
    guard isSelected else { return }
    let side = Rect(x: cover.x - 1, y: cover.y, width: 1, height: cover.height + caption.height)
    grid.fill(side, with: "▐", palette.accent)
    grid.fill(side.inset(left: cover.width + 1, right: -cover.width - 1), with: "▌", palette.accent)
  }
}
