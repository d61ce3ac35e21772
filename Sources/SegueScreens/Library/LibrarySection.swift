import SegueCore

/// The ways into the library, in the order of the section bar.
enum LibrarySection: String, CaseIterable, Sendable {
  case playlists, artists, albums, songs, genres, composers, folders, stations, history

  /// The section that shows what `list SUBJECT` prints, if one does.
  init?(listing subject: ReportCommand.Subject) {
    self.init(rawValue: subject.rawValue)
  }

  /// Also what the last section is saved as.
  var title: String { rawValue.capitalized }
  var position: Int { Self.allCases.firstIndex(of: self) ?? 0 }

  var scope: ListQuery.Scope {
    switch self {
    case .playlists: .playlists
    case .artists: .artists
    case .albums: .albums
    case .songs: .songs
    case .genres: .genres
    case .composers: .composers
    case .folders: .folders
    case .stations: .stations
    case .history: .history
    }
  }

  /// After the last comes the first.
  var next: LibrarySection { advanced(by: 1) }
  var previous: LibrarySection { advanced(by: Self.allCases.count - 1) }

  private func advanced(by steps: Int) -> LibrarySection {
    Self.allCases[(position + steps) % Self.allCases.count]
  }
}
