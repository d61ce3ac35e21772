/// Some songs, in order.
package enum Selection: Equatable, Sendable {
  /// Files, folders, playlist files and URLs.
  case locations([Location], cache: CacheMode? = nil)
  /// Songs, albums, artists and anything else that has songs in it.
  case rows([RowID])
  /// A whole list, however little of it is loaded.
  case list(ListQuery)
  /// All that a search finds as it was typed, best first.
  case search(String)
  case ids([SongID])
  case playing
}

/// Entries of the queue or a playlist: by id from the screen, or by position (from 1) from the
/// command line.
package enum EntryChoice: Equatable, Sendable {
  case ids(Set<EntryID>)
  case position(Int)
}

/// A playlist: by id from the screen, or by name from the command line.
package enum PlaylistChoice: Equatable, Sendable {
  case id(PlaylistID)
  case named(String)
}
