import SegueCore
import SegueStore

/// Playback only ever reads, and a reader never waits for the writer.
extension Library: SongLookup {
  func songs(_ ids: Set<SongID>) throws -> [SongID: Song] {
    try read { database in
      var songs: [SongID: Song] = [:]
      for id in ids {
        songs[id] = try database.songs.song(id)
      }
      return songs
    }
  }

  func tracksOfSupersededDiscs() throws -> [SongID: [SongID]] {
    try read { try $0.divisions.tracksOfSupersededDiscs() }
  }

  func placeToResume(in entries: Slice<PlayQueue.Walk>) throws -> Entry? {
    let place = try read { try $0.books.placeToResume(in: entries.lazy.map(\.song)) }
    return place.map { entries[entries.startIndex + $0] }
  }

  func albums(of entries: [Entry]) throws -> [[Entry]] {
    try read { try $0.songs.albums(of: entries) }
  }

  func firstAvailable(_ limit: Int, of entries: PlayQueue.Walk) throws -> [Entry] {
    try read { database in
      var available: [Entry] = []
      for entry in entries where try database.songs.isAvailable(entry.song) {
        available.append(entry)
        if available.count == limit { break }
      }
      return available
    }
  }
}
