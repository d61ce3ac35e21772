import SegueCore
import SegueSystem

/// All that it takes to bring back a source that was removed.
package struct RemovedSource: Equatable, Sendable {
  package var source: Source
  var chosen: [FilePath]
  var places: [Int: Place]
}

package struct SourceRepository {
  let database: Database

  private static let within: String = "(path = ?1 OR path > ?2 AND path < ?3)"

  private func rebase(_ table: String, from old: FilePath, to new: FilePath) throws {
    guard old != new else { return }
    try database.run(
      "UPDATE OR REPLACE \(table) SET path = CAST(?4 || substr(path, ?5) AS BLOB) WHERE \(Self.within)",
      old,
      old.below.low,
      old.below.high, new, old.bytes.count + 1)
  }

  /// Moves a source's songs and choices to a new path. Its path index is dropped, to be made by the next scan.
  private func rebase(_ source: Source, to path: FilePath) throws {
    guard source.path != path else { return }
    try database.files.remove(
      folders: try database.ints("SELECT id FROM folders WHERE source_id = ?", source.id))
    for table in ["songs", "chosen"] { try rebase(table, from: source.path, to: path) }
  }
}

extension SourceRepository {
  /// The sources without their counts.
  package func all() throws -> [Source] {
    try database.all(
      "SELECT id, path, real_path, problem, last_sync, unfinished FROM sources ORDER BY path"
    ) { row in
      var source = Source(id: row.int(), path: row.path(), realPath: row.path())
      (source.problem, source.lastSync, source.isUnfinished) = (
        row.optionalText(), row.optionalInt(), row.bool()
      )
      return source
    }
  }

  package func counted() throws -> [Source] {
    var songs: [Int: (all: Int, missing: Int)] = [:]
    try database.each("SELECT source_id, missing FROM songs WHERE +place = 1", []) { row in
      let id = row.int()
      songs[id, default: (0, 0)].all += 1
      if row.bool() { songs[id]?.missing += 1 }
    }
    return try all().map { bare in
      var source = bare
      (source.songs, source.missing) = songs[source.id] ?? (0, 0)
      (source.files, source.skipped) = (
        try database.files.count(in: source.id),
        try database.files.count(in: source.id, skippedOnly: true)
      )
      return source
    }
  }

  package func missingCount(of source: Int, below path: FilePath) throws -> Int {
    try database.ints(
      "SELECT count(*) FROM songs INDEXED BY songs_missing WHERE missing AND place = 1 AND source_id = ?4 AND \(Self.within)",
      path,
      path.below.low, path.below.high, source)[0]
  }

  /// The source that holds a path, and the path as that source spells it. A path outside all sources becomes a new
  /// one, which takes over any that lie inside it.
  package func adopt(_ path: FilePath, realPath: FilePath) throws -> (
    source: Source, path: FilePath
  ) {
    let sources = try all()
    if let holder = sources.first(where: { $0.realPath.contains(realPath) }) {
      return (holder, realPath.rebased(from: holder.realPath, to: holder.path))
    }
    if let holder = sources.first(where: { $0.path.contains(path) }) { return (holder, path) }
    try database.run("INSERT INTO sources (path, real_path) VALUES (?, ?)", path, realPath)
    let source = Source(id: database.lastID, path: path, realPath: realPath)
    for inner in sources where realPath.contains(inner.realPath) || path.contains(inner.path) {
      if !path.contains(inner.path) {
        try rebase(inner, to: inner.realPath.rebased(from: realPath, to: path))
      }
      try database.files.remove(
        folders: try database.ints("SELECT id FROM folders WHERE source_id = ?", inner.id))
      try database.run("UPDATE songs SET source_id = ? WHERE source_id = ?", source.id, inner.id)
      try database.run("DELETE FROM sources WHERE id = ?", inner.id)
    }
    return (source, path)
  }

  package func choose(_ path: FilePath) throws {
    try database.run("INSERT OR IGNORE INTO chosen VALUES (?)", path)
  }

  package func chosen(in source: Source) throws -> Set<FilePath> {
    Set(
      try database.all(
        "SELECT path FROM chosen WHERE \(Self.within)", source.path, source.path.below.low,
        source.path.below.high
      ) { $0.path() })
  }

  package func hasSongs(_ id: Int) throws -> Bool {
    try !database.ints("SELECT 1 FROM songs WHERE source_id = ? AND +place = 1 LIMIT 1", id).isEmpty
  }
  package func markSynced(_ id: Int) throws {
    try database.run(
      "UPDATE sources SET unfinished = 0, last_sync = ? WHERE id = ?", Clock.date, id)
  }
  package func setProblem(_ problem: String?, of id: Int) throws {
    try database.run("UPDATE sources SET problem = ? WHERE id = ?", problem, id)
  }

  package func relocate(_ source: Source, to path: FilePath, realPath: FilePath) throws {
    let others = try all().filter { $0.id != source.id }
    if let other = others.first(where: {
      $0.realPath.contains(realPath) || realPath.contains($0.realPath) || $0.path == path
    }) {
      throw Failure("\(path) overlaps the source \(other.path)")
    }
    try rebase(source, to: path)
    try database.run(
      "UPDATE sources SET path = ?, real_path = ?, problem = NULL, unfinished = 1 WHERE id = ?",
      path, realPath,
      source.id)
  }

  /// Takes a source and its songs out of the library. Playlists and the queue keep the songs.
  package func remove(_ source: Source) throws -> RemovedSource {
    let ids = try database.ints(
      "SELECT id FROM songs WHERE source_id = ? AND +place != 0", source.id)
    let places = try database.songs.setPlaces(
      Dictionary(uniqueKeysWithValues: ids.map { ($0, .outside) }))
    let removed = RemovedSource(
      source: source, chosen: try chosen(in: source).sorted(), places: places)
    try database.files.remove(
      folders: try database.ints("SELECT id FROM folders WHERE source_id = ?", source.id))
    for path in removed.chosen { try database.run("DELETE FROM chosen WHERE path = ?", path) }
    try database.run("DELETE FROM sources WHERE id = ?", source.id)
    return removed
  }

  package func restore(_ removed: RemovedSource) throws -> Source {
    let source = try adopt(removed.source.path, realPath: removed.source.realPath).source
    for path in removed.chosen { try choose(path) }
    for id in removed.places.keys {
      try database.run("UPDATE songs SET source_id = ? WHERE id = ?", source.id, id)
    }
    try database.songs.setPlaces(removed.places)
    return source
  }
}
