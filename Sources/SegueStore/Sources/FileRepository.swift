import SegueCore

/// The path index: the folders, audio files, cue sheets and playlists that scans have seen,
/// imported or not.
package struct FileRepository {
  /// A file as the path index has it.
  package struct IndexedFile: Sendable {
    package let id: FileID
    /// As when this version of the reader read it. Nil if it has not.
    package let stamp: FileStamp?
    package let isSkipped: Bool
    package let isAudio: Bool
  }

  /// Files of one folder that the index lacks.
  package struct Addition {
    let folder: FolderID
    let path: FilePath
    let files: [(name: FilePath, isAudio: Bool)]

    package init(folder: FolderID, path: FilePath, files: [(name: FilePath, isAudio: Bool)]) {
      self.folder = folder
      self.path = path
      self.files = files
    }
  }

  private struct NewFile {
    let folder: FolderID
    let name: FilePath
    let isAudio: Bool
  }

  /// Files, as `f`, with their folders, as `d`.
  static let located: String = "files f JOIN folders d ON d.id = f.folder_id"

  private static let table: Table<NewFile> = Table(
    "files",
    columns: [
      .init("folder_id") { $0.folder },
      .init("name") { $0.name },
      .init("is_audio") { $0.isAudio },
    ])

  let database: Database
}

// MARK: - Reading

extension FileRepository {
  /// The folders of a source at or below a path.
  package func folders(of source: SourceID, below path: FilePath) throws -> [FilePath: FolderID] {
    var folders: [FilePath: FolderID] = [:]
    let sql = "SELECT id, path FROM folders WHERE source_id = ? AND \(Subtree.holds("path"))"
    try database.forEachRow(sql, source, Subtree(path)) { row in
      folders[row["path"]] = row["id"] as FolderID
    }
    return folders
  }

  package func folder(_ path: FilePath, of source: SourceID) throws -> FolderID? {
    try database.value("SELECT id FROM folders WHERE path = ? AND source_id = ?", path, source)
  }

  /// By name.
  package func files(in folder: FolderID) throws -> [FilePath: IndexedFile] {
    var files: [FilePath: IndexedFile] = [:]
    let sql = """
      SELECT id, name, size, modified, size IS NOT NULL AND reader = ? AS is_read,
        reason IS NOT NULL AS is_skipped, is_audio
      FROM files WHERE folder_id = ?
      """
    try database.forEachRow(sql, ReaderVersion.current, folder) { row in
      let stamp = row["is_read"] ? FileStamp(size: row["size"], modified: row["modified"]) : nil
      files[row["name"]] = IndexedFile(
        id: row["id"], stamp: stamp, isSkipped: row["is_skipped"], isAudio: row["is_audio"])
    }
    return files
  }

  /// How many audio files it has.
  package func count(in source: SourceID) throws -> Int {
    try database.number(
      "SELECT count(*) FROM \(Self.located) WHERE source_id = ? AND is_audio", source)
  }

  /// Whether an earlier Segue, which learned less from them, has read any of its files.
  package func hasOutdatedReadings(in source: SourceID) throws -> Bool {
    try database.exists(
      "SELECT 1 FROM \(Self.located) WHERE source_id = ? AND size NOT NULL AND reader != ?",
      source, ReaderVersion.current)
  }

  func isListed(_ path: FilePath) throws -> Bool {
    try database.exists(
      "SELECT 1 FROM \(Self.located) WHERE d.path = ? AND name = ?", path.parent, path.name)
  }

  func skippedCount(in source: SourceID) throws -> Int {
    try database.number(
      "SELECT count(*) FROM \(Self.located) WHERE source_id = ? AND reason IS NOT NULL", source)
  }
}

// MARK: - Adding

extension FileRepository {
  package func addFolder(_ path: FilePath, to source: SourceID) throws -> FolderID {
    if let known = try folder(path, of: source) { return known }
    try database.run("INSERT INTO folders (source_id, path) VALUES (?, ?)", source, path)
    return FolderID(rawValue: database.lastID)
  }

