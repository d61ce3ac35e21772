import SegueCore

/// Which songs are to be kept offline, and which state of each has been copied.
package struct CopyRepository {
  /// A song that needs copying.
  package struct Due: Sendable {
    package let song: SongID
    package let original: Location
    /// It is `unsaved` for a song that is in no source.
    package let source: SourceID
    /// The original's time when the library last read it.
    package let modified: Int
    /// Names the state that the original was in then.
    let version: String

    init(_ row: ResultRow) {
      song = row["id"]
      original = row["location"]
      source = row["source_id"] ?? .unsaved
      modified = row["modified"]
      version = row["original_version"]
    }
  }

  package struct Usage: Sendable {
    package let songs: Int
    package let bytes: Int
  }

  private static let selectCopies: String = """
    SELECT s.id, location, source_id, modified, fingerprint || ':' || modified AS original_version
    FROM copies
      CROSS JOIN songs s ON s.id = song_id
      CROSS JOIN assets ON assets.id = s.asset_id
    """

  let database: Database

  package func wanted() throws -> [SongID] {
    try database.column("SELECT song_id FROM copies")
  }

  package func isWanted(_ song: SongID) throws -> Bool {
    try database.exists("SELECT 1 FROM copies WHERE song_id = ?", song)
  }

  package func want(_ song: SongID) throws {
    try database.run("INSERT OR IGNORE INTO copies (song_id) VALUES (?)", song)
  }

  /// Gives how much their copies take.
  package func drop(_ songs: [SongID]) throws -> Usage {
    let before = try usage()
    for song in songs {
      try database.run("DELETE FROM copies WHERE song_id = ?", song)
    }
    let after = try usage()
    return Usage(songs: before.songs - after.songs, bytes: before.bytes - after.bytes)
  }

  /// The size of each copy that has been made.
  package func sizes() throws -> [SongID: Int] {
    var sizes: [SongID: Int] = [:]
    try database.forEachRow("SELECT song_id, bytes FROM copies WHERE version IS NOT NULL") { row in
      sizes[row["song_id"]] = row["bytes"] as Int
    }
    return sizes
  }

  package func markUncopied(_ song: SongID) throws {
    try database.run("UPDATE copies SET version = NULL, bytes = NULL WHERE song_id = ?", song)
  }

  /// The songs that were never copied or have changed since, and whose originals can be reached.
  package func due() throws -> [Due] {
    let sql =
      "\(Self.selectCopies) WHERE version IS NOT original_version AND \(SongSQL.isReachable)"
    return try database.rows(sql, read: Due.init)
  }

  /// Takes in a file that has changed since it was last read. Nil if it is no longer that song's.
  package func renew(_ copy: Due, from file: SongFile) throws -> Due? {
    guard try database.songs.register([file]).contains(copy.song) else { return nil }
    return try database.rows("\(Self.selectCopies) WHERE song_id = ?", copy.song, read: Due.init)
      .first
  }

  /// False if the copy is no longer wanted.
  package func markCopied(_ copy: Due, bytes: Int) throws -> Bool {
    try database.run(
      "UPDATE copies SET version = ?, bytes = ? WHERE song_id = ?", copy.version, bytes, copy.song)
    return database.changes > 0
  }

  package func usage() throws -> Usage {
    let sql = "SELECT count(*) AS songs, sum(bytes) AS bytes FROM copies WHERE version IS NOT NULL"
    return try database.rows(sql) { Usage(songs: $0["songs"], bytes: $0["bytes"]) }[0]
  }
}
