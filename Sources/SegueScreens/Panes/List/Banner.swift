import SegueCore

/// The cover and particulars of an album, or of anything else that has a row.
struct Banner {
  private let title: String
  private var credit: String?
  private var facts: [String] = []
  private var coverSong: SongID?
  private var isEmpty: Bool = false

  /// For what a page lies inside. Nil until that is known.
  init?(of page: ListPage, with surroundings: Surroundings) {
    let cache = surroundings.rows
    let fresh = Self.albumRow(of: page).flatMap { cache[$0] } ?? page.playlist.map(Row.playlist)
    guard let row = fresh ?? page.opener?.row else { return nil }
    let first = page.firstPosition.flatMap { page.row(at: $0, from: cache) }
    self.init(row, totals: page.listing.totals ?? page.opener?.row?.totals, with: surroundings)
    coverSong = row.coverSong ?? first?.coverSong
    isEmpty = (page.listing.totals ?? row.totals)?.songs == 0
    if case .album(let album) = row, case .song(let song) = first { describe(album, by: song) }
  }

  init(_ row: Row, totals: Totals? = nil, with surroundings: Surroundings) {
    title = row.name
    coverSong = row.coverSong
    switch row {
    case .song(let song): describe(song)
    case .album(let album): credit = album.artist
    case .composer(let composer): credit = Self.count(composer.works, "work")
    case .artist(let artist): credit = Self.count(artist.albums, "album")
    case .work(let work): credit = Self.count(work.recordings, "recording")
    case .playlist(let playlist): credit = playlist.search ?? playlist.file?.name.description
    case .folder(let folder): credit = surroundings.abbreviated(folder.path.parent)
    case .genre, .source, .item, .heading: break
    }
    if let totals = totals ?? row.totals, totals.songs > 0 { facts.append(totals.summary) }
  }

  /// The rows that a page's banner is drawn from.
  static func rowIDs(of page: ListPage) -> [RowID] {
    [albumRow(of: page), page.firstPosition.map(page.rows.content)].compactMap(\.self)
  }

  /// Inlining it crashes Swift 6.3's optimiser in the fuzzer's build.
  @inline(never)
  private static func albumRow(of page: ListPage) -> RowID? {
    if case .album(let id) = page.scope { RowID.album(id) } else { nil }
  }

  private static func count(_ value: Int, _ noun: String) -> String? {
    value > 0 ? Wording.count(value, noun) : nil
  }

  private mutating func describe(_ album: Album, by song: Song) {
    let said = album.edition ?? ""
    let unsaid = [album.year.map(String.init), song.tags.genre, song.audio.codec].filter { fact in
      !said.contains(fact ?? "")
    }
    facts = [dotted(unsaid), said].compactMap(\.nonEmpty) + facts
  }

  private mutating func describe(_ song: Song) {
    let tags = song.tags
    let plays = song.plays > 0 ? "played " + Wording.count(song.plays, "time") : nil
    credit = tags.artist
    facts = [
      dotted([tags.album, tags.year.map(String.init)]),
      dotted([tags.genre, tags.composer == tags.artist ? nil : tags.composer]),
      song.audio.summary,
      dotted([tags.rating?.glyphs, plays]),
    ].compactMap(\.nonEmpty)
  }

  /// The words stand beside the cover in a low rectangle, and below it in a tall one. A large
  /// cover that is lacking takes no room.
  func draw(in rect: Rect, on grid: inout CellGrid, with surroundings: Surroundings) {
    let isTall = rect.height * 2 > rect.width
    let isLacking = coverSong.map(surroundings.covers.mayHaveOne) != true
    let isLeftOut = isEmpty || (isTall && isLacking)
    var text = rect
    if surroundings.covers.areShown, !isLeftOut {
      let room = isTall ? rect.inset(bottom: facts.count + 4) : rect
      let cover = surroundings.cell.picture(in: room)
      CoverPane(song: coverSong).draw(in: cover, on: &grid, with: surroundings)
      if isTall {
        text = rect.inset(top: cover.height + 1)
      } else {
        text = rect.inset(left: cover.width + CoverPane.gap)
      }
    }
    if !isTall { text = text.inset(top: 1) }
    drawWords(in: text, on: &grid, surroundings.palette)
  }

  private func drawWords(in rect: Rect, on grid: inout CellGrid, _ palette: Palette) {
    let titleLines = grid.typesetter.wrap(title, to: max(1, rect.width)).prefix(2)
    var lines: [StyledText] = titleLines.map { StyledText($0, palette.text.bold) }
    if let credit { lines.append(StyledText(credit, palette.accent)) }
    let hasRoomForGap = lines.count + facts.count < rect.height
    if hasRoomForGap { lines.append(StyledText("", palette.text)) }
    lines += facts.map { StyledText($0, palette.muted) }
    for (offset, line) in lines.enumerated() {
      grid.put([line], in: rect.row(offset))
    }
  }
}
