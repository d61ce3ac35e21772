import SegueCore

/// The files and URLs that songs are spans of. `SongWriter` makes them.
package struct AssetRepository {
  package struct Fingerprint: Sendable {
    package let value: Int
    package let asset: AssetID
  }

  let database: Database

  /// Those of all assets, in order of value.
  package func fingerprints() throws -> [Fingerprint] {
    let all = try database.rows("SELECT id, fingerprint FROM assets") { row in
      Fingerprint(value: row["fingerprint"], asset: row["id"])
    }
    return all.sorted { $0.value < $1.value }
  }

  /// The files that the library's songs are in.
  package func libraryPaths() throws -> [FilePath] {
    let sql = """
      SELECT location FROM assets WHERE EXISTS (
        SELECT 1 FROM songs s WHERE s.asset_id = assets.id AND \(SongSQL.isInLibraryUnindexed))
      """
    return try database.column(sql)
  }

  /// How many of the files at or below a path are there and in the library.
  func importedCount(below path: FilePath) throws -> Int {
    let sql = """
      SELECT count(*) FROM assets
      WHERE \(Subtree.holds("location")) AND NOT missing AND EXISTS (
        SELECT 1 FROM songs s WHERE s.asset_id = assets.id AND \(SongSQL.isInLibraryUnindexed))
      """
    return try database.number(sql, Subtree(path))
  }

  func markMissing(_ id: AssetID) throws {
    try database.run("UPDATE assets SET missing = 1 WHERE id = ?", id)
  }

  func markMissing(at path: FilePath) throws {
    try database.run("UPDATE assets SET missing = 1 WHERE location = ?", path)
  }
}
