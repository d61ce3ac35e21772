import SegueCore

extension Services {
  var playback: PlaybackCommands {
    PlaybackCommands(queue: queue, library: library, editQueue: editQueue, findSongs: findSongs)
  }

  private func findSongs(
    in selection: Selection, from row: RowID?, console: Console
  ) throws -> PlaybackCommands.Found {
    guard case .paths(let paths, _) = selection else {
      let found = try songs(in: selection, from: row, console: console)
      return PlaybackCommands.Found(songs: found.songs, start: found.start)
    }
    let found = try songs(at: paths.asPaths, console: console)
    guard !found.songs.isEmpty else { throw Failure("There is nothing to play in \(paths[0])") }
    return PlaybackCommands.Found(songs: found.songs, failureCount: found.failures.count)
  }
}
