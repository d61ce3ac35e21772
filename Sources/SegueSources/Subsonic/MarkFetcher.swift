import SegueCore
import SegueMedia
import SegueStore

/// Fetches what the listener has done elsewhere, as far as a server tells without listing all its
/// songs: the favourites, and the albums that have been played since the last sync.
struct MarkFetcher {
  private static let recentAlbums: Int = 100
  /// Without dates to go by, only the latest albums are looked at.
  private static let undatedAlbums: Int = 5
  /// Allows for clocks that differ, and for a play that was dated by its start.
  private static let slackSeconds: Int = 60 * 60

  let visit: ServerVisit

  func fetch() throws {
    try visit.client.unlessRefused(fetchFavourites)
    try visit.client.unlessRefused(fetchRecentPlays)
  }

  private func fetchFavourites() throws {
    var songs: [ServerSong] = []
    try visit.client.forEachStarredSong { song in
      var starred = song
      starred.marks.isStarred = true
      songs.append(starred)
    }
    try take(songs)
    try visit.write { try $0.marks(on: visit.server.id).unstarAll(but: Set(songs.map(\.id))) }
  }

  private func fetchRecentPlays() throws {
    let since = (visit.source.lastSync ?? 0) - Self.slackSeconds
    let albums = try visit.client.albums(by: "recent", count: Self.recentAlbums)
    for (index, album) in albums.enumerated() {
      let isRecent: Bool = album.lastPlayed.map { $0 >= since } ?? (index < Self.undatedAlbums)
      guard isRecent else { return }
      try take(visit.client.songs(on: album).songs)
    }
  }

  private func take(_ songs: [ServerSong]) throws {
    try visit.write { try songs.count(where: $0.marks(on: visit.server.id).take) > 0 }
  }
}
