import SegueCore

/// Draws the rows of a page that are in view.
struct ListTable {
  enum Role {
    /// It has the keys.
    case active(PaneID)
    /// The page with the keys was opened from its selected row.
    case parent
    case preview
  }

  /// The room at the left for a mark, and among songs or files for a glyph too.
  private static let gutter: Int = 2
  private static let gutterWithGlyph: Int = 4

  private let page: ListPage
  private let role: Role
  private let layout: ListLayout
  private let surroundings: Surroundings
  private let palette: Palette
  private let rows: TableRows
  private let columns: [ColumnLayout.Placed]
  private let highlighter: Highlighter

  init(_ page: ListPage, as role: Role, in layout: ListLayout, with surroundings: Surroundings) {
    self.page = page
    self.role = role
    self.layout = layout
    self.surroundings = surroundings
    palette = surroundings.palette
    rows = TableRows(page, coverHeight: layout.coverHeight, with: surroundings)
    highlighter = Highlighter(page.query.filter + " " + (page.listing.correction ?? ""))
    let listsThingsToOpen = page.listsCollections || page.scope == .sources
    let hasGlyphs = !listsThingsToOpen || page.rows.last?.kind == .song
    let table = layout.rows.inset(left: hasGlyphs ? Self.gutterWithGlyph : Self.gutter, right: 1)
    columns = ColumnLayout(rows.columns, needing: page.contentWidths, in: table).placed
  }

  func draw(on grid: inout CellGrid) {
    let area = layout.rows
    let positions = page.positionsInView(Viewport(lines: area.height))
    let lines = rows.groups.lines(of: positions).prefix(area.height)
    var shownRows: [Int: TableRows.Shown] = [:]
    for case .row(let position) in lines { shownRows[position] = rows.shown(at: position) }
    drawTitles(over: Array(shownRows.values), on: &grid)

    let range = page.markedRange
    for (offset, line) in lines.enumerated() {
      switch line {
      case .blank:
        break
      case .heading(let position):
        // Alone on the last line, it would head nothing.
        guard offset < area.height - 1, case .song(let song) = rows.row(at: position) else { break }
        drawHeading(AlbumHeading(song, with: surroundings), in: area.row(offset), on: &grid)
      case .row(let position):
        let isMarked = range.contains(position) || page.marks.contains(page.rows[position])
        drawRow(
          shownRows[position], at: position, isMarked: isMarked, in: area.row(offset), on: &grid)
      }
    }
  }

  /// A column that is empty in all these rows goes without.
  private func drawTitles(over shown: [TableRows.Shown], on grid: inout CellGrid) {
    for placed in columns where shown.contains(where: { !$0.texts[placed.index].isEmpty }) {
      let cell = placed.rect.inset(top: -1, bottom: 1)
      grid.put(placed.column.title, palette.muted, in: cell, placed.column.alignment)
    }
  }

  private func drawRow(
    _ shown: TableRows.Shown?, at position: Int, isMarked: Bool, in line: Rect,
    on grid: inout CellGrid
  ) {
    guard let row = rows.row(at: position) else { return }
    if case .heading(let heading) = row {
      grid.put(heading, palette.accent.bold, in: line.inset(left: 1))
      return
    }
    let isSelected = drawBar(at: position, in: line, on: &grid)
    if isMarked {
      grid.put("✓", palette.style(palette.accent.bold, isSelected: isSelected), in: line)
    }
    if let shown {
      draw(shown, at: position, isSelected: isSelected, in: line, on: &grid)
    } else if case .album(let album) = row {
      let heading = AlbumHeading(album, firstSong: rows.row(at: position + 1))
      drawHeading(heading, isSelected: isSelected, in: line, on: &grid)
    }
  }

  /// Makes a row clickable, and says whether it has the selection bar.
  private func drawBar(at position: Int, in line: Rect, on grid: inout CellGrid) -> Bool {
    let isSelected = position == page.selection
    switch role {
    case .preview:
      grid.makeClickable(line, as: .rowBeside(position))
      return false
    case .parent:
      grid.makeClickable(line, as: .rowBeside(position))
      // Reversed, it would look as if it had the keys.
      guard palette.isSelectionTinted else {
        if isSelected { grid.put("›", palette.accent.bold, in: line) }
        return false
      }
      if isSelected { grid.fill(line, palette.selected(palette.text)) }
    case .active(let pane):
      grid.makeClickable(line, as: .row(position, of: pane))
      guard isSelected else { return false }
      grid.fill(line, palette.selected(palette.text))
      if palette.isSelectionTinted { grid.put("▌", palette.selected(palette.accent), in: line) }
    }
    return isSelected
  }

