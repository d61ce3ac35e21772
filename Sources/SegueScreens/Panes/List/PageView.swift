import SegueCore

/// Draws one page in its frame.
struct PageView {
  let page: ListPage
  var header: ListHeader
  var frameStyle: Style
  /// The paragraphs that stand in for the rows, if there are none.
  var advice: [String] = []
  private let role: ListTable.Role
  private let surroundings: Surroundings

  init(_ page: ListPage, as role: ListTable.Role, titles: [String], _ surroundings: Surroundings) {
    self.page = page
    self.role = role
    self.surroundings = surroundings
    header = ListHeader(page: page, titles: titles, surroundings: surroundings)
    frameStyle = surroundings.palette.border
  }

  func draw(in layout: ListLayout, on grid: inout CellGrid) {
    if let frame = layout.frame {
      grid.drawOutline(frame, frameStyle)
      drawScrollBar(in: frame, layout.viewport(of: page, with: surroundings), on: &grid)
    }
    var header = header
    header.showsTotals = layout.banner == nil
    header.draw(in: layout, on: &grid)
    if let room = layout.banner {
      Banner(of: page, with: surroundings)?.draw(in: room, on: &grid, with: surroundings)
    }

    if page.rows.isEmpty {
      if !page.isAwaited { drawAdvice(in: layout.rows, on: &grid) }
    } else if let wall = layout.wall, case .active(let pane) = role {
      wall.draw(page, of: pane, on: &grid, with: surroundings)
      drawSelectedAlbum(under: layout, on: &grid)
    } else {
      ListTable(page, as: role, in: layout, with: surroundings).draw(on: &grid)
    }
  }

  /// A cover's caption has room for little.
  private func drawSelectedAlbum(under layout: ListLayout, on grid: inout CellGrid) {
    guard let frame = layout.frame else { return }
    guard case .album(let album) = page.selectedRow(from: surroundings.rows) else { return }
    let palette = surroundings.palette
    let facts = [
      "", album.artist, album.edition ?? album.year.map(String.init), album.totals.summary,
    ]
    let parts = [
      StyledText(album.title, palette.text.bold), StyledText(dotted(facts), palette.muted),
    ]
    grid.putLabel(parts, in: frame.bottomEdge, .left, palette)
  }

  private func drawAdvice(in area: Rect, on grid: inout CellGrid) {
    let lines = advice.flatMap { grid.typesetter.wrap($0, to: area.width - 4) }
    let top = max(0, area.height - lines.count) / 3
    for (offset, line) in lines.enumerated() {
      grid.put(line, surroundings.palette.muted, in: area.row(top + offset), .centre)
    }
  }

  /// It runs in the frame's right edge.
  private func drawScrollBar(in frame: Rect, _ viewport: Viewport, on grid: inout CellGrid) {
    let track = frame.inset(left: frame.width - 1, top: 1, bottom: 1)
    let hiddenRows = page.rows.count - viewport.capacity
    guard hiddenRows > 0, track.height > 1 else { return }
    let length = max(1, track.height * viewport.capacity / page.rows.count)
    let start = min(page.top, hiddenRows) * (track.height - length) / hiddenRows
    let thumb = Rect(x: track.x, y: track.y + start, width: 1, height: length)
    let palette = surroundings.palette
    grid.fill(thumb, with: "┃", frameStyle == palette.border ? palette.muted : frameStyle)
  }
}
