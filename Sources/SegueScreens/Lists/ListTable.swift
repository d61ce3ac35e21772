import SegueCore

/// Draws the visible list as a table.
struct ListTable {
  private struct Column {
    var title: String
    /// A share of the spare width; 0 for a column of fixed width.
    var weight: Int = 0
    var width: Int = 0
    /// The table's width below which it is left out.
    var needs: Int = 0
    var song: SongColumn?
    /// Paths differ at their ends, so they are cut at the start.
    var isPath: Bool = false
  }

  private static let gutter: Int = 4

  let state: ScreenState
  private let list: ListView
  private let palette: Palette
  private let highlighter: Highlighter

  init(_ state: ScreenState) {
    (self.state, list, palette) = (state, state.list, state.palette)
    highlighter = Highlighter(list.query.filter + " " + (list.listing.correction ?? ""))
  }

  /// The line above `area` gets the columns' names.
  func draw(in area: Rect, on grid: inout CellGrid, whenEmpty advice: String) {
    guard !list.rows.isEmpty else {
      guard !list.isAwaited else { return }
      let text =
        list.isSearch
        ? (list.query.filter.trimmed.isEmpty
          ? "Type to search. Try artist:, album:, year:1990..1999 or is:favourite."
          : "Nothing matches. Esc closes the search.") : advice
      for (offset, line) in grid.wrap(text, to: area.width - 4).enumerated() {
        grid.put(line, palette.muted, in: area.row(area.height / 3 + offset), .centre)
      }
      return
    }
    let table = area.inset(left: Self.gutter, right: 2)
    let columns = layOut(columns, in: table)
    if area.height > 0 {
      for (column, rect) in columns {
        grid.put(
          column.title, palette.muted,
          in: Rect(x: rect.x, y: area.y - 1, width: rect.width, height: 1),
          column.weight > 0 ? .left : .right)
      }
    }
    let range = list.range
    for (offset, index) in list.visible(height: area.height).enumerated() {
      draw(
        index, isMarked: range.contains(index) || list.markedRows.contains(list.rows[index]),
        in: area.row(offset).inset(right: 1), columns: columns, on: &grid)
    }
    guard list.rows.count > area.height, area.height > 1 else { return }
    let size = max(1, area.height * area.height / list.rows.count)
    let start = list.top * (area.height - size) / (list.rows.count - area.height)
    grid.fill(
      Rect(x: area.right - 1, y: area.y + start, width: 1, height: size), with: "┃", palette.muted)
  }

  private func draw(
    _ index: Int, isMarked: Bool, in line: Rect, columns: [(Column, Rect)], on grid: inout CellGrid
  ) {
    guard let row = state.row(list.rows.content(at: index)) else { return }
    if case .heading(let text) = row {
      grid.put(text, palette.accent.bold, in: line.inset(left: 1))
      return
    }
    let paint: (Style) -> Style = { index == list.selection ? palette.selected($0) : $0 }
    var (first, rest, badge) = (palette.text, palette.muted, "")
    var isPlaying = false
    switch row {
    case .song(let song):
      isPlaying =
        list.query.scope == .queue
        ? list.rows[index].id == state.status.entry
        : song.id == state.status.song?.id && state.status.state != .stopped
      first = isPlaying ? palette.accent.bold : song.isAvailable ? palette.text : palette.muted
      badge =
        (song.isFavourite ? " ♥" : "") + (song.hasOfflineCopy ? " ↓" : "")
        + (song.isAvailable ? "" : " ×")
      if song.isAvailable { rest = palette.text }
    case .album(let album):
      (first, rest) =
        album.isAvailable ? (palette.text, palette.text) : (palette.muted, palette.muted)
    case .source(let source) where source.isOffline: rest = palette.warning
    default: break
    }
    grid.fill(line, paint(palette.text))
    grid.mark(line, as: .row(index))
    if isMarked { grid.put("✓", paint(palette.accent.bold), in: line) }
    grid.put(
      isPlaying ? state.stateGlyph : glyph(of: row), paint(palette.accent), in: line.inset(left: 2))
    let texts = texts(of: row, columns: columns.map(\.0), position: index)
    let main = columns.firstIndex { $0.0.weight > 0 }
    for (number, (column, rect)) in columns.enumerated() {
      var span = Span(
        texts[safe: number] ?? "",
        paint(
          number == main ? first : column.weight > 0 && column.song != .album ? rest : palette.muted
        ))
      if column.isPath { span.text = grid.ending(of: span.text, within: rect.width) }
      if column.weight > 0 {
        (span.matches, span.matchStyle) = (highlighter.matches(in: span.text), paint(palette.match))
      }
      let cell = Rect(x: rect.x, y: line.y, width: rect.width, height: 1)
      let used = grid.put(
        [span], in: cell.inset(right: number == main ? badge.count : 0),
        column.weight > 0 ? .left : .right)
      if number == main { grid.put(badge, paint(palette.accent), in: cell.inset(left: used.width)) }
    }
  }

  private func glyph(of row: Row) -> String {
    guard case .item(let item) = row else { return "" }
    return item.reason != nil
      ? "!" : item.imported >= item.files ? "●" : item.imported > 0 ? "◐" : "○"
  }

