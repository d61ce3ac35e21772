import SegueCore
import SegueSystem

/// The sources, and the paths in them that were chosen for importing.
package struct SourceRepository {
  let database: Database
}

// MARK: - Reading

extension SourceRepository {
  /// The sources without their counts.
  package func all() throws -> [Source] {
    try database.rows("SELECT * FROM sources ORDER BY path") { row in
      var source = Source(id: row["id"], path: row["path"], realPath: row["real_path"])
      guard let kind = Source.Kind(rawValue: row["kind"]) else {
        throw Failure("\(source.path) is a kind of source that only a newer Segue can read")
      }
      source.kind = kind
      source.problem = row["problem"]
      source.lastSync = row["last_sync"]
      source.isUnfinished = row["unfinished"]
      source.rootIdentity = row["root_identity"]
      return source
    }
  }

  package func counted() throws -> [Source] {
    // Adding up here takes one pass, however many sources there are.
    var songs: [SourceID: Int] = [:]
    var someAlbums: [SourceID: Set<AlbumID>] = [:]
    let sql =
      "SELECT source_id, album_id FROM \(SongSQL.byAsset) WHERE \(SongSQL.isInLibraryUnindexed)"
    try database.forEachRow(sql) { row in
      let source: SourceID = row["source_id"]
      songs[source, default: 0] += 1
      guard someAlbums[source, default: []].count < 2 else { return }
      someAlbums[source, default: []].insert(row["album_id"])
    }

    return try all().map { bare in
      var source = bare
      source.songs = songs[source.id] ?? 0
      source.hasSeveralAlbums = someAlbums[source.id, default: []].count > 1
      source.missing = try missingCount(of: source.id, below: source.path)
      source.files = try database.files.count(in: source.id)
      source.skipped = try database.files.skippedCount(in: source.id)
      source.awayVolumes = try database.volumes.all(below: source.path).filter(\.isAway)
      return source
    }
  }

  /// The source that goes by this path, as it was named or with its links resolved.
  package func source(at path: FilePath) throws -> Source {
    // A browser ends an address with a slash.
    let endsWithSlash = path.name.bytes.isEmpty
    let names: [FilePath] = endsWithSlash ? [path, path.parent] : [path]
    let isMeant: (Source) -> Bool = { names.contains($0.path) || names.contains($0.realPath) }
    let found = try all().filter(isMeant)
    if found.count > 1, found[0].kind == .server {
      let roots = found.map(\.path.description).joined(separator: " or ")
      throw Failure("There are several logins at \(path). Name one: \(roots)")
    }
    guard let source = found.first else {
      throw Failure("\(path) is not a source. \"segue list sources\" shows them.", kind: .notFound)
    }
    return source
  }

  /// The source as it is now. Nil if it has been removed or moved since.
  package func current(_ source: Source) throws -> Source? {
    try all().first { $0.id == source.id && $0.path == source.path }
  }

  /// Cancels a scan whose source has been removed or moved since it began.
  package func requireCurrent(_ source: Source) throws {
    guard try current(source) != nil else { throw Failure.cancelled }
  }

  package func hasSongs(_ id: SourceID) throws -> Bool {
    try database.exists(
      "SELECT 1 FROM \(SongSQL.byAsset) WHERE source_id = ? AND \(SongSQL.isInLibraryUnindexed)", id
    )
  }

  /// How many of its songs are in the library and not missing.
  package func presentCount(of id: SourceID) throws -> Int {
    let sql = """
      SELECT count(*) FROM \(SongSQL.byAsset)
      WHERE source_id = ? AND NOT missing AND \(SongSQL.isInLibraryUnindexed)
      """
    return try database.number(sql, id)
  }

  package func missingCount(of id: SourceID, below path: FilePath) throws -> Int {
    let sql = """
      SELECT count(*)
      FROM assets INDEXED BY assets_missing CROSS JOIN songs s ON s.asset_id = assets.id
      WHERE missing AND source_id = ? AND \(Subtree.holds("location"))
        AND \(SongSQL.isInLibraryUnindexed)
      """
    return try database.number(sql, id, Subtree(path))
  }

  package func chosen(in source: Source) throws -> Set<FilePath> {
    let sql = "SELECT path FROM chosen WHERE \(Subtree.holds("path"))"
    return Set(try database.column(sql, Subtree(source.path)))
  }
}

// MARK: - Noting scans

extension SourceRepository {
  package func markSynced(_ id: SourceID, rootIdentity: Int?) throws {
    let sql = "UPDATE sources SET unfinished = 0, last_sync = ?, root_identity = ? WHERE id = ?"
    try database.run(sql, Clock.date, rootIdentity, id)
  }

  package func setProblem(_ problem: String?, of id: SourceID) throws {
    try database.run("UPDATE sources SET problem = ? WHERE id = ?", problem, id)
  }
}
