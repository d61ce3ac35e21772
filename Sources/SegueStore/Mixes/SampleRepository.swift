import SegueCore

/// Songs and albums of the library, drawn at random.
package struct SampleRepository {
  let database: Database

  /// Up to `count` of a song's genre, and half as many each of its album, its artists and any kind. They
  /// may repeat, and may not be available.
  package func songs(relatedTo song: SongID, count: Int) throws -> [SongID] {
    let ofGenre = """
      SELECT id FROM songs WHERE genre_id = (SELECT genre_id FROM songs WHERE id = ?)
      ORDER BY random() LIMIT ?
      """
    let ofArtists = """
      SELECT others.song_id FROM credits own JOIN credits others USING (artist_id)
      WHERE own.song_id = ? ORDER BY random() LIMIT ?
      """
    let ofAlbum = """
      SELECT id FROM songs WHERE album_id = (SELECT album_id FROM songs WHERE id = ?)
      ORDER BY random() LIMIT ?
      """
    return try database.column(ofGenre, song, count)
      + database.column(ofAlbum, song, count / 2)
      + database.column(ofArtists, song, count / 2)
      + anySongs(count: count / 2)
  }

  package func albums(count: Int) throws -> [AlbumID] {
    let sql = """
      SELECT id FROM albums a
      WHERE EXISTS (SELECT 1 FROM songs s WHERE album_id = a.id AND \(SongSQL.isAvailable))
      ORDER BY random() LIMIT ?
      """
    return try database.column(sql, count)
  }

  /// Drawing ids is quicker than shuffling a large library, and a small one is given whole.
  private func anySongs(count: Int) throws -> [SongID] {
    let highest = try database.number("SELECT max(id) FROM songs")
    let inLibrary = "SELECT id FROM songs s WHERE \(SongSQL.isInLibraryUnindexed)"
    guard highest > count else { return try database.column(inLibrary) }
    return try (0..<count).compactMap { _ in
      try database.value("\(inLibrary) AND id >= ? LIMIT 1", Int.random(in: 1...highest))
    }
  }
}
