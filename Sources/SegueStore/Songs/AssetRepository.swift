import SegueCore

/// The files and URLs that songs are spans of. `SongWriter` makes them.
package struct AssetRepository {
  /// Assets by one of their hashes.
  package struct Prints: Sendable {
    /// In order of value.
    fileprivate var entries: [(value: Int, asset: AssetID)] = []

    package func assets(with value: Int, atMost limit: Int) -> [AssetID] {
      let first = entries.partitionPoint { $0.value >= value }
      return entries[first...].prefix(limit).prefix { $0.value == value }.map(\.asset)
    }
  }

  let database: Database

  /// Those of all assets.
  package func prints() throws -> (fingerprints: Prints, soundprints: Prints) {
    var fingerprints = Prints()
    var soundprints = Prints()
    try database.forEachRow("SELECT id, fingerprint, soundprint FROM assets") { row in
      fingerprints.entries.append((row["fingerprint"], row["id"]))
      soundprints.entries.append((row["soundprint"], row["id"]))
    }
    fingerprints.entries.sort { $0.value < $1.value }
    soundprints.entries.sort { $0.value < $1.value }
    return (fingerprints, soundprints)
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
    try database.number("SELECT count(*) FROM \(Self.importedBelow)", Subtree(path))
  }

  /// Whether any is. It stops at the first.
  package func hasImported(below path: FilePath) throws -> Bool {
    try database.exists("SELECT 1 FROM \(Self.importedBelow)", Subtree(path))
  }

  private static let importedBelow: String = """
    assets WHERE \(Subtree.holds("location")) AND NOT missing AND EXISTS (
      SELECT 1 FROM songs s WHERE s.asset_id = assets.id AND \(SongSQL.isInLibraryUnindexed))
    """

  /// A duplicate that was merged into it shares its file, and goes with it.
  func markMissing(_ id: AssetID) throws {
    try database.run(
      """
      UPDATE assets SET missing = 1
      WHERE location = (SELECT location FROM assets WHERE id = ?1) AND (id = ?1 OR fingerprint = 0)
      """, id)
  }

  func markMissing(at path: FilePath) throws {
    try database.run("UPDATE assets SET missing = 1 WHERE location = ?", path)
  }
}
