import SegueCore

/// A file as the path index has it.
package struct IndexedFile: Sendable {
  package var id: Int
  /// As when it was last read; nil if it never was.
  package var stamp: FileStamp?
  package var isSkipped: Bool
}

/// The folders and audio files of the sources, known by their paths alone.
package struct FileRepository {
  let database: Database

  private static let located: String = "files f JOIN folders d ON d.id = f.folder_id"
}

extension FileRepository {
  package func folders(of source: Int, below path: FilePath) throws -> [FilePath: Int] {
    let rows = try database.all(
      "SELECT path, id FROM folders WHERE source_id = ? AND (path = ? OR path > ? AND path < ?)",
      source, path,
      path.below.low, path.below.high
    ) { ($0.path(), $0.int()) }
    return Dictionary(rows) { first, _ in first }
  }

  package func files(in folder: Int) throws -> [FilePath: IndexedFile] {
    var files: [FilePath: IndexedFile] = [:]
    try database.each(
      "SELECT name, id, size, modified, reason IS NOT NULL FROM files WHERE folder_id = ?", [folder]
    ) {
      row in
      let (name, id, size, modified) = (row.path(), row.int(), row.optionalInt(), row.int())
      files[name] = IndexedFile(
        id: id, stamp: size.map { FileStamp(size: $0, modified: modified) }, isSkipped: row.bool())
    }
    return files
  }

  package func addFolder(_ path: FilePath, source: Int) throws -> Int {
    try database.run("INSERT OR IGNORE INTO folders (source_id, path) VALUES (?, ?)", source, path)
    return try folder(path, source: source) ?? 0
  }

  package func folder(_ path: FilePath, source: Int) throws -> Int? {
    try database.ints("SELECT id FROM folders WHERE path = ? AND source_id = ?", path, source).first
  }

  package func count(in source: Int, skippedOnly: Bool = false) throws -> Int {
    try database.ints(
      "SELECT count(*) FROM \(Self.located) WHERE source_id = ?"
        + (skippedOnly ? " AND reason IS NOT NULL" : ""),
      source)[0]
  }

  /// Gives the new files, folder by folder.
  package func addFiles(_ additions: [(folder: Int, path: FilePath, names: [FilePath])]) throws
    -> [[IndexedFile]]
  {
    let rows = additions.flatMap { addition in
      addition.names.map { (folder: addition.folder, name: $0) }
    }
    try database.insert(rows, as: "OR FAIL INTO files (folder_id, name)", width: 2) {
      $1.add($0.folder, $0.name)
    }
    var id = database.lastID - rows.count
    return try additions.map { addition in
      let folder = Text(FoldedText(addition.path.text).indexed)
      return try addition.names.map { name in
        id += 1
        try database.run("INSERT INTO file_index (rowid, path, name) VALUES (?, ?, ?)") { row in
          row.add(id)
          row.add(folder, Text(FoldedText(name.text).indexed))
        }
        return IndexedFile(id: id, isSkipped: false)
      }
    }
  }

  /// The files that a search of paths can find, in order.
  func indexed() throws -> [Int] {
    try database.execute(
      "CREATE VIRTUAL TABLE IF NOT EXISTS temp.file_words USING fts5vocab (main, file_index, instance)"
    )
    var found: Set<Int> = []
    try database.each("SELECT doc FROM file_words", []) { found.insert($0.int()) }
    return try database.ints("SELECT id FROM files ORDER BY 1").filter(found.contains)
  }

  /// Forgets files that have gone, and marks their songs as missing.
  package func markGone(_ files: [(id: Int, path: FilePath)]) throws {
    for file in files { try database.run("UPDATE songs SET missing = 1 WHERE path = ?", file.path) }
    try remove(files: files.map(\.id))
  }

  package func remove(files ids: [Int]) throws {
    for id in ids { try database.run("DELETE FROM files WHERE id = ?", id) }
    if try database.ints("SELECT 1 FROM files LIMIT 1").isEmpty {
      try database.run("INSERT INTO file_index (file_index) VALUES ('delete-all')")
    }
  }

  package func remove(folders ids: [Int]) throws {
    try remove(
      files: try ids.flatMap { try database.ints("SELECT id FROM files WHERE folder_id = ?", $0) })
    for id in ids { try database.run("DELETE FROM folders WHERE id = ?", id) }
  }

