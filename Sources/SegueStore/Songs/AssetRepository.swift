import SegueCore

/// The files and URLs that songs are spans of. `SongWriter` makes them.
package struct AssetRepository {
  /// The hashes by which a file is known again. The raw values are their columns.
  package enum Print: String, CaseIterable {
    case fingerprint, soundprint
  }

  let database: Database

  /// Nil while there is none.
  package func newest() throws -> AssetID? {
    try database.value("SELECT id FROM assets ORDER BY id DESC LIMIT 1")
  }

  /// The oldest assets with a hash, of those that are not newer than `newest`.
  package func assets(
    with print: Print, _ value: Int, through newest: AssetID, atMost limit: Int
  ) throws -> [AssetID] {
    let sql = "SELECT id FROM assets WHERE \(print.rawValue) = ? AND id <= ? ORDER BY id LIMIT ?"
    return try database.column(sql, value, newest, limit)
  }

  /// Makes the indexes on the hashes, if they are not there. A library starts without them, which
  /// spares its first import two random writes for each file.
  package func indexPrints() throws {
    for column in Print.allCases.map(\.rawValue) {
      try database.execute("CREATE INDEX IF NOT EXISTS assets_by_\(column) ON assets (\(column))")
    }
  }

  /// The files that the library's songs are in.
  package func libraryPaths() throws -> [FilePath] {
    try database.column("SELECT location FROM assets WHERE \(Self.hasLibrarySong)")
  }

  /// How many of the files at or below a path are there and in the library.
  func importedCount(below path: FilePath) throws -> Int {
    try database.number("SELECT count(*) FROM \(Self.importedBelow)", Subtree(path))
  }

  /// Whether any is. It stops at the first.
  package func hasImported(below path: FilePath) throws -> Bool {
    try database.exists("SELECT 1 FROM \(Self.importedBelow)", Subtree(path))
  }

  private static let hasLibrarySong: String =
    "EXISTS (SELECT 1 FROM songs s WHERE s.asset_id = assets.id AND \(SongSQL.isInLibraryUnindexed))"

  private static let importedBelow: String =
    "assets WHERE \(Subtree.holds("location")) AND NOT missing AND \(hasLibrarySong)"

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