  private func drawHeading(
    _ heading: AlbumHeading, isSelected: Bool = false, in line: Rect, on grid: inout CellGrid
  ) {
    let parts = [
      StyledText(heading.title, palette.style(palette.accent, isSelected: isSelected)),
      StyledText(heading.facts, palette.style(palette.muted, isSelected: isSelected)),
    ]
    grid.put(parts, in: line.inset(left: Self.gutter, right: 1))

    let height = layout.coverHeight
    let width = surroundings.cell.columns(forRows: height)
    let cover = Rect(x: line.x - width - 1, y: line.y, width: width, height: height)
    guard cover.bottom <= layout.rows.bottom else { return }
    CoverPane(song: heading.coverSong).draw(in: cover, on: &grid, with: surroundings)
  }

  private func draw(
    _ row: TableRows.Shown, at position: Int, isSelected: Bool, in line: Rect,
    on grid: inout CellGrid
  ) {
    func shown(_ style: Style) -> Style { palette.style(style, isSelected: isSelected) }

    grid.put(row.glyph, shown(palette.accent), in: line.inset(left: Self.gutter))
    for (index, placed) in columns.enumerated() {
      let column = placed.column
      let text = row.texts[placed.index]
      guard !text.isEmpty else { continue }
      var cell = placed.rect
      cell.y = line.y
      guard column.holdsWords else {
        grid.put(text, shown(palette.muted), in: cell, .right)
        continue
      }
      // Words run on through the columns that their row leaves empty.
      let empty = columns.dropFirst(index + 1).prefix { row.texts[$0.index].isEmpty }
      cell.width = (empty.last ?? placed).rect.right - cell.x
      guard placed.index == rows.nameColumn else {
        let standsBack = [.song(.tag(.album)), .fact(.reason)].contains(column.content)
        let style = standsBack ? palette.muted : row.words
        let words = fitted(text, at: position, in: placed, width: cell.width, grid.typesetter)
        grid.put([highlighted(words, style, shown)], in: cell)
        continue
      }
      let stars = grid.put(row.stars, shown(palette.accent), in: cell, .right)
      let room = cell.inset(right: stars.width + row.badges.count)
      let name = fitted(text, at: position, in: placed, width: room.width, grid.typesetter)
      let parts = [
        highlighted(name, row.name, shown), StyledText(row.remark, shown(palette.muted)),
      ]
      let used = grid.put(parts, in: room)
      grid.put(row.badges, shown(palette.accent), in: cell.inset(left: used.width))
    }
  }

  /// Text that is too long keeps what tells it from the rows around it.
  private func fitted(
    _ whole: String, at position: Int, in placed: ColumnLayout.Placed, width: Int,
    _ typesetter: Typesetter
  ) -> String {
    guard whole.utf8.count > width, placed.column.content != .fact(.reason) else { return whole }
    if placed.column.isPath { return typesetter.ending(of: whole, within: width) }
    let neighbours = [position - 1, position + 1].compactMap {
      rows.shown(at: $0)?.texts[placed.index]
    }
    return typesetter.distinguishing(whole, from: neighbours, within: width)
  }

  private func highlighted(_ text: String, _ style: Style, _ shown: (Style) -> Style) -> StyledText
  {
    var styled = StyledText(text, shown(style))
    styled.matches = highlighter.matches(in: text)
    styled.matchStyle = shown(palette.match)
    return styled
  }
}

/// The line above the songs of an album.
private struct AlbumHeading {
  let title: String
  /// With the dot that sets them off from the title.
  let facts: String
  let coverSong: SongID?

  /// Of a song's album.
  init(_ song: Song, with surroundings: Surroundings) {
    let artist = song.albumArtist ?? song.tags.artist
    title = song.tags.album ?? ""
    facts = dotted(["", artist, song.tags.year.map(String.init)])
    coverSong = song.albumID.flatMap { surroundings.rows[.album($0)]?.coverSong } ?? song.id
  }

  /// Among the other albums of its artist.
  init(_ album: Album, firstSong: Row?) {
    let format: String? = if case .song(let song) = firstSong { song.audio.codec } else { nil }
    let edition = album.edition?.split(separator: " · ").map(String.init) ?? []
    title = album.title
    facts = dotted((["", album.year.map(String.init), format] + edition).uniqued())
    coverSong = album.coverSong
  }
}
