import SegueCore

/// Which songs are to be kept offline, and which state of each has been copied. The songs of one
/// file share a copy of it.
package struct CopyRepository {
  /// A file that needs copying.
  package struct Due: Sendable {
    package let asset: AssetID
    package let original: Location
    /// It is `unsaved` for a song that is in no source.
    package let source: SourceID
    /// The original's time when the library last read it.
    package let modified: Int
    /// Names the state that the original was in then.
    let version: String

    init(_ row: ResultRow) {
      asset = row["asset_id"]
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
    SELECT DISTINCT asset_id, location, source_id, modified,
      fingerprint || ':' || modified AS original_version
    FROM copies
      CROSS JOIN songs s ON s.id = song_id
      CROSS JOIN assets ON assets.id = s.asset_id
    """

  private static let isOfAsset: String = "song_id IN (SELECT id FROM songs WHERE asset_id = ?)"

  let database: Database

  package func wanted() throws -> [SongID] {
    try database.column("SELECT song_id FROM copies")
  }

  package func isWanted(_ song: SongID) throws -> Bool {
    try database.exists("SELECT 1 FROM copies WHERE song_id = ?", song)
  }

  package func wantedSongs(of asset: AssetID) throws -> [SongID] {
    try database.column("SELECT song_id FROM copies WHERE \(Self.isOfAsset)", asset)
  }

  /// It has a copy at once if another song of its file has.
  package func want(_ song: SongID) throws {
    let sql = """
      INSERT OR IGNORE INTO copies
      SELECT ?1, max(version), bytes FROM copies WHERE song_id IN (
        SELECT id FROM songs WHERE asset_id = (SELECT asset_id FROM songs WHERE id = ?1))
      """
    try database.run(sql, song)
  }

  /// The files whose copies no song would need without these.
  package func assets(wantedOnlyBy songs: [SongID]) throws -> [AssetID] {
    let leaving = Set(songs)
    let assets: [AssetID] = try songs.compactMap { song in
      try database.value("SELECT asset_id FROM songs WHERE id = ?", song)
    }
    return try assets.uniqued().filter { try leaving.isSuperset(of: wantedSongs(of: $0)) }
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
  package func sizes() throws -> [AssetID: Int] {
    var sizes: [AssetID: Int] = [:]
    let sql = """
      SELECT asset_id, bytes FROM copies CROSS JOIN songs ON id = song_id WHERE version IS NOT NULL
      """
    try database.forEachRow(sql) { sizes[$0["asset_id"]] = $0["bytes"] as Int }
    return sizes
  }

  package func markUncopied(_ asset: AssetID) throws {
    try database.run(
      "UPDATE copies SET version = NULL, bytes = NULL WHERE \(Self.isOfAsset)", asset)
  }

  func markUncopied(_ song: SongID) throws {
    try database.run("UPDATE copies SET version = NULL, bytes = NULL WHERE song_id = ?", song)
  }

  /// The files that were never copied or have changed since, and whose originals can be reached.
  package func due() throws -> [Due] {
    let sql =
      "\(Self.selectCopies) WHERE version IS NOT original_version AND \(SongSQL.isReachable)"
    return try database.rows(sql, read: Due.init)
  }

  /// Takes in a file that has changed since it was last read. Nil if it is no longer that song's.
  package func renew(_ copy: Due, from file: SongFile) throws -> Due? {
    let song = try database.songs.register([file]).first.flatMap(database.songs.song)
    guard song?.asset.id == copy.asset else { return nil }
    let sql = "\(Self.selectCopies) WHERE asset_id = ?"
    return try database.rows(sql, copy.asset, read: Due.init).first
  }

  /// False if the copy is no longer wanted.
  package func markCopied(_ copy: Due, bytes: Int) throws -> Bool {
    let sql = "UPDATE copies SET version = ?, bytes = ? WHERE \(Self.isOfAsset)"
    try database.run(sql, copy.version, bytes, copy.asset)
    return database.changes > 0
  }

  package func usage() throws -> Usage {
    let songs = try database.number("SELECT count(*) FROM copies WHERE version IS NOT NULL")
    return Usage(songs: songs, bytes: try sizes().values.reduce(0, +))
  }
}
