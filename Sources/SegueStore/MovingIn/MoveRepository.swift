import SegueCore

/// A change to a song's tally. It is made as a difference, so that taking it back keeps the plays
/// that have come since.
package struct TallyChange: Equatable, Sendable {
  package let song: SongID
  package let old: OwnTally
  package let new: OwnTally

  package init(of song: SongID, from old: OwnTally, to new: OwnTally) {
    self.song = song
    self.old = old
    self.new = new
  }

  package var inverse: TallyChange { TallyChange(of: song, from: new, to: old) }
}

/// What has been brought over from one other player, so that nothing is brought twice.
package struct MoveRepository {
  let database: Database
  let player: OtherPlayer
}

// MARK: - Songs

extension MoveRepository {
  /// The library's songs, with the parts of each file in their order.
  package func candidates() throws -> [SongMatcher.Candidate] {
    let sql = """
      SELECT s.id, location, span_start, span_end, title, artists, album, track, duration
      FROM \(SongSQL.byAsset) WHERE \(SongSQL.isInLibraryUnindexed) AND NOT missing
      ORDER BY assets.id, span_start
      """
    return try database.rows(sql) { row in
      var song = SongMatcher.Candidate(id: row["id"], path: row["location"])
      song.span = Span(start: row["span_start"], end: row["span_end"])
      song.label.title = row["title"]
      song.label.artist = row["artists"]
      song.label.album = row["album"]
      song.label.track = row["track"]
      song.label.seconds = row["duration"]
      return song
    }
  }

  /// Empty for a song that is not stored.
  package func tally(of song: SongID) throws -> OwnTally {
    let sql = """
      SELECT plays, played, added, rating, favourite,
        EXISTS (SELECT 1 FROM edits WHERE song_id = ?1 AND field = ?2) AS is_rated_here,
        (SELECT plays FROM moved_plays WHERE player = ?3 AND song_id = ?1) AS moved_plays
      FROM songs WHERE id = ?1
      """
    var own = OwnTally()
    try database.forEachRow(sql, song, Field.rating.name, player.rawValue) { row in
      own.tally.plays = row["plays"]
      own.tally.lastPlayed = row["played"]
      own.tally.added = row["added"]
      own.tally.rating = Stars(row["rating"] as Double)
      own.tally.isFavourite = row["favourite"]
      own.isRatedHere = row["is_rated_here"]
      own.movedPlays = row["moved_plays"]
    }
    return own
  }

  package func make(_ change: TallyChange) throws {
    let (song, old, new) = (change.song, change.old.tally, change.new.tally)
    let sql = """
      UPDATE songs SET
        plays = max(0, plays + ?),
        played = iif(played IS ?, ?, played),
        added = coalesce(?, added)
      WHERE id = ?
      """
    try database.run(sql, new.plays - old.plays, old.lastPlayed, new.lastPlayed, new.added, song)
    if new.isFavourite != old.isFavourite {
      _ = try database.songs.setFavourites([song: new.isFavourite])
    }
    if new.rating != old.rating {
      try database.tagEdits.setRating(new.rating, of: song, isEdit: change.new.isRatedHere)
    }
    if change.new.movedPlays != change.old.movedPlays {
      try database.run(
        "INSERT OR REPLACE INTO moved_plays VALUES (?, ?, ?)",
        player.rawValue, song, change.new.movedPlays)
    }
  }
}

// MARK: - Playlists

extension MoveRepository {
  /// The playlist that one of the player's has become, unless that has been deleted.
  package func playlist(madeFrom key: String) throws -> (
    contents: PlaylistContents, isEdited: Bool
  )? {
    let sql = "SELECT playlist_id, print FROM moved_playlists WHERE player = ? AND key = ?"
    let rows = try database.rows(sql, player.rawValue, key) { row in
      (id: row["playlist_id"] as PlaylistID, print: row["print"] as Int)
    }
    guard let moved = rows.first, let playlist = try database.playlists.playlist(moved.id) else {
      return nil
    }
    let contents = try database.playlists.contents(of: playlist)
    return (contents, isEdited: Self.print(of: contents) != moved.print)
  }

  package func note(_ contents: PlaylistContents, madeFrom key: String) throws {
    try database.run(
      "INSERT OR REPLACE INTO moved_playlists VALUES (?, ?, ?, ?)",
      player.rawValue, key, contents.playlist.id, Self.print(of: contents))
  }

  private static func print(of contents: PlaylistContents) -> Int {
    contents.entries.entries.map(\.song).json.text.utf8.stableHash()
  }
}
