import SegueCore

extension ListRepository {
  /// What a row shows. Nil for one that has gone, and for the kinds that come with their listing.
  package func row(_ id: RowID) throws -> Row? {
    switch id.subject {
    case .song(let id): try database.songs.song(id).map(Row.song)
    case .album(let id): try album(id).map(Row.album)
    case .artist(let id): try artist(id).map(Row.artist)
    case .file(let id): try database.fileLists.item(id).map(Row.item)
    case .genre, .playlist, .source, .folder, .entry, .heading: nil
    }
  }

  private func album(_ id: AlbumID) throws -> Album? {
    let sql = """
      SELECT name, artist, a.year, \(Totals.columns), max(\(SongSQL.isAvailable)) AS available
      FROM albums a JOIN songs s ON album_id = a.id
      WHERE a.id = ? GROUP BY a.id
      """
    let albums = try database.rows(sql, id) { row in
      var album = Album(id: id, title: row["name"])
      album.artist = row["artist"]
      album.year = row["year"]
      album.totals = Totals(row)
      album.isAvailable = row["available"]
      return album
    }
    return albums.first
  }

  private func artist(_ id: ArtistID) throws -> Artist? {
    let sql = """
      SELECT name, \(Totals.columns),
        (SELECT count(*) FROM albums WHERE artist_identity = r.identity) AS albums
      FROM artists r JOIN credits ON artist_id = r.id JOIN songs s ON s.id = song_id
      WHERE r.id = ? GROUP BY r.id
      """
    let artists = try database.rows(sql, id) { row in
      var artist = Artist(id: id, name: row["name"])
      artist.albums = row["albums"]
      artist.totals = Totals(row)
      return artist
    }
    return artists.first
  }
}

extension Totals {
  /// What a query over `songs s` selects for `init(_:)`.
  static let columns: String = "count(*) AS total_songs, sum(s.duration) AS total_duration"

  init(_ row: ResultRow) {
    self.init(songs: row["total_songs"], duration: row["total_duration"])
  }
}
