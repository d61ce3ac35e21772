import SegueCore

/// A playlist with its entries.
package struct PlaylistContents: Equatable, Sendable {
  package var playlist: Playlist
  package var entries: EntryList

  package init(playlist: Playlist, entries: EntryList = EntryList()) {
    self.playlist = playlist
    self.entries = entries
  }

  package mutating func append(_ songs: [SongID]) {
    let last = entries.entries.map(\.id.rawValue).max() ?? 0
    let new = zip((last + 1)..., songs).map { number, song in
      Entry(id: EntryID(rawValue: number), song: song)
    }
    entries.insert(new, at: entries.count)
  }
}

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
    return try all().first { $0.name.lowercased() == wanted }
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
    let last = try database.number("SELECT seq FROM sqlite_sequence WHERE name = 'playlists'")
    return PlaylistID(rawValue: last + 1)
  }

  /// Makes, changes or, given nil, deletes a playlist, and gives what it was.
  package func set(_ id: PlaylistID, to new: PlaylistContents?) throws -> PlaylistContents? {
    let old = try playlist(id).map(contents)
    if let playlist = new?.playlist {
      try database.run(
        "INSERT OR REPLACE INTO playlists VALUES (?, ?, ?, ?, ?)",
        id, playlist.name, playlist.search, playlist.order?.rawValue, playlist.isBuiltIn)
    } else {
      try database.run("DELETE FROM playlists WHERE id = ?", id)
    }
    try setEntries(of: id, to: new?.entries.entries ?? [], from: old?.entries.entries ?? [])
    return old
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

extension Playlist {
  fileprivate init(_ row: ResultRow) {
    self.init(id: row["id"], name: row["name"], search: row["search"])
    order = SortOrder(rawValue: row["sort"])
    isBuiltIn = row["built_in"]
  }
}
