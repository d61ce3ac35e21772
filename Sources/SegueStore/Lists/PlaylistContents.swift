import SegueCore

/// A playlist with its entries.
package struct PlaylistContents: Equatable, Sendable {
  package var playlist: Playlist
  package var entries: EntryList

  package init(playlist: Playlist, entries: EntryList = EntryList()) {
    self.playlist = playlist
    self.entries = entries
  }

  package init(of playlist: Playlist, holding songs: [SongID]) {
    self.init(playlist: playlist)
    append(songs)
  }

  var nextEntryID: EntryID {
    EntryID(rawValue: (entries.entries.map(\.id.rawValue).max() ?? 0) + 1)
  }

  package mutating func append(_ songs: [SongID]) {
    let new = zip(nextEntryID.rawValue..., songs).map { number, song in
      Entry(id: EntryID(rawValue: number), song: song)
    }
    entries.insert(new, at: entries.count)
  }
}
