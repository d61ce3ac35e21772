package struct Album: Equatable, Sendable {
  package static let variousArtists: String = "Various Artists"

  package var id: AlbumID
  package var title: String
  package var artist: String?
  package var year: Int?
  package var totals: Totals = Totals()
  /// Whether any of its songs is.
  package var isAvailable: Bool = true

  package init(id: AlbumID, title: String) {
    self.id = id
    self.title = title
  }
}

package struct Artist: Equatable, Sendable {
  package var id: ArtistID
  package var name: String
  package var albums: Int = 0
  package var totals: Totals = Totals()

  package init(id: ArtistID, name: String) {
    self.id = id
    self.name = name
  }
}

package struct Genre: Equatable, Sendable {
  package var id: GenreID
  package var name: String
  package var totals: Totals = Totals()

  package init(id: GenreID, name: String) {
    self.id = id
    self.name = name
  }
}

package struct Playlist: Equatable, Sendable {
  package var id: PlaylistID
  package var name: String
  /// The search that a smart playlist follows.
  package var search: String?
  package var order: SortOrder?
  package var isBuiltIn: Bool = false
  package var totals: Totals = Totals()

  package init(id: PlaylistID, name: String, search: String? = nil) {
    self.id = id
    self.name = name
    self.search = search
  }

  package var isSmart: Bool { search != nil }
}

/// What some songs add up to.
package struct Totals: Equatable, Sendable {
  package var songs: Int
  package var duration: Double

  package init(songs: Int = 0, duration: Double = 0) {
    self.songs = songs
    self.duration = duration
  }

  /// Counts one more song.
  package mutating func add(duration: Double) {
    songs += 1
    self.duration += duration
  }

  package var summary: String {
    let count = Wording.count(songs, "song")
    return duration > 0 ? "\(count) · \(Wording.span(duration))" : count
  }
}
