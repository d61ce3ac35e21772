import SegueCore

/// The pages that rows open.
extension ListRepository {
  /// In its own order, an album has a heading for each of several discs, and for each work.
  func albumPage(_ id: AlbumID, order: SortOrder?) throws -> Listing {
    let plain = try page(of: SongFilter("s.album_id = ?", id), order: order)
    guard order == nil else { return plain }
    let songs = try plain.rows.compactMap(\.songID).compactMap(database.songs.song)
    var page = Listing(totals: plain.totals)
    for section in AlbumSection.all(of: songs) {
      page.add(section.songs.map(RowID.song), heading: section.heading)
    }
    return page
  }

  func artistPage(named name: String, order: SortOrder?) throws -> Listing {
    let id: ArtistID? = try database.value(
      "SELECT id FROM artists WHERE identity = ?", Names.identity(name))
    return try id.map { try artistPage($0, order: order) } ?? Listing()
  }

  func artistPage(_ id: ArtistID, order: SortOrder?, listingSongs: Bool = false) throws
    -> Listing
  {
    let isCredited = "s.id IN (SELECT song_id FROM credits WHERE artist_id = ?1)"
    let isOwnAlbum = """
      (a.artist_identity = (SELECT identity FROM artists WHERE id = ?1) OR a.id IN (
        SELECT album_id FROM credits CROSS JOIN songs ON id = song_id
        WHERE artist_id = ?1 AND shares_album AND album_id NOT NULL))
      """
    let all = try songs(SongFilter(isCredited, id), order: .length)
    let albums: [AlbumID] = try database.column(
      "SELECT a.id FROM albums a WHERE \(isOwnAlbum) ORDER BY year NULLS LAST, name_order", id)
    let onNoAlbum = try songs(SongFilter("\(isCredited) AND a.id IS NULL", id), order: order)
    let asGuest = try songs(SongFilter("\(isCredited) AND NOT \(isOwnAlbum)", id), order: order)

    var page = Listing(totals: all.totals)
    if listingSongs {
      for album in albums {
        let tracks = try songs(SongFilter("s.album_id = ?", album), order: order)
        page.add([.album(album)] + tracks.rows)
      }
    } else {
      page.add(albums.map(RowID.album), heading: "Albums")
    }
    page.add(onNoAlbum.rows, heading: "Songs")
    page.add(asGuest.rows, heading: "Appears on")
    return page
  }

  func genrePage(_ id: GenreID, order: SortOrder?, firstRows: Int?) throws -> Listing {
    guard order == nil, let firstRows, let lastArtist = try artist(ofSong: firstRows, in: id) else {
      return try page(of: Self.isIn(id), order: order ?? .artist)
    }
    let isAmongFirst = """
      (s.genre_id = ?1 AND s.artist_order <= ?2 OR \(Self.hasFurtherGenre) AND +s.artist_order <= ?2)
        AND \(SongSQL.isInLibraryUnindexed)
      """
    var page = try page(of: SongFilter(isAmongFirst, id, lastArtist), order: .artist)
    page.markAsFirstRows()
    return page
  }

  /// The sort key of the artist of a genre's song at a position, if it has so many songs.
  private func artist(ofSong position: Int, in genre: GenreID) throws -> [UInt8]? {
    let sql = """
      SELECT artist_order FROM songs WHERE genre_id = ? AND artist_order NOT NULL
      ORDER BY artist_order LIMIT 1 OFFSET ?
      """
    return try database.value(sql, genre, position)
  }

  func hasSongs(_ genre: GenreID) throws -> Bool {
    try database.exists("SELECT 1 FROM songs s WHERE \(Self.isIn(genre).sql)", genre)
  }

  private static let hasFurtherGenre: String =
    "s.id IN (SELECT song_id FROM further_genres WHERE genre_id = ?1)"

  private static func isIn(_ genre: GenreID) -> SongFilter {
    SongFilter("(s.genre_id = ?1 OR \(hasFurtherGenre)) AND \(SongSQL.isInLibraryUnindexed)", genre)
  }

  func playlistPage(_ id: PlaylistID, order: SortOrder?, firstRows: Int?) throws -> Listing {
    guard let playlist = try database.playlists.playlist(id) else { return Listing() }
    var page: Listing
    if let search = playlist.search {
      page = try songs(
        foundBy: SearchQuery(search), order: order ?? playlist.order, limit: firstRows)
    } else {
      page = try entries(of: id, order: order, limit: firstRows)
    }
    page.playlist = playlist
    if page.rows.count == firstRows, !page.isDrawnAtRandom { page.markAsFirstRows() }
    // Stations never end, so they come last.
    if playlist.isFavourites, page.isComplete {
      page.add(Array(try database.stations.listing(onlyFavourites: true).rows))
    }
    return page
  }

  /// Songs that are drawn at random all come at once, since a second load would give others.
  private func songs(foundBy query: SearchQuery, order: SortOrder?, limit: Int?) throws -> Listing {
    let isRandom = query.sorting == .random
    let ordering = order.map(Ordering.ofSongs) ?? Ordering.ofSongs(foundBy: query)
    let found = try songs(
      SongFilter(matching: query), orderedBy: ordering, limit: isRandom ? nil : limit)
    var page = Listing(.rows(found.rows), totals: found.totals)
    page.isDrawnAtRandom = isRandom
    return page
  }

  private func entries(of id: PlaylistID, order: SortOrder?, limit: Int?) throws -> Listing {
    let sql = """
      SELECT entry_id, song_id, s.duration FROM playlist_entries CROSS JOIN \(SongSQL.withAlbums)
      WHERE playlist_id = ? AND s.id = song_id
      ORDER BY \(order.map(Ordering.ofSongs) ?? "position") LIMIT ?
      """
    var entries: [Entry] = []
    var totals = Totals()
    try database.forEachRow(sql, id, RowLimit(limit)) { row in
      entries.append(Entry(id: row["entry_id"], song: row["song_id"]))
      totals.add(duration: row["duration"])
    }
    return Listing(.entries(EntryList(entries)), totals: totals)
  }
}
