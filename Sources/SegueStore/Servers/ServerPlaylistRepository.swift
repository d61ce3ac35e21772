import SegueCore

/// The playlists that follow a server's.
package struct ServerPlaylistRepository {
  let database: Database

  /// The `print` is nil where a server does not tell when a playlist changes.
  package func isUpToDate(_ file: FilePath, print: Int?) throws -> Bool {
    let sql = """
      SELECT 1 FROM server_playlists JOIN playlists USING (file) WHERE file = ? AND print = ?
      """
    return try database.exists(sql, file, print)
  }

  /// Gives whether that has changed anything.
  package func set(_ file: FilePath, named name: String, to songs: [SongID], print: Int?) throws
    -> Bool
  {
    try database.run("INSERT OR REPLACE INTO server_playlists VALUES (?, ?)", file, print)
    let playlists = database.playlists
    let known = try playlists.playlist(following: file)
    let knownSongs: [SongID]? = try known.map(playlists.contents)?.entries.map(\.song)
    guard knownSongs != songs else { return false }

    try playlists.follow(file, with: songs) {
      try Playlist(id: playlists.unusedID(), name: playlists.unusedName(like: name))
    }
    return true
  }

  /// Gives whether there were any.
  package func deleteAll(below root: FilePath, but kept: Set<FilePath>) throws -> Bool {
    let gone = try database.playlists.all().filter { playlist in
      playlist.file.map { root.contains($0) && !kept.contains($0) } ?? false
    }
    for playlist in gone {
      try database.run("DELETE FROM server_playlists WHERE file = ?", playlist.file)
      _ = try database.playlists.set(playlist.id, to: nil)
    }
    return !gone.isEmpty
  }
}
