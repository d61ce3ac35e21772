import SegueCore

/// What the rows of a page say in each column, and how they look.
struct TableRows {
  /// One row, before the selection bar is laid over it.
  struct Shown {
    /// One for each of `columns`.
    var texts: [String] = []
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

  let columns: [TableColumn]
  /// The index of the first column of words.
  let nameColumn: Int?
  let groups: AlbumGroups
  private let page: ListPage
  private let surroundings: Surroundings
  private let palette: Palette

  init(_ page: ListPage, coverHeight: Int, with surroundings: Surroundings) {
    self.page = page
    self.surroundings = surroundings
    palette = surroundings.palette
    columns = TableColumn.columns(
      of: page, configured: surroundings.config.columns,
      showsReasons: !surroundings.status.picks.isEmpty)
    nameColumn = columns.firstIndex(where: \.holdsWords)
    groups = AlbumGroups(page, coverHeight: coverHeight, with: surroundings)
  }

  func row(at position: Int) -> Row? {
    page.row(at: position, from: surroundings.rows)
  }

  /// Nil for a row that has not been fetched, and for one that runs across the columns.
  func shown(at position: Int) -> Shown? {
    guard let row = row(at: position), !groups.isAlbumOverSongs(position) else { return nil }
    var shown = Shown(name: palette.text, words: palette.muted)
    switch row {
    case .heading: return nil
    case .song(let song): return self.shown(song, at: position)
    case .album(let album):
      shown = self.shown(isAvailable: album.isAvailable)
      shown.remark = album.edition.map { " · " + $0 } ?? ""
    case .source(let source): if source.isOffline { shown.words = palette.warning }
    case .item(let item): shown.glyph = Self.glyph(of: item)
    case .folder(let folder):
      let isAmongSongs = page.rows.last?.kind == .song
      if isAmongSongs { shown.remark = " " + Wording.count(folder.totals.songs, "song") }
      // Sources are often all called Music.
      let isSource = page.rows[position].kind == .source
      if isSource { shown.remark = " in " + surroundings.abbreviated(folder.path.parent) }
    case .artist, .genre, .composer, .work, .playlist: break
    }
    let facts = RowFacts(row, with: surroundings)
    shown.texts = columns.map { facts[$0.content] }
    return shown
  }

  /// Notes how wide some rows are, unless they were the last to be measured.
  func measure(_ positions: Range<Int>, into widths: inout ContentWidths) {
    let ids = positions.map(page.rows.content)
    guard ids != widths.measuredRows else { return }
    if positions.allSatisfy({ row(at: $0) != nil }) { widths.measuredRows = ids }
    let typesetter = Typesetter(isUnicode: true)
    let rows = positions.compactMap(shown)
    for (index, column) in columns.enumerated() {
      let texts = rows.map { row in
        row.texts[index] + (index == nameColumn ? row.remark + row.badges + row.stars : "")
      }
      widths.note(texts.map(typesetter.width).max() ?? 0, in: column.content)
    }
  }

  private func shown(isAvailable: Bool) -> Shown {
    let style = isAvailable ? palette.text : palette.muted
    return Shown(name: style, words: style)
  }

  private func shown(_ song: Song, at position: Int) -> Shown {
    var shown = shown(isAvailable: song.isAvailable)
    if isPlaying(song, at: position) {
      shown.name = palette.accent.bold
      shown.glyph = surroundings.status.state.glyph
    }
    if pick(at: position)?.isByAutoplay == true, shown.glyph.isEmpty { shown.glyph = "~" }
    shown.stars = song.tags.rating.map { " " + $0.glyphs } ?? ""
    if song.isFavourite { shown.badges += " ♥" }
    if song.hasOfflineCopy { shown.badges += " ↓" }
    if !song.isAvailable { shown.badges += " ×" }

    shown.texts = columns.map { text(of: song, at: position, for: $0.content) ?? "" }
    if groups.isGrouped(position) || isOfOneAlbum { leaveOutAlbum(of: song, from: &shown) }
    return shown
  }

  /// A heading or a banner says it.
  private func leaveOutAlbum(of song: Song, from shown: inout Shown) {
    var fields: [Field] = [.album, .year]
    let isByAlbumArtist = song.albumArtist == nil || song.albumArtist == song.tags.artist
    if isByAlbumArtist { fields.append(.artist) }
    for (index, column) in columns.enumerated() where index != nameColumn {
      guard case .song(.tag(let field)) = column.content, fields.contains(field) else { continue }
      shown.texts[index] = ""
    }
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

  private func text(of song: Song, at position: Int, for content: TableColumn.Content) -> String? {
    switch content {
    case .song(.tag(.track)) where page.scope == .queue:
      String((page.listing.positions?[position] ?? position) + 1)
    case .song(.tag(.title)): (isUnderWorks ? song.tags.movementTitle : nil) ?? song.title
    case .song(.tag(let field)): song.tags.line(of: field)
    case .song(.plays): String(song.plays)
    case .song(.time): song.audio.duration.map(Wording.clock)
    case .fact(.folder): song.location.path.map { surroundings.abbreviated($0.parent) }
    case .fact(.address): song.location.description
    case .fact(.note): song.audio.codec
    case .fact(.reason): pick(at: position)?.reason
    case .fact(.whenHeard): page.listing.listen(at: position).map { surroundings.ago($0.date) }
    case .fact(.lengthHeard):
      page.listing.listen(at: position).map { Self.extent(of: $0, to: song) }
    case .fact: nil
    }
  }

  private func pick(at position: Int) -> Pick? {
    page.pick(at: position, among: surroundings.status.picks)
  }

  private static func extent(of listen: Listen, to song: Song) -> String {
    let heard = Wording.clock(max(1, listen.seconds))
    guard let length = song.audio.duration, listen.seconds < length - 1 else { return heard }
    return "\(heard) of \(Wording.clock(length))"
  }

  private var isOfOneAlbum: Bool {
    guard case .album(let id) = page.scope else { return false }
    return id != .unknown && page.query.filter.isEmpty
  }

  /// Whether a heading or the page's title names each song's work.
  private var isUnderWorks: Bool {
    if case .work = page.scope { return true }
    return isOfOneAlbum && page.query.order == nil
  }
}
