import SegueCore

extension ListRepository {
  /// What a row shows. Nil for one that has gone, and for the kinds that come with their listing.
  package func row(_ id: RowID) throws -> Row? {
    switch id.subject {
    case .song(let id): try database.songs.song(id).map(Row.song)
    case .album(.unknown): .album(try unknownAlbum())
    case .artist(.unknown): .artist(try unknownArtist())
    case .album(let id): try album(id).map(Row.album)
    case .artist(let id): try artist(id).map(Row.artist)
    case .file(let id): try database.fileLists.item(id).map(Row.item)
    case .composer(let id): try composer(id).map(Row.composer)
    case .genre, .work, .playlist, .source, .folder, .entry, .heading: nil
    }
  }

  /// The songs that stand for a row of their own, as nothing names their album or artist.
  static var isOnNoAlbum: SongFilter { SongFilter("s.album_id IS NULL AND \(SongSQL.isInLibrary)") }
  static var hasNoArtist: SongFilter { SongFilter("s.artists IS NULL AND \(SongSQL.isInLibrary)") }

  /// An album is told from at most so many others of its name.
  private static let namesakesCompared: Int = 20

  private func unknownAlbum() throws -> Album {
    var album = Album(id: .unknown, title: "Unknown album")
    album.totals = try totals(of: Self.isOnNoAlbum)
    return album
  }

  private func unknownArtist() throws -> Artist {
    var artist = Artist(id: .unknown, name: "Unknown artist")
    artist.totals = try totals(of: Self.hasNoArtist)
    return artist
  }

  func album(_ id: AlbumID) throws -> Album? {
    guard var album = try albumWithoutEdition(id) else { return nil }
    let sql = """
      SELECT other.id FROM albums own JOIN albums other USING (artist_identity, identity)
      WHERE own.id = ? AND other.id != own.id LIMIT ?
      """
    let namesakes: [AlbumID] = try database.column(sql, id, Self.namesakesCompared)
    guard !namesakes.isEmpty else { return album }
    let others = try namesakes.compactMap(albumWithoutEdition).compactMap(edition)
    album.edition = try edition(of: album)?.label(among: others)
    return album
  }

  private func edition(of album: Album) throws -> Edition? {
    let first: SongID? = try database.value(
      "SELECT id FROM songs s WHERE album_id = ? ORDER BY \(Ordering.ofTracks) LIMIT 1", album.id)
    return try first.flatMap(database.songs.song).map { Edition(of: album, firstSong: $0) }
  }

  private func albumWithoutEdition(_ id: AlbumID) throws -> Album? {
    let sql = """
      SELECT name, artist, a.year, \(Totals.columns), max(\(SongSQL.isAvailable)) AS available,
        min(s.id) AS first_song
      FROM albums a JOIN songs s ON album_id = a.id
      WHERE a.id = ? GROUP BY a.id
      """
    let albums = try database.rows(sql, id) { row in
      var album = Album(id: id, title: row["name"])
      album.artist = row["artist"]
      album.year = row["year"]
      album.totals = Totals(row)
      album.isAvailable = row["available"]
      album.coverSong = row["first_song"]
      return album
    }
    return albums.first
  }

  private func artist(_ id: ArtistID) throws -> Artist? {
    let sql = """
      SELECT name, \(Totals.columns),
        (SELECT count(*) FROM albums WHERE artist_identity = r.identity)
          + count(DISTINCT iif(shares_album, s.album_id, NULL)) AS albums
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