  /// Marks as missing the songs of a source that no file in the path index stands for.
  package func markUnlisted(of source: Int) throws {
    let songs = try database.all(
      "SELECT id, path FROM songs WHERE source_id = ? AND NOT missing", source
    ) {
      ($0.int(), $0.path())
    }
    guard !songs.isEmpty else { return }
    var listed: Set<Int> = []
    try database.each("SELECT d.path, f.name FROM \(Self.located) WHERE d.source_id = ?", [source])
    {
      listed.insert(($0.path() / $0.path()).bytes.stableHash())
    }
    for (id, path) in songs where !listed.contains(path.bytes.stableHash()) {
      try database.run("UPDATE songs SET missing = 1 WHERE id = ?", id)
    }
  }

  package func path(of row: RowID) throws -> FilePath? {
    if row.kind == .file { return try item(row.id)?.path }
    return try database.all(
      "SELECT path FROM \(row.kind == .folder ? "folders" : "sources") WHERE id = ?", row.id
    ) {
      $0.path()
    }.first
  }

  package func item(_ id: Int) throws -> SourceItem? {
    try database.all("SELECT d.path, f.name, f.reason FROM \(Self.located) WHERE f.id = ?", id) {
      row in
      var item = SourceItem(path: row.path() / row.path(), isFolder: false)
      item.reason = row.optionalText()
      item.imported = try database.ints(
        "SELECT count(*) FROM songs WHERE path = ? AND +place = 1 AND NOT missing", item.path)[0]
      return item
    }.first
  }

  package func skipped() throws -> [Int] {
    try database.ints(
      "SELECT f.id FROM \(Self.located) WHERE reason IS NOT NULL ORDER BY d.path, f.name")
  }

  /// The folders, with their totals, and the files directly in a folder.
  package func listing(of folder: FilePath) throws -> Listing {
    var children: [FilePath: (id: Int, files: Int)] = [:]
    let sql =
      "SELECT id, path, (SELECT count(*) FROM files WHERE folder_id = d.id) FROM folders d WHERE path > ? AND path < ?"
    let (low, high) = folder.below
    try database.each(sql, [low, high]) { row in
      let (id, path, files) = (row.int(), row.path(), row.int())
      let child =
        folder
        / FilePath(bytes: path.bytes.dropFirst(low.bytes.count).prefix { $0 != UInt8(ascii: "/") })
      children[child, default: (0, 0)].files += files
      if child == path { children[child]?.id = id }
    }
    let named = children.filter { $0.value.files > 0 }.map {
      (order: FilePath(bytes: FoldedText($0.key.name.text).sortKey), path: $0.key, child: $0.value)
    }
    var listing = Listing(
      try named.sorted { ($0.order, $0.path) < ($1.order, $1.path) }.map { _, path, child in
        var item = SourceItem(path: path, isFolder: true)
        item.files = child.files
        item.imported = try database.ints(
          "SELECT count(*) FROM songs WHERE path > ? AND path < ? AND +place = 1 AND NOT missing",
          path.below.low,
          path.below.high)[0]
        return (RowID(.folder, child.id), Row.item(item))
      })
    listing.add(
      try database.ints("SELECT f.id FROM \(Self.located) WHERE d.path = ? ORDER BY f.name", folder)
        .map {
          RowID(.file, $0)
        }, heading: nil)
    return listing
  }

  /// Files whose paths have all the words, those that have them in their name first.
  package func search(_ query: SearchQuery, below folder: FilePath?, limit: Int) throws -> [Int] {
    guard let match = MatchExpression(query, usingFields: false)?.text else { return [] }
    let folder = folder ?? "/"
    let sql = """
      SELECT f.id FROM file_index i CROSS JOIN files f ON f.id = i.rowid CROSS JOIN folders d ON d.id = f.folder_id
      WHERE file_index MATCH ? AND (d.path = ? OR d.path > ? AND d.path < ?) LIMIT ?
      """
    return try ["name : (\(match))", match].flatMap {
      try database.ints(sql, $0, folder, folder.below.low, folder.below.high, limit)
    }.uniqued()
  }
}
