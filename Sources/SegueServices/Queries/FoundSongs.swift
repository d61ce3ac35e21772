import SegueCore
import SegueStore

/// The songs that a selection means, in order.
struct FoundSongs {
  var songs: [SongID] = []
  /// The index of the song that was chosen to be first, if one was.
  var start: Int?
  /// How many of the locations that were named gave no songs.
  var failureCount: Int = 0
}

extension FoundSongs {
  /// The songs of some rows, starting with the first of the row `chosen`.
  init(in rows: RowList, from chosen: RowID? = nil, database: Database) throws {
    self.init()
    for index in rows.indices {
      if rows[index] == chosen { start = songs.count }
      let content = rows.content(at: index)
      if let song = content.songID {
        songs.append(song)
      } else {
        songs += try database.lists.songs(of: content)
      }
    }
  }
}
