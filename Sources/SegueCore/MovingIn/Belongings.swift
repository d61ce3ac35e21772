/// All that another player keeps for the listener.
package struct Belongings: Equatable, Sendable {
  package struct Playlist: Equatable, Sendable {
    package var name: String
    package var entries: [Place]

    package init(name: String, entries: [Place] = []) {
      self.name = name
      self.entries = entries
    }
  }

  /// Tells it from the same player's other libraries. Only iTunes has one.
  package var libraryID: String?
  /// Where its music is.
  package var folders: [FilePath] = []
  package private(set) var songs: [ForeignSong] = []
  package var playlists: [Playlist] = []
  /// What Segue cannot take over, as in "2 podcasts".
  package var leftBehind: [String] = []

  package init() {}

  package mutating func add(_ song: ForeignSong, limit: Int = Limits.foreignSongs) throws {
    guard songs.count < limit else {
      throw Failure(
        "It has more than the limit of \(Wording.count(limit, "song"))", kind: .unsupported)
    }
    songs.append(song)
  }

  /// With folders also for the songs that lie outside those which the player names.
  package func withAllFolders(home: FilePath) -> Belongings {
    let elsewhere = songs.map(\.place).filter { place in
      !folders.contains { place.location.filePath.map($0.contains) == true }
    }
    var complete = self
    complete.folders += MusicFolders(home: home).holding(elsewhere)
    return complete
  }

  /// Notes how many of something are left behind, if any are.
  package mutating func leaveBehind(_ count: Int, _ noun: String) {
    if count > 0 { leftBehind.append(Wording.count(count, noun)) }
  }
}

/// Where another player has a song, which may be on another machine.
package struct Place: Hashable, Sendable, CustomStringConvertible {
  package enum Part: Hashable, Sendable {
    case whole
    /// In seconds from the file's start.
    case startingAt(Double)
    /// From 1. The location is that of the cue sheet.
    case trackOfSheet(Int)
  }

  package var location: Location
  package var part: Part

  package init(_ location: Location, part: Part = .whole) {
    self.location = location
    self.part = part
  }

  package init(url: String, part: Part = .whole) {
    self.init(Location(typed: url, in: "/"), part: part)
  }

  package var description: String {
    switch part {
    case .whole: location.description
    case .startingAt(let seconds): "\(location), from \(Wording.clock(seconds))"
    case .trackOfSheet(let number): "\(location), track \(number)"
    }
  }
}

/// A song as another player knows it.
package struct ForeignSong: Equatable, Sendable {
  package var place: Place
  package var label: SongLabel = SongLabel()
  package var tally: Tally = Tally()

  package init(at place: Place) {
    self.place = place
  }
}
