import SegueCore

/// What a listener would miss of a library, as far as that can be read alike in every format.
struct Inventory {
  private static let playlistsNamed: Int = 5

  let songs: Int
  private let plays: Int
  private let favourites: Int
  private let playlistEntries: Int
  private let playlists: [String]

  init(of path: FilePath) throws {
    let database = try Database(path, access: .frozen)
    // The search index has a row for each song that is in the library.
    songs = try database.number("SELECT count(*) FROM song_index_docsize")
    plays = try database.number("SELECT sum(plays) FROM songs")
    favourites = try database.number("SELECT sum(favourite) FROM songs")
    playlistEntries = try database.number("SELECT count(*) FROM playlist_entries")
    playlists = try database.column("SELECT name FROM playlists WHERE NOT built_in ORDER BY name")
  }

  var summary: String {
    "\(Wording.count(songs, "song")) and \(Wording.count(playlists.count, "playlist"))"
  }

  /// Each thing that another library has more of, in words.
  func shortfall(beside other: Inventory) -> [String] {
    let differences: KeyValuePairs<String, Int> = [
      "song": other.songs - songs,
      "play": other.plays - plays,
      "favourite": other.favourites - favourites,
      "playlist entry": other.playlistEntries - playlistEntries,
    ]
    var parts = differences.filter { $0.value > 0 }.map { Wording.count($0.value, $0.key) }

    let absent = other.playlists.filter { !playlists.contains($0) }
    if absent.count > Self.playlistsNamed {
      parts.append(Wording.count(absent.count, "playlist"))
    } else {
      parts += absent.map { "the playlist \"\($0.withoutControls)\"" }
    }
    return parts
  }
}
