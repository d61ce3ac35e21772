import SegueCore

/// Reads `strawberry.db`.
package enum StrawberryDatabase {
  private static let newestVersion: Int = 30
  /// The type of a playlist's item that only names a song of the collection.
  private static let collectionItem: Int = 2
  private static let nanosecondsPerSecond: Double = 1e9

  package static func belongings(in path: FilePath) throws -> Belongings {
    try ForeignDatabase.read(path) { database in
      let version = try database.number("SELECT max(version) FROM schema_version")
      guard version <= newestVersion else {
        throw Failure.newerFormat("\(version)", than: "\(newestVersion)")
      }
      var belongings = Belongings()
      let folders: [FilePath] = try database.column("SELECT path FROM directories")
      belongings.folders = folders.filter(\.isAbsolute).map { $0.absolute(in: "/") }
      try addSongs(in: database, to: &belongings)
      try addPlaylists(in: database, to: &belongings)
      return belongings
    }
  }

  /// It keeps the rows of files that have gone, which matter only if they have a history.
  private static func addSongs(in database: Database, to belongings: inout Belongings) throws {
    let sql = """
      SELECT url, beginning, cue_path, title, artist, album, track, length,
        playcount, lastplayed, ctime, rating
      FROM songs WHERE unavailable IS NOT 1 OR playcount > 0 OR rating > 0
      """
    try database.forEachRow(sql) { row in
      var song = ForeignSong(at: place(row))
      song.label.title = (row["title"] as String).nonEmpty
      song.label.artist = (row["artist"] as String).nonEmpty
      song.label.album = (row["album"] as String).nonEmpty
      song.label.track = row["track"]
      song.label.seconds = row["length"] / nanosecondsPerSecond
      song.tally.plays = row["playcount"]
      song.tally.lastPlayed = row["lastplayed"]
      song.tally.added = row["ctime"]
      song.tally.rating = Stars(row["rating"] * Stars.most)
      try belongings.add(song)
    }
  }

  private static func addPlaylists(in database: Database, to belongings: inout Belongings) throws {
    let items = """
      SELECT coalesce(s.url, i.url) AS url, coalesce(s.beginning, i.beginning) AS beginning,
        coalesce(s.cue_path, i.cue_path) AS cue_path
      FROM playlist_items i
        LEFT JOIN songs s ON i.type = \(collectionItem) AND s.rowid = i.collection_id
      WHERE i.playlist = ? AND coalesce(s.url, i.url) != ''
      ORDER BY i.rowid
      """
    try database.forEachRow("SELECT rowid AS id, name FROM playlists ORDER BY rowid") { row in
      let entries = try database.rows(items, row["id"] as Int, read: place)
      belongings.playlists.append(Belongings.Playlist(name: row["name"], entries: entries))
    }
  }

  private static func place(_ row: ResultRow) -> Place {
    let isPart = !(row["cue_path"] as String).isEmpty
    let start = row["beginning"] / nanosecondsPerSecond
    return Place(url: row["url"], part: isPart ? .startingAt(start) : .whole)
  }
}