  private var columns: [Column] {
    let counts = [Column(title: "Songs", width: 9), Column(title: "Time", width: 12, needs: 50)]
    let source = [
      Column(title: "Source", weight: 3, isPath: true), Column(title: "State", weight: 3),
    ]
    switch list.query.scope {
    case .playlists:
      return [Column(title: "Playlist", weight: 3), Column(title: "Search", weight: 2)] + counts
    case .artists:
      return [Column(title: "Artist", weight: 1), Column(title: "Albums", width: 6)] + counts
    case .genres: return [Column(title: "Genre", weight: 1)] + counts
    case .albums:
      return [
        Column(title: "Album", weight: 4), Column(title: "Artist", weight: 3),
        Column(title: "Year", width: 4),
        Column(title: "Songs", width: 5, needs: 50), Column(title: "Time", width: 7, needs: 60),
      ]
    case .sources:
      return source + [
        Column(title: "Songs", width: 9), Column(title: "Last sync", width: 12, needs: 70),
      ]
    case .folder:
      return [Column(title: "Name", weight: 3), Column(title: "In the library", weight: 2)]
    case .paths, .skipped:
      if list.rows.first?.kind == .source { return source }
      return [
        Column(title: "File", weight: 3),
        Column(
          title: list.query.scope == .skipped ? "Why it was skipped" : "In the library",
          weight: list.query.scope == .skipped ? 4 : 0, width: 14),
        Column(title: "Folder", weight: 3, isPath: true),
      ]
    case .album:
      return songColumns(
        [.track] + state.setup.config.columns.filter { ![.album, .year, .track].contains($0) })
    case .queue:
      return songColumns(
        [.track] + state.setup.config.columns.filter { ![.year, .track].contains($0) })
    default:
      return songColumns(
        state.setup.config.columns
          + ([.plays, .played].contains(list.query.order ?? list.playlist?.order) ? [.plays] : []))
    }
  }

  private func songColumns(_ wanted: [SongColumn]) -> [Column] {
    wanted.uniqued().map { kind in
      var column = Column(title: kind == .track ? "#" : kind.rawValue.capitalized, song: kind)
      (column.weight, column.width, column.needs) =
        switch kind {
        case .track: (0, max(2, String(list.rows.count).count), 24)
        case .title: (5, 0, 0)
        case .artist: (3, 0, 36)
        case .album: (4, 0, 64)
        case .genre: (2, 0, 90)
        case .year: (0, 4, 70)
        case .plays: (0, 5, 50)
        case .time: (0, 7, 28)
        }
      return column
    }
  }

  private func layOut(_ all: [Column], in table: Rect) -> [(Column, Rect)] {
    let shown = all.filter { $0.needs <= table.width }
    var spare = max(0, table.width - shown.reduce(-2) { $0 + $1.width + 2 })
    var (weights, x) = (shown.reduce(0) { $0 + $1.weight }, table.x)
    return shown.map { column in
      let share = column.weight > 0 ? spare * column.weight / weights : 0
      (spare, weights) = (spare - share, weights - column.weight)
      defer { x += column.width + share + 2 }
      return (
        column, Rect(x: x, y: table.y, width: min(column.width + share, table.right - x), height: 1)
      )
    }
  }

  private func texts(of row: Row, columns: [Column], position: Int) -> [String] {
    let isSongTable = columns.contains { $0.song != nil }
    func inSongTable(_ values: [SongColumn: String?]) -> [String] {
      columns.map { $0.song.flatMap { values[$0] ?? nil } ?? "" }
    }
    func totals(_ totals: Totals) -> [String] {
      [Wording.number(totals.songs), totals.songs > 0 ? Wording.span(totals.duration) : ""]
    }
    switch row {
    case .song(let song):
      return inSongTable([
        .track: list.query.scope == .queue && !list.isSearch
          ? String(position + 1) : song.tags[.track],
        .title: song.title, .artist: song.tags.artist, .album: song.tags.album,
        .genre: song.tags.genre, .year: song.tags[.year], .plays: String(song.plays),
        .time: song.audio.duration.map(Wording.clock),
      ])
    case .album(let album):
      let (year, time) = (album.year.map(String.init) ?? "", Wording.clock(album.totals.duration))
      if isSongTable {
        return inSongTable([
          .title: album.title, .artist: album.artist,
          .album: Wording.count(album.totals.songs, "song"), .year: year,
          .time: time,
        ])
      }
      return [album.title, album.artist ?? "", year, Wording.number(album.totals.songs), time]
    case .artist(let artist):
      if isSongTable {
        return inSongTable([
          .title: artist.name, .album: Wording.count(artist.totals.songs, "song"),
        ])
      }
      return [artist.name, artist.albums > 0 ? Wording.number(artist.albums) : ""]
        + totals(artist.totals)
    case .genre(let genre): return [genre.name] + totals(genre.totals)
    case .playlist(let playlist):
      if isSongTable {
        return inSongTable([
          .title: playlist.name,
          .album: playlist.search ?? Wording.count(playlist.totals.songs, "song"),
        ])
      }
      return [playlist.name, playlist.search ?? ""] + totals(playlist.totals)
    case .source(let source):
      let notes = [
        (source.missing, "missing"), (source.skipped, "skipped"),
        (source.files - source.songs + source.missing - source.skipped, "left out"),
      ]
      let isBusy = state.progress.contains { source.path.contains($0.current) }
      let summary =
        [isBusy ? "importing" : source.state]
        + (isBusy ? [] : notes.filter { $0.0 > 0 }.map { "\(Wording.number($0)) \($1)" })
      return [
        state.short(source.path),
        source.problem.map { "offline: " + $0 } ?? summary.joined(separator: ", "),
        Wording.number(source.songs), source.lastSync.map(state.ago) ?? "",
      ]
    case .item(let item):
      let count =
        item.isFolder
        ? "\(Wording.number(item.imported)) of \(Wording.count(item.files, "file"))"
        : item.imported > 0 ? "imported" : ""
      return [
        row.name + (item.isFolder ? "/" : ""), item.reason ?? count, state.short(item.path.parent),
      ]
    case .heading: return []
    }
  }
}