  /// Gives the new entries, folder by folder.
  package func addFiles(_ additions: [Addition]) throws -> [[IndexedFile]] {
    let files = additions.flatMap { addition in
      addition.files.map { NewFile(folder: addition.folder, name: $0.name, isAudio: $0.isAudio) }
    }
    try Self.table.insert(files, into: database)

    // They were numbered in the order that they were inserted.
    var number = database.lastID - files.count
    return try additions.map { addition in
      let folder = Text(FoldedText(addition.path.text).indexed)
      return try addition.files.map { name, isAudio in
        number += 1
        let id = FileID(rawValue: number)
        try index(id, named: name, in: folder)
        return IndexedFile(id: id, stamp: nil, isSkipped: false, isAudio: isAudio)
      }
    }
  }

  private func index(_ id: FileID, named name: FilePath, in folder: Text) throws {
    try database.run("INSERT INTO file_index (rowid, path, name) VALUES (?, ?, ?)") { parameters in
      parameters.add(id)
      parameters.add(folder)
      parameters.add(Text(FoldedText(name.text).indexed))
    }
  }

  /// Notes how reading a file went. A nil stamp has the next scan read it again. False if the file
  /// has left the index meanwhile.
  @discardableResult
  package func noteReading(
    of id: FileID, stamp: FileStamp?, isAudio: Bool, skippedFor reason: String?
  ) throws -> Bool {
    let sql = """
      UPDATE files SET size = ?, modified = ?, reader = ?, is_audio = ?, reason = ? WHERE id = ?
      """
    try database.run(sql) { parameters in
      parameters.add(stamp?.size)
      parameters.add(stamp?.modified)
      parameters.add(ReaderVersion.current)
      parameters.add(isAudio)
      parameters.add(reason)
      parameters.add(id)
    }
    return database.changes > 0
  }
}

// MARK: - Removing

extension FileRepository {
  /// Has a file read again, should it return after its song has gone on without it.
  func forgetReading(at location: Location) throws {
    guard let path = location.filePath else { return }
    let sql = """
      UPDATE files SET size = NULL
      WHERE name = ? AND folder_id IN (SELECT id FROM folders WHERE path = ?)
      """
    try database.run(sql, path.name, path.parent)
  }

  /// Forgets files that have gone, and marks their assets as missing.
  package func markGone(_ files: some Collection<(id: FileID, path: FilePath)>) throws {
    for file in files {
      try database.assets.markMissing(at: file.path)
    }
    try remove(files: files.map(\.id))
  }

  package func remove(folders: [FolderID]) throws {
    for folder in folders {
      try database.run("DELETE FROM files WHERE folder_id = ?", folder)
      try database.run("DELETE FROM folders WHERE id = ?", folder)
    }
    try emptySearchIndexIfUnused()
  }

  /// Drops all that the index has of a source. Its next scan makes it anew.
  func removeAll(of source: SourceID) throws {
    try remove(folders: database.column("SELECT id FROM folders WHERE source_id = ?", source))
  }

  /// Marks as missing the assets of a source that no file in the index stands for.
  package func markUnlisted(of source: SourceID) throws {
    let assets: [(id: AssetID, path: FilePath)] = try database.rows(
      """
      SELECT id, location FROM assets
      WHERE source_id = ? AND NOT missing AND NOT \(SongSQL.isOffline)
      """, source
    ) { (id: $0["id"], path: $0["location"]) }
    guard !assets.isEmpty else { return }

    // Hashes take less memory than a million paths.
    var listed: Set<Int> = []
    let sql = "SELECT d.path, f.name FROM \(Self.located) WHERE d.source_id = ?"
    try database.forEachRow(sql, source) { row in
      let path: FilePath = row["path"] / row["name"]
      listed.insert(path.bytes.stableHash())
    }
    for asset in assets where !listed.contains(asset.path.bytes.stableHash()) {
      try database.assets.markMissing(asset.id)
    }
  }

  private func remove(files: [FileID]) throws {
    for id in files {
      try database.run("DELETE FROM files WHERE id = ?", id)
    }
    try emptySearchIndexIfUnused()
  }

  /// The search index cannot forget single files.
  private func emptySearchIndexIfUnused() throws {
    guard try !database.exists("SELECT 1 FROM files") else { return }
    try database.run("INSERT INTO file_index (file_index) VALUES ('delete-all')")
  }
}
