import SegueCore
import SegueStore

/// Works out how the library must change to have what another player has.
struct MovePlan {
  private struct MovedPlaylist {
    /// Tells it from the other player's other playlists.
    let key: String
    var contents: PlaylistContents
  }

  let origin: Origin
  /// So far.
  let report: MoveReport
  let playlists: [Belongings.Playlist]
  let matches: MoveMatches

  /// The whole report, without any change.
  func foreseen(in database: Database) throws -> MoveReport {
    var report = report
    _ = try tallyChanges(in: database, notingIn: &report)
    _ = try changedPlaylists(in: database, notingIn: &report)
    return report
  }

  /// Call it in the transaction that makes the change.
  func edit(in database: Database) throws -> (change: LibraryChange, report: MoveReport) {
    var report = report
    let tallies = try tallyChanges(in: database, notingIn: &report)
    var contents: [PlaylistID: PlaylistContents?] = [:]
    for moved in try changedPlaylists(in: database, notingIn: &report) {
      try database.moves(from: origin).note(moved.contents, madeFrom: moved.key)
      contents[moved.contents.playlist.id] = moved.contents
    }
    return (.several([.tallies(tallies, from: origin), .playlists(contents)]), report)
  }

  private func tallyChanges(in database: Database, notingIn report: inout MoveReport) throws
    -> [TallyChange]
  {
    let moves = database.moves(from: origin)
    var changes: [TallyChange] = []
    var keptRatings = 0
    for (song, foreign) in matches.tallies.sorted(by: { $0.key < $1.key }) {
      let old = try moves.tally(of: song)
      let new = old.adding(foreign)
      let isRatingNew = foreign.rating != nil && foreign.rating != old.moved.rating
      if isRatingNew, foreign.rating != new.tally.rating { keptRatings += 1 }
      guard new != old else { continue }
      report.count(from: old.tally, to: new.tally)
      changes.append(TallyChange(of: song, from: old, to: new))
    }
    if keptRatings > 0 {
      report.leftBehind.append("\(Wording.count(keptRatings, "rating")), where Segue has another")
    }
    return changes
  }

  /// One that has been brought over before follows the other player's, until it is edited here.
  private func changedPlaylists(in database: Database, notingIn report: inout MoveReport) throws
    -> [MovedPlaylist]
  {
    var changed: [MovedPlaylist] = []
    var unmade: [(key: String, name: String, songs: [SongID])] = []
    var timesSeen: [String: Int] = [:]
    for playlist in playlists where !playlist.entries.isEmpty {
      let name = playlist.name.tidied ?? report.player.name
      timesSeen[name, default: 0] += 1
      let key = "\(name) \(timesSeen[name, default: 0])"
      let songs = try playlist.entries.flatMap { try self.songs(at: $0, in: database) }

      guard let made = try database.moves(from: origin).playlist(madeFrom: key) else {
        unmade.append((key, name, songs))
        continue
      }
      if made.contents.entries.entries.map(\.song) == songs { continue }
      if made.isEdited {
        report.leftBehind.append("the playlist \(name), whose copy has been edited in Segue")
        continue
      }
      let updated = PlaylistContents(of: made.contents.playlist, holding: songs)
      changed.append(MovedPlaylist(key: key, contents: updated))
    }
    for (new, blank) in zip(unmade, try database.playlists.blanks(namedLike: unmade.map(\.name))) {
      let filled = PlaylistContents(of: blank.playlist, holding: new.songs)
      changed.append(MovedPlaylist(key: new.key, contents: filled))
    }
    report.playlists = changed.map(\.contents.playlist.name)
    return changed
  }

  /// A dry run makes no stand-ins, but finds those of an earlier run.
  private func songs(at place: Place, in database: Database) throws -> [SongID] {
    if let songs = matches.songs[place], !songs.isEmpty { return songs }
    return try database.songs.songs(at: place.location).map(\.id)
  }
}
