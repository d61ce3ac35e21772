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

/// What has been brought over from one other library, so that nothing is brought twice.
package struct MoveRepository {
  let database: Database
  let origin: Origin
}

// MARK: - Songs

extension MoveRepository {
  /// Empty for a song that is not stored.
  package func tally(of song: SongID) throws -> OwnTally {
    let sql = """
      SELECT s.plays, played, added, s.rating, s.favourite,
        EXISTS (SELECT 1 FROM edits WHERE song_id = ?1 AND field = ?2) AS is_rating_edited,
        m.plays AS moved_plays, m.rating AS moved_rating, m.favourite AS moved_favourite
      FROM songs s LEFT JOIN moved_tallies m ON m.song_id = s.id AND origin = ?3
      WHERE s.id = ?1
      """
    var own = OwnTally()
    try database.forEachRow(sql, song, Field.rating.name, origin.key) { row in
      own.tally.plays = row["plays"]
      own.tally.lastPlayed = row["played"]
      own.tally.added = row["added"]
      own.tally.rating = Stars(row["rating"] as Double)
      own.tally.isFavourite = row["favourite"]
      own.isRatingEdited = row["is_rating_edited"]
      own.moved.plays = row["moved_plays"]
      own.moved.rating = Stars(row["moved_rating"] as Double)
      own.moved.isFavourite = row["moved_favourite"]
    }
    return own
  }

  package func make(_ change: TallyChange) throws {
    let song = change.song
    let old = change.old.tally
    let new = change.new.tally
    let sql = """
      UPDATE songs SET
        plays = max(0, plays + ?),
        played = iif(played IS ?, ?, played),
        added = coalesce(?, added),
        rating = iif(?, ?, rating)
      WHERE id = ?
      """
    let isRated = new.rating != old.rating
    let stars = new.rating?.text
    try database.run(
      sql, new.plays - old.plays, old.lastPlayed, new.lastPlayed, new.added, isRated, stars, song)
    if new.isFavourite != old.isFavourite {
      _ = try database.songs.setFavourites([song: new.isFavourite])
    }
    if isRated {
      // Nothing is derived from a rating, so it needs no patch, which would be far slower.
      try database.tagEdits.setEdit(change.new.isRatingEdited ? stars : nil, of: .rating, for: song)
    }
    let moved = change.new.moved
    if moved != change.old.moved {
      try database.run(
        "INSERT OR REPLACE INTO moved_tallies VALUES (?, ?, ?, ?, ?)",
        song, origin.key, moved.plays, moved.rating?.text, moved.isFavourite)
    }
  }
}

// MARK: - Playlists

extension MoveRepository {
  package struct MadePlaylist {
    package let contents: PlaylistContents
    package let isEdited: Bool
  }

  /// The playlist that one of the player's has become, unless that has been deleted.
  package func playlist(madeFrom key: String) throws -> MadePlaylist? {
    let sql = """
      SELECT playlist_id FROM moved_playlists
      WHERE origin = ? AND key = ? AND playlist_id IN (SELECT id FROM playlists)
      """
    let id: PlaylistID? = try database.value(sql, origin.key, key)
    guard let id, let playlist = try database.playlists.playlist(id) else { return nil }
    let contents = try database.playlists.contents(of: playlist)
    let prints: [Int] = try database.column(
      "SELECT print FROM moved_playlists WHERE origin = ? AND key = ?", origin.key, key)
    return MadePlaylist(contents: contents, isEdited: !prints.contains(Self.print(of: contents)))
  }

  /// Earlier notes stay, since an undo may bring back what they describe.
  package func note(_ contents: PlaylistContents, madeFrom key: String) throws {
    try database.run(
      "INSERT OR IGNORE INTO moved_playlists VALUES (?, ?, ?, ?)",
      origin.key, key, contents.playlist.id, Self.print(of: contents))
  }

  private static func print(of contents: PlaylistContents) -> Int {
    contents.entries.entries.map(\.song).json.text.utf8.stableHash()
  }
}

extension SongRepository {
  /// The library's songs, with the parts of each file in their order.
  package func matchCandidates() throws -> [MatchIndex.Candidate] {
    let sql = """
      SELECT s.id, location, span_start, span_end, title, artists, album, track, duration
      FROM \(SongSQL.byAsset) WHERE \(SongSQL.isInLibraryUnindexed) AND NOT missing
      ORDER BY assets.id, span_start
      """
    return try database.rows(sql) { row in
      var song = MatchIndex.Candidate(id: row["id"], path: row["location"])
      song.span = Span(start: row["span_start"], end: row["span_end"])
      song.label.title = row["title"]
      song.label.artist = row["artists"]
      song.label.album = row["album"]
      song.label.track = row["track"]
      song.label.seconds = row["duration"]
      return song
    }
  }
}
