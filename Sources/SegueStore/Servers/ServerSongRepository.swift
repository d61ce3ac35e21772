import SegueCore

/// Which of the library's songs is which of one server's.
package struct ServerSongRepository {
  let database: Database
  let server: ServerID

  /// The song that has this id on the server.
  package func song(withID id: String) throws -> KnownServerSong? {
    try songs(withID: id).first
  }

  func song(_ id: SongID) throws -> KnownServerSong? {
    try songs(where: "song_id = ?", id).first
  }

  func songs(withID id: String) throws -> [KnownServerSong] {
    try songs(where: "id_there = ?", id)
  }

  /// Those that have its id, its path or its names.
  func songs(like listed: ServerSong) throws -> [KnownServerSong] {
    let byPath = try listed.path.isEmpty ? [] : songs(where: "path_print = ?", listed.pathPrint)
    let byNames = try songs(where: "name_print = ?", listed.namePrint)
    return try songs(withID: listed.id) + byPath + byNames
  }

  package func isEmpty() throws -> Bool {
    try !database.exists("SELECT 1 FROM server_songs WHERE server_id = ?", server)
  }

  /// Those that the server had when it was last asked.
  func present() throws -> [SongID] {
    try database.column(
      "SELECT song_id FROM server_songs WHERE server_id = ? AND id_there NOT NULL", server)
  }

  func isTaken(_ path: FilePath, byOtherThan song: SongID) throws -> Bool {
    let sql = """
      SELECT 1 FROM \(SongSQL.byAsset) CROSS JOIN server_songs ON song_id = s.id
      WHERE location = ? AND s.id != ?
      """
    return try database.exists(sql, path, song)
  }

  func link(_ song: SongID, to listed: ServerSong, agreeing agreed: ServerMarks) throws {
    let sql = "INSERT OR REPLACE INTO server_songs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    try database.run(sql) { parameters in
      parameters.add(song)
      parameters.add(server)
      parameters.add(listed.id)
      parameters.add(listed.cover)
      parameters.add(listed.bytes)
      parameters.add(listed.pathPrint)
      parameters.add(listed.namePrint)
      parameters.add(listed.entryPrint)
      parameters.add(agreed.isStarred)
      parameters.add(agreed.rating)
      parameters.add(agreed.plays)
    }
  }

  package func markMissing(_ songs: [SongID]) throws {
    for song in songs {
      try database.run("UPDATE server_songs SET id_there = NULL WHERE song_id = ?", song)
      try database.run(
        "UPDATE assets SET missing = 1 WHERE id = (SELECT asset_id FROM songs WHERE id = ?)", song)
    }
  }

  func songs(where condition: String, _ values: any Bindable...) throws -> [KnownServerSong] {
    let sql = """
      SELECT v.*, duration, s.membership != \(Song.Membership.outside.rawValue) AS is_in_source
      FROM server_songs v CROSS JOIN songs s ON s.id = song_id
      WHERE \(condition) AND +server_id = ? ORDER BY song_id
      """
    return try database.rows(sql, with: values + [server]) { row in
      var known = KnownServerSong()
      known.song = row["song_id"]
      known.id = row["id_there"]
      known.pathPrint = row["path_print"]
      known.namePrint = row["name_print"]
      known.entryPrint = row["entry_print"]
      known.duration = row["duration"]
      known.agreed = ServerMarks(
        isStarred: row["agreed_star"], rating: row["agreed_rating"], plays: row["agreed_plays"])
      known.isInSource = row["is_in_source"]
      return known
    }
  }
}
