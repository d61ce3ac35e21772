import SegueCore

/// Which songs are to be kept offline, and which state of each has been copied.
package struct CopyRepository {
  let database: Database

  private static let version: String = "s.fingerprint || ':' || s.modified"
}

extension CopyRepository {
  package func wanted() throws -> [Int] { try database.ints("SELECT song_id FROM copies") }
  package func isWanted(_ song: Int) throws -> Bool {
    try !database.ints("SELECT 1 FROM copies WHERE song_id = ?", song).isEmpty
  }
  package func want(_ song: Int) throws {
    try database.run("INSERT OR IGNORE INTO copies (song_id) VALUES (?)", song)
  }
  package func drop(_ song: Int) throws {
    try database.run("DELETE FROM copies WHERE song_id = ?", song)
  }

  /// The songs that were never copied or have changed since, and whose originals can be reached.
  package func due() throws -> [(song: Int, path: FilePath, version: String)] {
    let sql = """
      SELECT s.id, s.path, \(Self.version) FROM copies c CROSS JOIN songs s ON s.id = c.song_id
      WHERE c.version IS NOT \(Self.version) AND NOT s.missing
        AND NOT EXISTS (SELECT 1 FROM sources WHERE id = s.source_id AND problem IS NOT NULL)
      """
    return try database.all(sql) { ($0.int(), $0.path(), $0.text()) }
  }

  /// False if the copy is no longer wanted.
  package func markCopied(_ song: Int, version: String?, bytes: Int) throws -> Bool {
    try database.run(
      "UPDATE copies SET version = ?, bytes = ? WHERE song_id = ?", version, bytes, song)
    return database.changes > 0
  }

  package func usage() throws -> (songs: Int, bytes: Int) {
    try database.all("SELECT count(*), sum(bytes) FROM copies WHERE version IS NOT NULL") {
      ($0.int(), $0.int())
    }[0]
  }
}
