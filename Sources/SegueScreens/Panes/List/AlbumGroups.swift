import SegueCore

/// Sets the songs of one album that follow each other under a heading, so that they need not each
/// repeat it. Only the rows near those in view are known, so groups are found as they are drawn.
struct AlbumGroups {
  enum Line: Equatable {
    case row(Int)
    /// For the album of the song at this position.
    case heading(Int)
    case blank
  }

  private enum Kind {
    case none
    /// Two songs or more of one album get a heading.
    case runs
    /// Every album is set off with its cover, and an artist's own have rows above their songs.
    case outline
  }

  private let page: ListPage
  private let cache: RowCache
  private let kind: Kind
  /// Songs that Segue has chosen are side by side only by chance, and are never grouped.
  private let picks: [EntryID: Pick]
  /// The lines that a group takes at least, to make room for its cover.
  private let coverHeight: Int

  init(_ page: ListPage, coverHeight: Int = 0, with surroundings: Surroundings) {
    self.page = page
    self.coverHeight = coverHeight
    cache = surroundings.rows
    picks = surroundings.status.picks
    let showsAlbums = surroundings.config.columns.contains(.tag(.album))
    if case .discography = page.scope, page.query.filter.isEmpty {
      kind = .outline
    } else {
      kind = showsAlbums && Self.keepsAlbumsTogether(page) ? .runs : .none
    }
  }

  /// A search shows what it has matched in every row.
  private static func keepsAlbumsTogether(_ page: ListPage) -> Bool {
    guard page.query.filter.isEmpty else { return false }
    let isByAlbum = [.artist, .album, .year, .added].contains(page.query.order)
    return switch page.scope {
    case .queue, .playlist, .genre, .folders, .songFolder:
      isByAlbum || page.query.order == nil
    case .songs:
      isByAlbum
    case .playlists, .artists, .albums, .genres, .composers, .duplicates, .everything, .artist,
      .artistNamed, .discography, .album, .composer, .work, .sources, .folder, .paths, .skipped,
      .history, .stations:
      false
    }
  }

  var isGrouping: Bool { kind != .none }

  /// Whether a row is a song that stands under its album's name.
  func isGrouped(_ position: Int) -> Bool {
    switch kind {
    case .none: false
    case .runs: continuesRun(position) || continuesRun(position + 1)
    case .outline: album(at: position) != nil
    }
  }

  /// Whether a row is an album that stands above its songs.
  func isAlbumOverSongs(_ position: Int) -> Bool {
    kind == .outline && page.rows[safe: position]?.kind == .album
  }

  /// The first line names the album even if its group began further up.
  func lines(of positions: Range<Int>) -> [Line] {
    var lines: [Line] = []
    var endOfCover = 0
    for position in positions {
      let isFirst = position == positions.lowerBound
      let hasNameAbove = !isFirst && (continuesRun(position) || isAlbumOverSongs(position - 1))
      let getsHeading = !hasNameAbove && isGrouped(position)
      let startsGroup = getsHeading || page.rows[position].kind != .song
      if kind == .outline, startsGroup, !isFirst, page.rows[position - 1].kind != .heading {
        lines += repeatElement(.blank, count: max(0, endOfCover - lines.count) + 1)
      }
      if getsHeading || isAlbumOverSongs(position) { endOfCover = lines.count + coverHeight }
      if getsHeading { lines.append(.heading(position)) }
      lines.append(.row(position))
    }
    guard positions.upperBound == page.rows.count else { return lines }
    return lines + repeatElement(.blank, count: max(0, endOfCover - lines.count))
  }

  private func continuesRun(_ position: Int) -> Bool {
    guard let own = album(at: position), let before = album(at: position - 1) else { return false }
    return own == before
  }

  /// Songs outside the library have no album's id, and are told by its name.
  private func album(at position: Int) -> (id: AlbumID?, name: String)? {
    guard page.rows.indices.contains(position) else { return nil }
    guard page.pick(at: position, among: picks) == nil else { return nil }
    guard case .song(let song) = cache[page.rows.content(at: position)] else { return nil }
    return song.tags.album.map { (id: song.albumID, name: $0) }
  }
}
