import SegueCore

/// Keeps favourites, ratings and plays in step with one server's.
///
/// A favourite or a rating is unsent while it differs from what was last agreed. So it needs no
/// queue, however it was changed or undone.
package struct MarkRepository {
  package struct Play: Sendable {
    fileprivate let id: Int
    /// In seconds since 1970.
    package let date: Int
  }

  let database: Database
  let server: ServerID

  private var known: ServerSongRepository { database.serverSongs(of: server) }

  /// The songs of which the server has something to hear.
  package func unsent() throws -> [KnownServerSong] {
    let differs = """
      id_there NOT NULL AND (favourite != agreed_star
        OR CAST(coalesce(rating, 0) + 0.5 AS INTEGER) != agreed_rating
        OR song_id IN (SELECT song_id FROM unsent_plays))
      """
    return try known.songs(where: differs)
  }

  /// The library's marks, and those that the server is known to have.
  package func marks(of song: SongID) throws -> (own: ServerMarks, agreed: ServerMarks)? {
    guard let own = try database.songs.song(song), let agreed = try known.song(song)?.agreed else {
      return nil
    }
    return (ServerMarks(of: own), agreed)
  }

  package func agree(on marks: ServerMarks, of song: SongID) throws {
    let sql = """
      UPDATE server_songs SET agreed_star = ?, agreed_rating = ?, agreed_plays = ? WHERE song_id = ?
      """
    try database.run(sql, marks.isStarred, marks.rating, marks.plays, song)
  }
}

// MARK: - From the server

extension MarkRepository {
  /// Takes in the marks of a song that the server has mentioned, and gives whether any were new.
  package func take(from listed: ServerSong) throws -> Bool {
    guard let song = try known.song(withID: listed.id), song.likeness(to: listed) == .sure else {
      return false
    }
    return try take(listed.marks, lastPlayed: listed.lastPlayed, of: song.song, since: song.agreed)
  }

  /// Takes in that the server has starred no others, and gives whether that was new.
  package func unstarAll(but starred: Set<String>) throws -> Bool {
    let others = try known.songs(where: "agreed_star AND id_there NOT NULL")
      .filter { !starred.contains($0.id ?? "") }
    for song in others {
      var theirs = song.agreed
      theirs.isStarred = false
      try take(theirs, lastPlayed: nil, of: song.song, since: song.agreed)
    }
    return !others.isEmpty
  }

  @discardableResult
  func take(_ theirs: ServerMarks, lastPlayed: Int?, of id: SongID, since agreed: ServerMarks)
    throws -> Bool
  {
    guard theirs != agreed, let song = try database.songs.song(id) else { return false }
    var base = agreed
    base.plays += try forgetPlaysInDoubt(of: id, atMost: theirs.plays - agreed.plays)
    let own = ServerMarks(of: song)
    let merged = own.merged(with: theirs, since: base)

    let sql = """
      UPDATE songs SET favourite = ?, plays = ?,
        played = nullif(max(coalesce(played, 0), coalesce(?, 0)), 0)
      WHERE id = ?
      """
    try database.run(sql, merged.isStarred, merged.plays, lastPlayed, id)
    if merged.rating != own.rating {
      let rating: TagEdits = [.rating: String(merged.rating)]
      try database.tagEdits.apply([TagPatch(song: id, edits: rating, isInFile: true)])
    }
    try agree(on: theirs, of: id)
    return true
  }

  /// A count that has risen shows that they have arrived. Gives how many there were.
  private func forgetPlaysInDoubt(of song: SongID, atMost count: Int) throws -> Int {
    let sql = """
      DELETE FROM unsent_plays
      WHERE id IN (SELECT id FROM unsent_plays WHERE song_id = ? AND in_doubt LIMIT ?)
      """
    try database.run(sql, song, max(0, count))
    return database.changes
  }
}

// MARK: - Plays for the server

extension MarkRepository {
  package func unsentPlays(of song: SongID) throws -> [Play] {
    try database.rows("SELECT * FROM unsent_plays WHERE song_id = ? ORDER BY id", song) { row in
      Play(id: row["id"], date: row["at"])
    }
  }

  package func noteSending(_ play: Play) throws {
    try database.run("UPDATE unsent_plays SET in_doubt = 1 WHERE id = ?", play.id)
  }

  package func noteArrival(of play: Play, for song: SongID) throws {
    try database.run("DELETE FROM unsent_plays WHERE id = ?", play.id)
    try database.run(
      "UPDATE server_songs SET agreed_plays = agreed_plays + 1 WHERE song_id = ?", song)
  }
}
