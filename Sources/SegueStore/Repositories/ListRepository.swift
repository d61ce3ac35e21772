import SegueCore

/// The library's lists as ids in order, and single rows to show.
package struct ListRepository {
  let database: Database

  private static let tracks: String = "coalesce(s.disc, 1), s.track NULLS LAST, s.path"
  private static let songTable: String = "songs s LEFT JOIN albums a ON a.id = s.album_id"

  private static func ordering(ofSongs order: SortOrder?) -> String {
    let album = "a.name_order NULLS LAST, a.id, \(tracks)"
    switch order {
    case nil: return "a.year NULLS LAST, \(album)"
    case .title: return "s.title_order, s.duration, s.id"
    case .artist: return "s.artist_order NULLS LAST, a.year, \(album)"
    case .album: return album
    case .year: return "s.year NULLS LAST, \(album)"
    case .added: return "s.added DESC, \(album)"
    case .length: return "s.duration DESC"
    case .plays: return "s.plays DESC, s.played DESC, s.title_order"
    case .played: return "s.played DESC, s.title_order"
    }
  }

  /// How to sort albums or artists by something that their songs, in `songs`, add up to.
  private static func ordering(_ order: SortOrder?, by songs: String) -> String? {
    let sums: [SortOrder?: String] = [
      .added: "max(added)", .length: "sum(duration)", .plays: "sum(plays)", .played: "max(played)",
    ]
    return sums[order].map { "(SELECT \($0) FROM \(songs)) DESC, name_order" }
  }

  private static let albumSongs: String = "songs s WHERE album_id = a.id"
  private static let artistSongs: String =
    "credits JOIN songs s ON s.id = song_id WHERE artist_id = r.id"

  private func songs(
    where condition: String, _ values: [any Bindable], order: SortOrder?, limit: Int = -1
  ) throws -> (
    ids: [Int], totals: Totals
  ) {
    var (ids, duration) = ([Int](), 0.0)
    let sql =
      "SELECT s.id, s.duration FROM \(Self.songTable) WHERE \(condition) ORDER BY \(Self.ordering(ofSongs: order)) LIMIT \(limit)"
    try database.each(sql, values) { row in
      ids.append(row.int())
      duration += row.double() ?? 0
    }
    return (ids, Totals(songs: ids.count, duration: duration))
  }

  private func listing(_ found: (ids: [Int], totals: Totals)) -> Listing {
    var listing = Listing(.rows(found.ids.map { RowID(.song, $0) }))
    listing.totals = found.totals
    return listing
  }

  private func albumPage(_ id: Int, order: SortOrder?) throws -> Listing {
    let found = try songs(where: "s.album_id = ?", [id], order: order)
    let discs = Dictionary(grouping: try found.ids.compactMap(database.songs.song)) {
      $0.tags.disc ?? 1
    }
    guard discs.count > 1, order == nil else { return listing(found) }
    var page = listing(([], found.totals))
    for (disc, songs) in discs.sorted(by: { $0.key < $1.key }) {
      page.add(songs.map { RowID(.song, $0.id) }, heading: "Disc \(disc)")
    }
    return page
  }

  private func artistPage(_ id: Int, order: SortOrder?) throws -> Listing {
    let credited = "s.id IN (SELECT song_id FROM credits WHERE artist_id = ?1)"
    let isOwn = "a.artist_identity = (SELECT identity FROM artists WHERE id = ?1)"
    var page = listing(([], try songs(where: credited, [id], order: .length).totals))
    let albums = try database.ints(
      "SELECT a.id FROM albums a WHERE \(isOwn) ORDER BY year NULLS LAST, name_order", id)
    page.add(albums.map { RowID(.album, $0) }, heading: "Albums")
    for (heading, condition) in [("Songs", "a.id IS NULL"), ("Appears on", "NOT \(isOwn)")] {
      page.add(
        try songs(where: "\(credited) AND \(condition)", [id], order: order).ids.map {
          RowID(.song, $0)
        },
        heading: heading)
    }
    return page
  }

  private func playlistPage(_ contents: PlaylistContents, order: SortOrder?) throws -> Listing {
    if let search = contents.playlist.search {
      let (condition, values) = SongSearch.condition(for: try SearchQuery(search))
      return listing(
        try songs(where: condition, values, order: order ?? contents.playlist.order ?? .artist))
    }
    var entries: [Entry] = []
    var totals = Totals(songs: contents.entries.count)
    let sql = """
      SELECT entry_id, s.id, s.duration FROM playlist_entries CROSS JOIN \(Self.songTable) WHERE playlist_id = ? AND s.id = song_id
      ORDER BY \(order.map(Self.ordering(ofSongs:)) ?? "position")
      """
    try database.each(sql, [contents.playlist.id]) { row in
      entries.append(Entry(id: row.int(), song: row.int()))
      totals.duration += row.double() ?? 0
    }
    var page = Listing(.entries(EntryList(entries)))
    page.totals = totals
    return page
  }

  private func genres(order: SortOrder?) throws -> Listing {
    var totals: [Int: Totals] = [:]
    try database.each("SELECT genre_id, duration FROM songs WHERE +place = 1", []) { row in
      let id = row.int()
      totals[id, default: Totals()].songs += 1
      totals[id]?.duration += row.double() ?? 0
    }
    var genres = try database.all("SELECT id, name FROM genres") {
      Grouping(id: $0.int(), name: $0.text())
    }.filter {
      totals[$0.id] != nil
    }
    for index in genres.indices { genres[index].totals = totals[genres[index].id] ?? Totals() }
    genres.sort {
      FoldedText($0.name).sortKey.lexicographicallyPrecedes(FoldedText($1.name).sortKey)
    }
    if order == .length { genres.sort { $0.totals.duration > $1.totals.duration } }
    return Listing(genres.map { (RowID(.genre, $0.id), .genre($0)) })
  }
}

