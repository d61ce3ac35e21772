import SegueCore

/// The path index as lists to browse and search.
package struct FileListRepository {
  /// A folder directly inside the one being listed.
  private struct Child {
    var id: FolderID = .unsaved
    /// All the files below it.
    var files: Int = 0
  }

  let database: Database

  /// Nil for a row that is no source, folder or file.
  package func path(of row: RowID) throws -> FilePath? {
    switch row.subject {
    case .source(let id): try database.value("SELECT path FROM sources WHERE id = ?", id)
    case .folder(let id): try database.value("SELECT path FROM folders WHERE id = ?", id)
    case .file(let id): try item(id)?.path
    case .song, .album, .artist, .genre, .composer, .work, .playlist, .entry, .heading: nil
    }
  }

  /// Files whose paths have all the words, those that have them in their name first.
  package func search(_ query: SearchQuery, below folder: FilePath?, limit: Int?) throws -> [FileID]
  {
    guard let match = MatchExpression(query, usingFields: false) else { return [] }
    let sql = """
      SELECT f.id FROM file_index i
        CROSS JOIN files f ON f.id = i.rowid
        CROSS JOIN folders d ON d.id = f.folder_id
      WHERE file_index MATCH ? AND is_audio AND \(Subtree.holds("d.path"))
      LIMIT ?
      """
    var found: [FileID] = []
    for tier in [match.within("name"), match] {
      found += try database.column(sql, tier, Subtree(folder ?? "/"), RowLimit(limit)) as [FileID]
    }
    return found.uniqued()
  }

  func item(_ id: FileID) throws -> SourceItem? {
    let sql = "SELECT d.path, f.name, f.reason FROM \(FileRepository.located) WHERE f.id = ?"
    let items = try database.rows(sql, id) { row in
      var item = SourceItem(path: row["path"] / row["name"], isFolder: false)
      item.reason = row["reason"]
      item.imported = try database.assets.importedCount(below: item.path)
      return item
    }
    return items.first
  }

  func skipped() throws -> [FileID] {
    try database.column(
      "SELECT f.id FROM \(FileRepository.located) WHERE reason IS NOT NULL ORDER BY d.path, f.name")
  }

  /// The folders, with their totals, and then the files that are directly in a folder.
  func listing(of folder: FilePath) throws -> Listing {
    let children = try children(of: folder)
      .filter { $0.value.files > 0 }
      .sorted { $0.key < $1.key }
      .sorted(byName: { $0.key.name.text })
    let folderRows = try children.map { path, child in
      var item = SourceItem(path: path, isFolder: true)
      item.files = child.files
      item.imported = try database.assets.importedCount(below: path)
      return (id: RowID.folder(child.id), row: Row.item(item))
    }
    let files: [FileID] = try database.column(
      "SELECT f.id FROM \(FileRepository.located) WHERE d.path = ? AND is_audio ORDER BY f.name",
      folder)
    var listing = Listing(folderRows)
    listing.add(files.map(RowID.file))
    return listing
  }

  private func children(of folder: FilePath) throws -> [FilePath: Child] {
    var children: [FilePath: Child] = [:]
    let sql = """
      SELECT id, path, (SELECT count(*) FROM files WHERE folder_id = d.id AND is_audio) AS files
      FROM folders d WHERE \(Subtree.holds("path")) AND path != ?
      """
    let startOfName = (folder / "").bytes.count
    try database.forEachRow(sql, Subtree(folder), folder) { row in
      let path: FilePath = row["path"]
      let name = path.bytes[startOfName...].prefix { $0 != UInt8(ascii: "/") }
      let child = folder / FilePath(bytes: name)
      children[child, default: Child()].files += row["files"] as Int
      if child == path { children[child]?.id = row["id"] }
    }
    return children
  }
}
