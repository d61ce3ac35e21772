import SegueCore

/// All that it takes to bring back a source that was removed.
package struct RemovedSource: Equatable, Sendable {
  package let source: Source
  let chosen: [FilePath]
  let memberships: [SongID: Song.Membership]
}

/// Adding, moving and removing sources.
extension SourceRepository {
  /// The source that holds a path, and the path as that source spells it. A path outside all
  /// sources becomes a new one, which takes over any that lie inside it.
  package func adopt(_ path: FilePath, realPath: FilePath) throws -> (
    source: Source, path: FilePath
  ) {
    let sources = try all()
    if let holder = sources.first(where: { $0.realPath.contains(realPath) }) {
      return (holder, realPath.rebased(from: holder.realPath, to: holder.path))
    }
    if let holder = sources.first(where: { $0.path.contains(path) }) {
      return (holder, path)
    }
    try database.run("INSERT INTO sources (path, real_path) VALUES (?, ?)", path, realPath)
    let source = Source(id: SourceID(rawValue: database.lastID), path: path, realPath: realPath)
    for inner in sources where realPath.contains(inner.realPath) || path.contains(inner.path) {
      try merge(inner, into: source)
    }
    return (source, path)
  }

  /// The source of a server, which is made if it is new.
  func adopt(serverAt root: FilePath, address: String) throws -> Source {
    let others = try all().filter { $0.path != root }
    if let other = others.first(where: { $0.path.contains(root) || root.contains($0.path) }) {
      throw Failure("\(root) overlaps the source \(other.path)")
    }
    let sql = """
      INSERT INTO sources (path, real_path, kind) VALUES (?1, ?2, ?3)
      ON CONFLICT (path) DO UPDATE SET real_path = ?2
      """
    try database.run(sql, root, FilePath(address), Source.Kind.server.rawValue)
    return try source(at: root)
  }

  package func choose(_ path: FilePath) throws {
    try database.run("INSERT OR IGNORE INTO chosen VALUES (?)", path)
  }

  package func relocate(_ source: Source, to path: FilePath, realPath: FilePath) throws {
    for other in try all() where other.id != source.id {
      let isNested = other.realPath.contains(realPath) || realPath.contains(other.realPath)
      let sharesFiles = isNested && source.kind == .folder
      if sharesFiles || other.path == path {
        throw Failure("\(path) overlaps the source \(other.path)")
      }
    }
    if source.kind == .server {
      try database.servers.move(from: source.path, to: path, address: realPath.text)
    }
    try moveContents(of: source, to: path)
    try database.run(
      "UPDATE sources SET path = ?, real_path = ?, problem = NULL, unfinished = 1 WHERE id = ?",
      path, realPath, source.id)
  }

  /// What `restore` would need to make the source again as it is now.
  package func snapshot(of source: Source) throws -> RemovedSource {
    var memberships: [SongID: Song.Membership] = [:]
    let sql = "SELECT s.id FROM \(SongSQL.byAsset) WHERE source_id = ? AND +membership = ?"
    for membership in [Song.Membership.library, .removed] {
      for song: SongID in try database.column(sql, source.id, membership.rawValue) {
        memberships[song] = membership
      }
    }
    let chosen = try chosen(in: source).sorted()
    return RemovedSource(source: source, chosen: chosen, memberships: memberships)
  }

  /// Takes a source and its songs out of the library. Playlists and the queue keep the songs.
  package func remove(_ source: Source) throws -> RemovedSource {
    let removed = try snapshot(of: source)
    try database.songs.setMemberships(removed.memberships.mapValues { _ in .outside })
    for table in ["chosen", "volumes"] {
      try database.run("DELETE FROM \(table) WHERE \(Subtree.holds("path"))", Subtree(source.path))
    }
    try delete(source.id)
    try database.playlists.deleteThoseOfUnlistedFiles(below: source.path)
    return removed
  }

  package func restore(_ removed: RemovedSource) throws -> Source {
    let old = removed.source
    let source =
      switch old.kind {
      case .folder: try adopt(old.path, realPath: old.realPath).source
      case .server: try adopt(serverAt: old.path, address: old.realPath.text)
      }
    for path in removed.chosen {
      try choose(path)
    }
    let sql = "UPDATE assets SET source_id = ? WHERE id = (SELECT asset_id FROM songs WHERE id = ?)"
    for song in removed.memberships.keys {
      try database.run(sql, source.id, song)
    }
    try database.songs.setMemberships(removed.memberships)
    return source
  }

  private func merge(_ inner: Source, into outer: Source) throws {
    if !outer.path.contains(inner.path) {
      try moveContents(of: inner, to: inner.realPath.rebased(from: outer.realPath, to: outer.path))
    }
    try database.run("UPDATE assets SET source_id = ? WHERE source_id = ?", outer.id, inner.id)
    try delete(inner.id)
  }

  private func delete(_ id: SourceID) throws {
    try database.files.removeAll(of: id)
    try database.run("DELETE FROM sources WHERE id = ?", id)
  }

  /// Gives a source's assets and choices their paths below a new root.
  private func moveContents(of source: Source, to root: FilePath) throws {
    guard source.path != root else { return }
    try database.files.removeAll(of: source.id)
    // SQL counts from 1.
    let startOfRest = source.path.bytes.count + 1
    let columns = ["assets": "location", "chosen": "path", "volumes": "path", "playlists": "file"]
    for (table, column) in columns {
      let sql = """
        UPDATE OR REPLACE \(table) SET \(column) = CAST(? || substr(\(column), ?) AS BLOB)
        WHERE \(Subtree.holds(column))
        """
      try database.run(sql, root, startOfRest, Subtree(source.path))
    }
  }
}
