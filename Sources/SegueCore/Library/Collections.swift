package struct Album: Equatable, Sendable {
  package static let variousArtists: String = "Various Artists"

  package var id: AlbumID
  package var title: String
  package var artist: String?
  package var year: Int?
  /// What tells it from the other albums of its title and artist, if there are any.
  package var edition: String?
  package var totals: Totals = Totals()
  /// Whether any of its songs is.
  package var isAvailable: Bool = true
  /// The song whose cover stands for it.
  package var coverSong: SongID?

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

package struct Composer: Equatable, Sendable {
  package var id: ComposerID
  package var name: String
  package var works: Int = 0
  package var totals: Totals = Totals()

  package init(id: ComposerID, name: String) {
    self.id = id
    self.name = name
  }
}

/// A composition of one composer, with all its recordings.
package struct Work: Equatable, Sendable {
  package var id: WorkID
  package var name: String
  package var recordings: Int = 0
  /// The song whose cover stands for it.
  package var coverSong: SongID?
  package var totals: Totals = Totals()

  package init(id: WorkID, name: String) {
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
  /// The file in a source that it follows, or its path on a server.
  package var file: FilePath?
  package var isBuiltIn: Bool = false
  package var totals: Totals = Totals()

  package init(id: PlaylistID, name: String, search: String? = nil) {
    self.id = id
    self.name = name
    self.search = search
  }

  package var isSmart: Bool { search != nil }
  package var isFavourites: Bool { isBuiltIn && search == "is:favourite" }
}

/// A folder that has songs of the library in it, or further down.
package struct SongFolder: Equatable, Sendable {
  package var path: FilePath
  package var totals: Totals = Totals()
  /// The song whose cover stands for it.
  package var coverSong: SongID?

  package init(path: FilePath) {
    self.path = path
  }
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
