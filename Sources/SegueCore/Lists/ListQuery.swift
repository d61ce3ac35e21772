package enum SortOrder: String, CaseIterable, Sendable {
  case title, artist, album, year, added, length, plays, played, rating
}

/// Says which rows a list has, and in what order.
package struct ListQuery: Hashable, Sendable {
  package enum Scope: Hashable, Sendable {
    case playlists, artists, albums, songs, genres, composers
    /// The sources' folders, or what is in the only one.
    case folders
    /// The songs that are there more than once, each beside its twins.
    case duplicates
    /// Artists, albums, playlists and songs together.
    case everything
    case playlist(PlaylistID)
    case artist(ArtistID)
    case artistNamed(String)
    /// An artist's page, with each album's songs below it.
    case discography(ArtistID)
    case album(AlbumID)
    case genre(GenreID)
    case composer(ComposerID)
    case work(WorkID)
    /// The library's folders and songs that are directly in a folder.
    case songFolder(FilePath)
    case queue
    /// What has been heard, the newest first.
    case history
    case stations
    case sources
    /// All that is directly in a folder, imported or not.
    case folder(FilePath)
    /// The files of all sources, or of those below one folder.
    case paths(below: FilePath?)
    case skipped

    /// Whether the other rows among its songs are only ways to go on, and add nothing to play.
    package var playsOnlyItsSongs: Bool {
      if case .discography = self { true } else { self == .everything }
    }
  }

  package var scope: Scope
  /// What was typed into the search box.
  package var filter: String
  /// Nil is the list's own order.
  package var order: SortOrder?
  package var isReversed: Bool = false

  package init(_ scope: Scope, filter: String = "", order: SortOrder? = nil) {
    self.scope = scope
    self.filter = filter
    self.order = order
  }

  /// Takes an order's name, which "reversed" may follow, or "none" for the list's own.
  package mutating func sort(by text: String) throws {
    var words = text.lowercased().split(separator: " ")
    let reverses = words.count > 1 && words.last == "reversed"
    if reverses { words.removeLast() }
    let name = words.joined(separator: " ")
    order = name == "none" ? nil : try Arguments.choice(name, "sort") as SortOrder
    isReversed = reverses && order != nil
  }
}
