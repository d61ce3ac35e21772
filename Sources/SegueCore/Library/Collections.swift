package struct Album: Equatable, Sendable, JSONConvertible {
  package static let variousArtists: String = "Various Artists"

  package var id: Int
  package var title: String
  package var artist: String?
  package var year: Int?
  package var totals: Totals = Totals()
  package var isAvailable: Bool = true

  package init(id: Int, title: String) {
    self.id = id
    self.title = title
  }

  package var json: JSON {
    JSON([
      "id": id, "album": title, "album_artist": artist, "year": year, "tracks": totals.songs,
      "duration": totals.duration,
    ])
  }
}

/// An artist or a genre: a name with songs under it.
package struct Grouping: Equatable, Sendable {
  package var id: Int
  package var name: String
  package var albums: Int = 0
  package var totals: Totals = Totals()

  package init(id: Int, name: String) {
    self.id = id
    self.name = name
  }
}

package struct Playlist: Equatable, Sendable, JSONConvertible {
  package var id: Int
  package var name: String
  /// The search that a smart playlist follows.
  package var search: String?
  package var order: SortOrder?
  package var isBuiltIn: Bool = false
  package var totals: Totals = Totals()

  package init(id: Int, name: String, search: String? = nil) {
    self.id = id
    self.name = name
    self.search = search
  }

  package var json: JSON {
    JSON([
      "id": id, "name": name, "tracks": totals.songs, "duration": totals.duration, "search": search,
      "built_in": isBuiltIn,
    ])
  }
}

package struct Totals: Equatable, Sendable {
  package var songs: Int
  package var duration: Double

  package init(songs: Int = 0, duration: Double = 0) {
    self.songs = songs
    self.duration = duration
  }

  package var summary: String {
    Wording.count(songs, "song") + (duration > 0 ? " · " + Wording.span(duration) : "")
  }
}
