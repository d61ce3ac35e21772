import SegueCore

/// The library's lists, as the ids of their rows in order.
package struct ListRepository {
  let database: Database

  /// The whole of a list that is not a search. With `firstRows`, a list that is slow to load whole
  /// may stop there.
  package func listing(of scope: ListQuery.Scope, order: SortOrder? = nil, firstRows: Int? = nil)
    throws -> Listing
  {
    switch scope {
    case .songs, .everything: try allSongs(order: order ?? .title, firstRows: firstRows)
    case .albums: try allAlbums(order: order)
    case .artists: try allArtists(order: order)
    case .genres: try allGenres(order: order)
    case .composers: try allComposers()
    case .folders: try database.songFolders.top()
    case .songFolder(let path): try database.songFolders.listing(of: path)
    case .duplicates: try duplicates()
    case .stations: try database.stations.listing()
    case .history: try database.listens.listing(firstRows: firstRows)
    case .album(.unknown): try page(of: Self.isOnNoAlbum, order: order ?? .artist)
    case .artist(.unknown), .discography(.unknown): try page(of: Self.hasNoArtist, order: order)
    case .composer(let id): try composerPage(id)
    case .work(let id): try workPage(id)
    case .playlists: try listing(of: database.playlists.all(), countingSmartOnes: true)
    case .album(let id): try albumPage(id, order: order)
    case .artist(let id): try artistPage(id, order: order)
    case .discography(let id): try artistPage(id, order: order, listingSongs: true)
    case .artistNamed(let name): try artistPage(named: name, order: order)
    case .genre(let id): try genrePage(id, order: order, firstRows: firstRows)
    case .playlist(let id): try playlistPage(id, order: order, firstRows: firstRows)
    case .sources: Listing(try database.sources.counted().map { (.source($0.id), .source($0)) })
    case .folder(let path): try database.fileLists.listing(of: path)
    case .skipped: Listing(.rows(try database.fileLists.skipped().map(RowID.file)))
    // One has rows only when it is searched, and the other is the player's.
    case .paths, .queue: Listing()
    }
  }

  /// Playlists with their totals. Counting a smart one takes a search.
  package func listing(of playlists: [Playlist], countingSmartOnes: Bool) throws -> Listing {
    let rows = try playlists.map { bare in
      var playlist = bare
      if !playlist.isSmart || countingSmartOnes { playlist.totals = try totals(of: playlist) }
      return (id: RowID.playlist(playlist.id), row: Row.playlist(playlist))
    }
    return Listing(rows)
  }

  /// The songs that a row stands for, in playing order.
  package func songs(of row: RowID) throws -> [SongID] {
    switch row.subject {
    case .song(let id): return [id]
    case .album(let id): return try songs(in: .album(id))
    case .artist(let id): return try songs(in: .artist(id))
    case .genre(let id): return try songs(in: .genre(id))
    case .composer(let id): return try songs(in: .composer(id))
    case .work(let id): return try songs(in: .work(id))
    case .playlist(let id): return try songs(in: .playlist(id))
    case .entry, .heading: return []
    case .source, .folder, .file:
      guard let path = try database.fileLists.path(of: row) else { return [] }
      return try database.songs.idsInPlayingOrder(below: path)
    }
  }

  private func songs(in scope: ListQuery.Scope) throws -> [SongID] {
    let rows = try listing(of: scope).rows
    return try rows.indices.flatMap { try songs(of: rows.content(at: $0)) }
  }

  func songs(_ filter: SongFilter, order: SortOrder?, limit: Int? = nil) throws -> (
    rows: [RowID], totals: Totals
  ) {
    try songs(filter, orderedBy: Ordering.ofSongs(order), limit: limit)
  }

  func songs(_ filter: SongFilter, orderedBy ordering: String, limit: Int? = nil) throws
    -> (rows: [RowID], totals: Totals)
  {
    let sql = """
      SELECT s.id, s.duration FROM \(SongSQL.withAlbums)
      WHERE \(filter.sql) ORDER BY \(ordering) LIMIT \(limit ?? -1)
      """
    return try songs(selectedBy: sql, with: filter.values)
  }

  /// The query must select each song's `id` and `duration`.
  func songs(selectedBy sql: String, with values: [any Bindable]) throws
    -> (rows: [RowID], totals: Totals)
  {
    var rows: [RowID] = []
    var totals = Totals()
    try database.forEachRow(sql, with: values) { row in
      rows.append(.song(row["id"]))
      totals.add(duration: row["duration"])
    }
    return (rows, totals)
  }

  func totals(of filter: SongFilter, in table: String = "songs s") throws -> Totals {
    let sql = "SELECT \(Totals.columns) FROM \(table) WHERE \(filter.sql)"
    return try database.rows(sql, with: filter.values, read: Totals.init)[0]
  }

  func page(of filter: SongFilter, order: SortOrder?, limit: Int? = nil) throws -> Listing {
    let found = try songs(filter, order: order, limit: limit)
    return Listing(.rows(found.rows), totals: found.totals)
  }
}

