import SegueCore

/// Draws the rows of a page that are in view.
struct ListTable {
  /// How one row looks, before the selection bar is laid over it.
  private struct RowLook {
    /// For the first column of words.
    var name: Style
    /// For the other columns of words.
    var words: Style
    /// Stands before the row.
    var glyph: String = ""
    /// Follows the name.
    var badges: String = ""
    /// Follows the name too, and stands back.
    var remark: String = ""
    /// Stands at the far end of the name's column.
    var stars: String = ""
  }

  /// The room at the left for a mark and a glyph.
  private static let gutter: Int = 4

  private let page: ListPage
  private let pane: PaneID
  private let surroundings: Surroundings
  private let palette: Palette
  private let highlighter: Highlighter

  init(_ page: ListPage, of pane: PaneID, surroundings: Surroundings) {
    self.page = page
    self.pane = pane
    self.surroundings = surroundings
    palette = surroundings.palette
    highlighter = Highlighter(page.query.filter + " " + (page.listing.correction ?? ""))
  }

  /// The line above `area` gets the columns' titles.
  func draw(in area: Rect, on grid: inout CellGrid, whenEmpty advice: String) {
    guard area.height > 0 else { return }
    if page.rows.isEmpty {
      if !page.isAwaited { drawAdvice(page.isSearch ? searchAdvice : advice, in: area, on: &grid) }
      return
    }
    let columns = TableColumn.layOut(
      TableColumn.columns(of: page, configured: surroundings.config.columns),
      in: area.inset(left: Self.gutter, right: 2)
    )
    for laidOut in columns {
      var cell = laidOut.rect
      cell.y = area.y - 1
      grid.put(laidOut.column.title, palette.muted, in: cell, laidOut.column.alignment)
    }
    let range = page.markedRange
    for (offset, position) in page.positionsInView(visibleRows: area.height).enumerated() {
      let isMarked = range.contains(position) || page.marks.contains(page.rows[position])
      let line = area.row(offset).inset(right: 1)
      drawRow(at: position, isMarked: isMarked, columns: columns, in: line, on: &grid)
    }
    drawScrollBar(in: area, on: &grid)
  }

  private var searchAdvice: String {
    if page.query.filter.trimmed.isEmpty {
      return "Type to search. Try artist:, album:, year:1990..1999 or is:favourite."
    }
    return page.listing.doubt ?? "Nothing matches. Esc closes the search."
  }

  private func drawAdvice(_ advice: String, in area: Rect, on grid: inout CellGrid) {
    for (offset, line) in grid.typesetter.wrap(advice, to: area.width - 4).enumerated() {
      grid.put(line, palette.muted, in: area.row(area.height / 3 + offset), .centre)
    }
  }

  private func drawScrollBar(in area: Rect, on grid: inout CellGrid) {
    let hiddenRows = page.rows.count - area.height
    guard hiddenRows > 0, area.height > 1 else { return }
    let length = max(1, area.height * area.height / page.rows.count)
    let start = page.top * (area.height - length) / hiddenRows
    let thumb = Rect(x: area.right - 1, y: area.y + start, width: 1, height: length)
    grid.fill(thumb, with: "┃", palette.muted)
  }

  private func drawRow(
    at position: Int,
    isMarked: Bool,
    columns: [TableColumn.LaidOut],
    in line: Rect,
    on grid: inout CellGrid
  ) {
    guard let row = page.row(page.rows.content(at: position), from: surroundings.rows) else {
      return
    }
    if case .heading(let heading) = row {
      grid.put(heading, palette.accent.bold, in: line.inset(left: 1))
      return
    }
    func shown(_ style: Style) -> Style {
      palette.style(style, isSelected: position == page.selection)
    }

    let look = look(of: row, at: position)
    grid.fill(line, shown(palette.text))
    grid.makeClickable(line, as: .row(position, of: pane))
    if isMarked { grid.put("✓", shown(palette.accent.bold), in: line) }
    grid.put(look.glyph, shown(palette.accent), in: line.inset(left: 2))

    let texts = texts(of: row, at: position, in: columns)
    let nameColumn = columns.firstIndex { $0.column.holdsWords }
    for (index, laidOut) in columns.enumerated() {
      let column = laidOut.column
      var cell = laidOut.rect
      cell.y = line.y
      let isName = index == nameColumn
      var text = StyledText(texts[index], shown(isName ? look.name : style(of: column, look)))
      if column.isPath {
        text.text = grid.typesetter.ending(of: text.text, within: cell.width)
      }
      if column.holdsWords {
        text.matches = highlighter.matches(in: text.text)
        text.matchStyle = shown(palette.match)
      }
      if isName {
        drawName(text, look: look, in: cell, on: &grid, shown: shown)
      } else {
        grid.put([text], in: cell, column.alignment)
      }
    }
  }

