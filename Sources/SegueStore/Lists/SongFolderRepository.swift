import SegueCore

/// The library's songs as they lie on disk.
package struct SongFolderRepository {
  let database: Database

  /// Every folder that has songs directly in it, in the order of their paths.
  package func all() throws -> [SongFolder] {
    let servers = try database.sources.all().filter { $0.kind == .server }
    let roots = ["/"] + servers.map(\.path)
    return try roots.flatMap { try folders(below: $0, by: \.parent) }.sorted { $0.path < $1.path }
  }

  /// A row for each source, or with only one what is in it.
  func top() throws -> Listing {
    let sources = try database.sources.all()
    if sources.count == 1 { return try listing(of: sources[0].path) }
    var rows: [(id: RowID, row: Row)] = []
    for source in sources.sorted(byName: \.path.name.text) {
      let whole = try folders(below: source.path) { _ in source.path }
      rows += whole.map { (.source(source.id), .folder($0)) }
    }
    return Listing(rows)
  }

  /// The folders that are directly in a folder, and then its own songs as they are to be played.
  func listing(of folder: FilePath) throws -> Listing {
    let startOfName = (folder / "").bytes.count
    let found = try folders(below: folder) { song in
      let end = song.bytes.dropFirst(startOfName).firstIndex(of: UInt8(ascii: "/"))
      return end.map { FilePath(bytes: song.bytes[..<$0]) } ?? folder
    }
    let children = found.filter { $0.path != folder }.sorted { $0.path < $1.path }
    var rows: [(id: RowID, row: Row)] = []
    for child in children.sorted(byName: \.path.name.text) {
      let id: FolderID? = try database.value("SELECT id FROM folders WHERE path = ?", child.path)
      if let id { rows.append((.folder(id), .folder(child))) }
    }

    var listing = Listing(rows)
    if children.count < found.count {
      let songs = try database.songs.idsInPlayingOrder(below: folder) {
        $0 == folder || $0.parent == folder
      }
      listing.add(songs.map(RowID.song))
    }
    listing.totals = Totals(
      songs: found.map(\.totals.songs).reduce(0, +),
      duration: found.map(\.totals.duration).reduce(0, +))
    return listing
  }

  /// Adds up the songs below a path, each in the folder that `holder` gives for its file.
  private func folders(below root: FilePath, by holder: (FilePath) -> FilePath) throws
    -> [SongFolder]
  {
    let sql = """
      SELECT s.id, location, duration FROM \(SongSQL.byAsset)
      WHERE \(Subtree.holds("location")) AND \(SongSQL.isInLibraryUnindexed)
      """
    var folders: [FilePath: SongFolder] = [:]
    try database.forEachRow(sql, Subtree(root)) { row in
      let path = holder(row["location"])
      var folder = folders[path] ?? SongFolder(path: path)
      folder.totals.add(duration: row["duration"])
      if folder.coverSong == nil { folder.coverSong = row["id"] }
      folders[path] = folder
    }
    return Array(folders.values)
  }
}
