import SegueCore

/// The orders in which songs are played.
extension SongRepository {
  /// The library's songs at or below a path, as they are to be played. `isWanted` is asked about
  /// the file of each.
  package func idsInPlayingOrder(
    below path: FilePath, where isWanted: (FilePath) -> Bool = { _ in true }
  ) throws -> [SongID] {
    let sql = """
      SELECT s.id, location, span_start, album, album_id, codec, disc, track FROM \(SongSQL.byAsset)
      WHERE \(Subtree.holds("location")) AND \(SongSQL.isInLibraryUnindexed)
      """
    let items = try database.rows(sql, Subtree(path)) { row in
      var item = PlayingOrder.Item(id: row["id"], path: row["location"])
      item.start = row["span_start"]
      item.album = row["album"]
      item.albumID = row["album_id"]
      item.codec = row["codec"]
      item.disc = row["disc"]
      item.track = row["track"]
      return item
    }
    return PlayingOrder.sorted(items.filter { isWanted($0.path) })
  }

  /// Sorts entries into albums, each in its own order. A song on none is an album by itself, and
  /// an album that is there twice is two.
  package func albums(of entries: [Entry]) throws -> [[Entry]] {
    // Outside the library songs have no album ids, and their tags and folders must tell.
    let folder = "rtrim(\(SongSQL.location), replace(\(SongSQL.location), '/', ''))"
    let sql = """
      SELECT listed.key AS position, coalesce(s.album_id, \(folder) || s.album, -s.id) AS album
      FROM json_each(?) listed CROSS JOIN songs s ON s.id = listed.value
      ORDER BY 2, \(Ordering.ofTracks)
      """
    var albums: [[Entry]] = []
    var current: (name: String, firstIndex: Int)?
    var timesSeen: [SongID: Int] = [:]
    try database.forEachRow(sql, entries.map(\.song).json.text) { row in
      let entry = entries[row["position"] as Int]
      if current?.name != row["album"] {
        current = (row["album"], albums.count)
        timesSeen = [:]
      }
      let index = (current?.firstIndex ?? 0) + timesSeen[entry.song, default: 0]
      timesSeen[entry.song, default: 0] += 1
      if index == albums.count { albums.append([]) }
      albums[index].append(entry)
    }
    return albums
  }
}
