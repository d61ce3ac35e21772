import SegueCore

package struct PlaylistRepository {
  let database: Database
}

// MARK: - Finding

extension PlaylistRepository {
  /// The listener's own playlists by name, then the built-in ones; without their totals.
  package func all() throws -> [Playlist] {
    let playlists = try database.rows("SELECT * FROM playlists ORDER BY id", read: Playlist.init)
      .sorted(byName: \.name)
    return playlists.filter { !$0.isBuiltIn } + playlists.filter(\.isBuiltIn)
  }

  package func playlist(_ id: PlaylistID) throws -> Playlist? {
    try database.rows("SELECT * FROM playlists WHERE id = ?", id, read: Playlist.init).first
  }

  /// Case and spacing do not count.
  package func playlist(named name: String) throws -> Playlist? {
    let wanted = (name.tidied ?? "").lowercased()
    let playlists = try database.rows("SELECT * FROM playlists", read: Playlist.init)
    return playlists.first { $0.name.lowercased() == wanted }
  }

  /// It is an error if there is no such playlist.
  package func chosen(_ choice: PlaylistChoice) throws -> Playlist {
    switch choice {
    case .id(let id):
      if let playlist = try playlist(id) { return playlist }
      throw Failure("That playlist has been deleted", kind: .notFound)
    case .named(let name):
      if let playlist = try playlist(named: name) { return playlist }
      let hint = Wording.suggestion(for: name, among: try all().map(\.name))
      throw Failure("There is no playlist \"\(name.withoutControls)\".\(hint)", kind: .notFound)
    }
  }

  package func contents(of playlist: Playlist) throws -> PlaylistContents {
    let sql = """
      SELECT entry_id, song_id FROM playlist_entries WHERE playlist_id = ? ORDER BY position
      """
    let entries = try database.rows(sql, playlist.id) { row in
      Entry(id: row["entry_id"], song: row["song_id"])
    }
    return PlaylistContents(playlist: playlist, entries: EntryList(entries))
  }
}

// MARK: - Editing

extension PlaylistRepository {
  /// An id that no playlist has ever had.
  package func unusedID() throws -> PlaylistID {
    PlaylistID(rawValue: try database.highestID(everIn: "playlists") + 1)
  }

  /// The name itself, or else the first of "name 2", "name 3" and so on that is free.
  package func unusedName(like name: String, besides unstored: [String] = []) throws -> String {
    let taken = Set(unstored.map { $0.lowercased() })
    var candidate = name
    var number = 1
    while try taken.contains(candidate.lowercased()) || playlist(named: candidate) != nil {
      number += 1
      candidate = "\(name) \(number)"
    }
    return candidate
  }

  /// Makes, changes or, given nil, deletes a playlist, and gives what it was.
  package func set(_ id: PlaylistID, to new: PlaylistContents?) throws -> PlaylistContents? {
    let old = try playlist(id).map(contents)
    if let playlist = new?.playlist {
      try database.run(
        "INSERT OR REPLACE INTO playlists VALUES (?, ?, ?, ?, ?, ?)",
        id, playlist.name, playlist.search, playlist.order?.rawValue, playlist.isBuiltIn,
        playlist.file)
    } else {
      try database.run("DELETE FROM playlists WHERE id = ?", id)
    }
    try setEntries(of: id, to: new?.entries.entries ?? [], from: old?.entries.entries ?? [])
    return old
  }

  /// Puts several songs wherever one is listed.
  func replace(_ song: SongID, with songs: [SongID]) throws {
    let ids: [PlaylistID] = try database.column(
      "SELECT DISTINCT playlist_id FROM playlist_entries WHERE song_id = ?", song)
    for var contents in try ids.compactMap(playlist).map(contents) {
      var queue = PlayQueue(listed: contents.entries, nextID: contents.nextEntryID)
      queue.expand([song: songs])
      contents.entries = queue.listed
      _ = try set(contents.playlist.id, to: contents)
    }
  }

  /// Writes only the entries that differ.
  private func setEntries(of id: PlaylistID, to new: [Entry], from old: [Entry]) throws {
    try database.run(
      "DELETE FROM playlist_entries WHERE playlist_id = ? AND position >= ?", id, new.count)
    for (position, entry) in new.enumerated() where old[safe: position] != entry {
      try database.run(
        "INSERT OR REPLACE INTO playlist_entries VALUES (?, ?, ?, ?)",
        id, position, entry.id, entry.song)
    }
  }
}

// MARK: - Following files

extension PlaylistRepository {
  package func playlist(following file: FilePath) throws -> Playlist? {
    try database.rows("SELECT * FROM playlists WHERE file = ?", file, read: Playlist.init).first
  }

  /// Gives the playlist that follows a file these songs. `blank` makes it if there is none yet.
  package func follow(_ file: FilePath, with songs: [SongID], orMake blank: () throws -> Playlist)
    throws
  {
    var follower: Playlist = try playlist(following: file) ?? blank()
    follower.file = file
    _ = try set(follower.id, to: PlaylistContents(of: follower, holding: songs))
  }

  package func deleteThoseOfUnlistedFiles(below root: FilePath) throws {
    for playlist in try ofUnlistedFiles(below: root) { _ = try set(playlist.id, to: nil) }
  }

  /// The playlists that follow files which have gone.
  package func ofUnlistedFiles(below root: FilePath) throws -> [Playlist] {
    let sql = "SELECT * FROM playlists WHERE \(Subtree.holds("file"))"
    return try database.rows(sql, Subtree(root), read: Playlist.init).filter { playlist in
      try !database.files.isListed(playlist.file ?? root)
    }
  }
}

extension Playlist {
  fileprivate init(_ row: ResultRow) {
    self.init(id: row["id"], name: row["name"], search: row["search"])
    order = SortOrder(rawValue: row["sort"])
    isBuiltIn = row["built_in"]
    file = row["file"]
  }
}
