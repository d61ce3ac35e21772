import SegueCore

/// The ways into the library, in the order of the section bar.
enum LibrarySection: Int, CaseIterable, Sendable {
  case playlists, artists, albums, songs, genres

  /// The section that shows what `list SUBJECT` prints, if one does.
  init?(listing subject: ReportCommand.Subject) {
    switch subject {
    case .playlists: self = .playlists
    case .artists: self = .artists
    case .albums: self = .albums
    case .songs: self = .songs
    case .genres: self = .genres
    case .sources, .skipped, .queue, .devices: return nil
    }
  }

  /// Also what the last section is saved as.
  var title: String {
    switch self {
    case .playlists: "Playlists"
    case .artists: "Artists"
    case .albums: "Albums"
    case .songs: "Songs"
    case .genres: "Genres"
    }
  }

  var scope: ListQuery.Scope {
    switch self {
    case .playlists: .playlists
    case .artists: .artists
    case .albums: .albums
    case .songs: .songs
    case .genres: .genres
    }
  }

  /// After the last comes the first.
  var next: LibrarySection { advanced(by: 1) }
  var previous: LibrarySection { advanced(by: Self.allCases.count - 1) }

  private func advanced(by steps: Int) -> LibrarySection {
    Self.allCases[(rawValue + steps) % Self.allCases.count]
  }
}