extension ListRepository {
  /// The whole of a list that is not a search. With `firstRows`, a list that is slow to load whole may stop there.
  package func listing(of scope: ListQuery.Scope, order: SortOrder? = nil, firstRows: Int? = nil)
    throws -> Listing
  {
    switch scope {
    case .songs, .everything:
      let limit = order ?? .title == .title ? firstRows : nil
      var page = listing(
        try songs(
          where: order ?? .title == .title ? "s.place = 1" : "+s.place = 1", [],
          order: order ?? .title,
          limit: limit ?? -1))
      if page.rows.count == limit { (page.isComplete, page.totals) = (false, nil) }
      return page
    case .albums:
      let plain: [SortOrder?: String] = [
        .artist: "artist_order NULLS LAST, year, name_order",
        .year: "year NULLS LAST, artist_order, name_order",
      ]
      let ordering =
        plain[order] ?? Self.ordering(order, by: Self.albumSongs)
        ?? "name_order, artist_order, year"
      return Listing(
        .rows(
          try database.ints("SELECT id FROM albums a ORDER BY \(ordering)").map {
            RowID(.album, $0)
          }))
    case .artists:
      let ordering = Self.ordering(order, by: Self.artistSongs) ?? "name_order, name"
      return Listing(
        .rows(
          try database.ints("SELECT id FROM artists r ORDER BY \(ordering)").map {
            RowID(.artist, $0)
          }))
    case .playlists: return try listing(of: try database.playlists.all())
    case .genres: return try genres(order: order)
    case .album(let id): return try albumPage(id, order: order)
    case .artist(let id): return try artistPage(id, order: order)
    case .artistNamed(let name):
      let id = try database.ints(
        "SELECT id FROM artists WHERE identity = ?", AlbumGrouping.identity(name)
      ).first
      return try id.map { try artistPage($0, order: order) } ?? Listing()
    case .genre(let id):
      return listing(
        try songs(where: "s.genre_id = ? AND +s.place = 1", [id], order: order ?? .artist))
    case .playlist(let id):
      return try database.playlists.contents(id).map { try playlistPage($0, order: order) }
        ?? Listing()
    case .sources:
      return Listing(try database.sources.counted().map { (RowID(.source, $0.id), .source($0)) })
    case .folder(let path): return try database.files.listing(of: path)
    case .skipped: return Listing(.rows(try database.files.skipped().map { RowID(.file, $0) }))
    case .paths, .queue: return Listing()
    }
  }

  /// Without `counting`, smart playlists are not searched for their totals.
  package func listing(of playlists: [Playlist], counting: Bool = true) throws -> Listing {
    Listing(
      try playlists.map { bare in
        var playlist = bare
        if counting, let search = playlist.search {
          let (condition, values) = SongSearch.condition(for: try SearchQuery(search))
          try database.each(
            "SELECT count(*), sum(duration) FROM songs s WHERE \(condition)", values
          ) {
            playlist.totals = $0.totals()
          }
        } else {
          let sql =
            "SELECT count(*), sum(duration) FROM playlist_entries JOIN songs s ON s.id = song_id WHERE playlist_id = ?"
          try database.each(sql, [playlist.id]) { playlist.totals = $0.totals() }
        }
        return (RowID(.playlist, playlist.id), .playlist(playlist))
      })
  }

  /// One row of the kinds that are quick to fetch.
  package func row(_ id: RowID) throws -> Row? {
    switch id.kind {
    case .song: return try database.songs.song(id.id).map(Row.song)
    case .file: return try database.files.item(id.id).map(Row.item)
    case .album:
      let sql = """
        SELECT name, artist, a.year, count(*), sum(duration), max(\(SongRepository.isAvailable))
        FROM albums a JOIN songs s ON album_id = a.id WHERE a.id = ? GROUP BY a.id
        """
      return try database.all(sql, id.id) { row in
        var album = Album(id: id.id, title: row.text())
        (album.artist, album.year, album.totals, album.isAvailable) = (
          row.optionalText(), row.optionalInt(), row.totals(), row.bool()
        )
        return Row.album(album)
      }.first
    case .artist:
      let sql = """
        SELECT name, (SELECT count(*) FROM albums WHERE artist_identity = r.identity), count(*), sum(duration)
        FROM artists r JOIN credits ON artist_id = r.id JOIN songs s ON s.id = song_id WHERE r.id = ? GROUP BY r.id
        """
      return try database.all(sql, id.id) { row in
        var artist = Grouping(id: id.id, name: row.text())
        (artist.albums, artist.totals) = (row.int(), row.totals())
        return Row.artist(artist)
      }.first
    default: return nil
    }
  }

  /// The songs that a row stands for, in playing order.
  package func songs(of row: RowID) throws -> [Int] {
    let scopes: [RowID.Kind: (Int) -> ListQuery.Scope]
    switch row.kind {
    case .song: return [row.id]
    case .source, .folder, .file:
      return try database.files.path(of: row).map { try database.songs.ids(below: $0) } ?? []
    default:
      scopes = [
        .album: ListQuery.Scope.album, .artist: ListQuery.Scope.artist,
        .genre: ListQuery.Scope.genre,
        .playlist: ListQuery.Scope.playlist,
      ]
    }
    guard let scope = scopes[row.kind]?(row.id) else { return [] }
    let rows = try listing(of: scope).rows
    return try rows.indices.flatMap { try songs(of: rows.content(at: $0)) }
  }
}