  private func drawName(
    _ name: StyledText, look: RowLook, in cell: Rect, on grid: inout CellGrid,
    shown: (Style) -> Style
  ) {
    let stars = grid.put(look.stars, shown(palette.accent), in: cell, .right)
    let room = cell.inset(right: stars.width)
    let parts = [name, StyledText(look.remark, shown(palette.muted))]
    let used = grid.put(parts, in: room.inset(right: look.badges.count))
    grid.put(look.badges, shown(palette.accent), in: room.inset(left: used.width))
  }

  /// Figures and a song's album stand back.
  private func style(of column: TableColumn, _ look: RowLook) -> Style {
    column.holdsWords && column.content != .song(.tag(.album)) ? look.words : palette.muted
  }

  private func look(of row: Row, at position: Int) -> RowLook {
    switch row {
    case .song(let song):
      look(of: song, at: position)
    case .album(let album):
      look(of: album)
    case .source(let source):
      RowLook(name: palette.text, words: source.isOffline ? palette.warning : palette.muted)
    case .item(let item):
      RowLook(name: palette.text, words: palette.muted, glyph: Self.glyph(of: item))
    case .artist, .genre, .composer, .work, .playlist, .heading:
      RowLook(name: palette.text, words: palette.muted)
    }
  }

  private func look(isAvailable: Bool) -> RowLook {
    let style = isAvailable ? palette.text : palette.muted
    return RowLook(name: style, words: style)
  }

  private func look(of album: Album) -> RowLook {
    var look = look(isAvailable: album.isAvailable)
    look.remark = album.edition.map { " · " + $0 } ?? ""
    return look
  }

  private func look(of song: Song, at position: Int) -> RowLook {
    var look = look(isAvailable: song.isAvailable)
    if isPlaying(song, at: position) {
      look.name = palette.accent.bold
      look.glyph = surroundings.status.state.glyph
    }
    look.stars = song.tags.rating.map { " " + $0.glyphs } ?? ""
    if song.isFavourite { look.badges += " ♥" }
    if song.hasOfflineCopy { look.badges += " ↓" }
    if !song.isAvailable { look.badges += " ×" }
    return look
  }

  /// A song may stand in the queue several times, and only one of its entries is playing.
  private func isPlaying(_ song: Song, at position: Int) -> Bool {
    if page.scope == .queue { return page.rows[position].entryID == surroundings.status.entry }
    return song.id == surroundings.status.song?.id && surroundings.status.state != .stopped
  }

  private static func glyph(of item: SourceItem) -> String {
    if item.reason != nil { return "!" }
    if item.imported >= item.files { return "●" }
    return item.imported > 0 ? "◐" : "○"
  }

  private func texts(of row: Row, at position: Int, in columns: [TableColumn.LaidOut]) -> [String] {
    if case .song(let song) = row {
      return columns.map { text(of: song, at: position, for: $0.column.content) ?? "" }
    }
    let facts = RowFacts(row, with: surroundings)
    return columns.map { facts[$0.column.content] }
  }

  private func text(of song: Song, at position: Int, for content: TableColumn.Content) -> String? {
    switch content {
    case .song(.tag(.track)) where page.isWholeQueue: String(position + 1)
    case .song(.tag(.title)): (isUnderWorks ? song.tags.movementTitle : nil) ?? song.title
    case .song(.tag(let field)): song.tags.line(of: field)
    case .song(.plays): String(song.plays)
    case .song(.time): song.audio.duration.map(Wording.clock)
    case .fact(.folder): song.location.filePath.map { surroundings.abbreviated($0.parent) }
    case .fact(.note): song.audio.codec
    case .fact: nil
    }
  }

  /// Whether a heading or the page's title names each song's work.
  private var isUnderWorks: Bool {
    if case .work = page.scope { return true }
    guard case .album(let id) = page.scope, id != .unknown else { return false }
    return page.query.order == nil && page.query.filter.isEmpty
  }
}