// MARK: - The sections of the library

extension ListRepository {
  private func allSongs(order: SortOrder, firstRows: Int?) throws -> Listing {
    // Only this order has an index, and so first rows that are cheaper than all.
    guard order == .title else {
      return try page(of: SongFilter(SongSQL.isInLibraryUnindexed), order: order)
    }
    var page = try page(of: SongFilter(SongSQL.isInLibrary), order: order, limit: firstRows)
    if page.rows.count == firstRows { page.markAsFirstRows() }
    return page
  }

  private func allAlbums(order: SortOrder?) throws -> Listing {
    let sql = "SELECT id FROM albums a ORDER BY \(Ordering.ofAlbums(order))"
    let albums: [RowID] = try database.rows(sql) { .album($0["id"]) }
    return Listing(.rows(try albums + row(.album(.unknown), ifAnySong: Self.isOnNoAlbum)))
  }

  private func allArtists(order: SortOrder?) throws -> Listing {
    let sql = "SELECT id FROM artists r ORDER BY \(Ordering.ofArtists(order))"
    let artists: [RowID] = try database.rows(sql) { .artist($0["id"]) }
    return Listing(.rows(try artists + row(.artist(.unknown), ifAnySong: Self.hasNoArtist)))
  }

  private func row(_ row: RowID, ifAnySong filter: SongFilter) throws -> [RowID] {
    try database.exists("SELECT 1 FROM songs s WHERE \(filter.sql)") ? [row] : []
  }

  private func allGenres(order: SortOrder?) throws -> Listing {
    // Adding up here is quicker than having SQLite sort all songs by genre.
    var totals: [GenreID: Totals] = [:]
    let sql = """
      SELECT genre_id, duration FROM songs s WHERE \(SongSQL.isInLibraryUnindexed)
      UNION ALL
      SELECT g.genre_id, duration FROM further_genres g CROSS JOIN songs ON id = song_id
      """
    try database.forEachRow(sql) { row in
      totals[row["genre_id"], default: Totals()].add(duration: row["duration"])
    }
    var genres: [Genre] = []
    try database.forEachRow("SELECT id, name FROM genres") { row in
      var genre = Genre(id: row["id"], name: row["name"])
      guard let own = totals[genre.id] else { return }
      genre.totals = own
      genres.append(genre)
    }
    genres = genres.sorted(byName: \.name)
    if order == .length { genres.sort { $0.totals.duration > $1.totals.duration } }
    return Listing(genres.map { (.genre($0.id), .genre($0)) })
  }

  private func totals(of playlist: Playlist) throws -> Totals {
    if let search = playlist.search {
      return try totals(of: SongFilter(matching: try SearchQuery(search)))
    }
    let entries = "playlist_entries JOIN songs s ON s.id = song_id"
    return try totals(of: SongFilter("playlist_id = ?", playlist.id), in: entries)
  }
}
