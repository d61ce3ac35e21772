import SegueCore

/// A playlist with its entries.
package struct PlaylistContents: Equatable, Sendable {
  package var playlist: Playlist
  package var entries: EntryList

  package init(playlist: Playlist, entries: EntryList = EntryList()) {
    self.playlist = playlist
    self.entries = entries
  }

  package mutating func append(_ songs: [Int]) {
    let first = (entries.entries.map(\.id).max() ?? 0) + 1
    entries.insert(zip(first..., songs).map { Entry(id: $0, song: $1) }, at: entries.count)
  }
}

package struct PlaylistRepository {
  let database: Database
}

extension PlaylistRepository {
  /// The listener's own playlists by name, then the built-in ones; without their totals.
  package func all() throws -> [Playlist] {
    let playlists = try database.all("SELECT id, name, search, sort, built_in FROM playlists") {
      row in
      var playlist = Playlist(id: row.int(), name: row.text(), search: row.optionalText())
      (playlist.order, playlist.isBuiltIn) = (SortOrder(rawValue: row.text()), row.bool())
      return (
        order: FilePath(bytes: [playlist.isBuiltIn ? 1 : 0] + FoldedText(playlist.name).sortKey),
        playlist: playlist
      )
    }
    return playlists.sorted { ($0.order, $0.playlist.id) < ($1.order, $1.playlist.id) }.map(
      \.playlist)
  }

  package func find(_ name: String) throws -> Playlist? {
    let wanted = (name.tidied ?? "").lowercased()
    return try all().first { $0.name.lowercased() == wanted }
  }

  package func named(_ name: String) throws -> Playlist {
    if let playlist = try find(name) { return playlist }
    let hint = Wording.suggestion(for: name, among: try all().map(\.name))
    throw Failure("There is no playlist \"\(name.withoutControls)\".\(hint)", kind: .notFound)
  }

  package func chosen(_ choice: PlaylistChoice) throws -> Playlist {
    switch choice {
    case .named(let name):
      return try named(name)
    case .id(let id):
      if let playlist = try all().first(where: { $0.id == id }) { return playlist }
      throw Failure("That playlist has been deleted", kind: .notFound)
    }
  }

  package func contents(_ id: Int) throws -> PlaylistContents? {
    guard let playlist = try all().first(where: { $0.id == id }) else { return nil }
    let sql =
      "SELECT entry_id, song_id FROM playlist_entries WHERE playlist_id = ? ORDER BY position"
    return PlaylistContents(
      playlist: playlist,
      entries: EntryList(try database.all(sql, id) { Entry(id: $0.int(), song: $0.int()) }))
  }

  package func unusedID() throws -> Int {
    try database.ints("SELECT seq + 1 FROM sqlite_sequence WHERE name = 'playlists'")[0]
  }

  /// Makes, changes or, given nil, deletes a playlist, and gives what it was. Only entries that differ are written.
  package func set(_ id: Int, to new: PlaylistContents?) throws -> PlaylistContents? {
    let old = try contents(id)
    try database.run(
      "DELETE FROM playlist_entries WHERE playlist_id = ? AND position >= ?", id,
      new?.entries.count ?? 0)
    guard let new else {
      try database.run("DELETE FROM playlists WHERE id = ?", id)
      return old
    }
    let playlist = new.playlist
    try database.run(
      "INSERT OR REPLACE INTO playlists VALUES (?, ?, ?, ?, ?)", id, playlist.name, playlist.search,
      playlist.order?.rawValue, playlist.isBuiltIn)
    let before = old?.entries.entries ?? []
    for (position, entry) in new.entries.entries.enumerated() where before[safe: position] != entry
    {
      try database.run(
        "INSERT OR REPLACE INTO playlist_entries VALUES (?, ?, ?, ?)", id, position, entry.id,
        entry.song)
    }
    return old
  }
}
