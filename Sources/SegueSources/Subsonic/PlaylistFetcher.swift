import SegueCore
import SegueMedia
import SegueStore

/// Keeps a playlist in step with each of a server's.
struct PlaylistFetcher {
  let visit: ServerVisit

  /// A playlist that is unchanged may name songs that the library has only now.
  func fetch(evenIfUnchanged: Bool) throws {
    guard let playlists = try visit.client.unlessRefused(visit.client.playlists) else { return }
    var files: Set<FilePath> = []
    let named = playlists.map { (playlist: $0, file: unusedFile(for: $0, beside: &files)) }
    try visit.write { try $0.serverPlaylists.deleteAll(below: visit.source.path, but: files) }

    for (playlist, file) in named {
      let isKnown = try visit.library.read {
        try $0.serverPlaylists.isUpToDate(file, print: playlist.print)
      }
      guard evenIfUnchanged || !isKnown else { continue }
      try visit.client.unlessRefused { try fetch(playlist, as: file) }
    }
  }

  /// It goes by its name, which outlasts a change of the server's ids.
  private func unusedFile(for playlist: ServerPlaylist, beside files: inout Set<FilePath>)
    -> FilePath
  {
    let file = visit.source.path / FilePath(playlist.name.replacing("/", with: "_"))
    if files.insert(file).inserted { return file }
    let namesake = file.appending(" (\(playlist.id.utf8.stableName()))")
    files.insert(namesake)
    return namesake
  }

  private func fetch(_ playlist: ServerPlaylist, as file: FilePath) throws {
    var ids: [String] = []
    try visit.client.forEachSong(in: playlist) { ids.append($0.id) }
    try visit.write { database in
      let known = database.serverSongs(of: visit.server.id)
      let songs = try ids.prefix(Limits.playlistEntries).compactMap(known.song(withID:)).map(\.song)
      return try database.serverPlaylists.set(
        file, named: playlist.name, to: songs, print: playlist.print)
    }
  }
}
