import SegueCore
import SegueSystem

/// What playing a song leaves behind.
extension SongRepository {
  /// `start` is when the song began, in seconds since 1970.
  package func countPlay(of id: SongID, from start: Int) throws {
    try database.run("UPDATE songs SET plays = plays + 1, played = ? WHERE id = ?", Clock.date, id)
    try database.run(
      "INSERT INTO unsent_plays (song_id, at) SELECT song_id, ? FROM server_songs WHERE song_id = ?",
      start, id)
  }

  package func setBookmark(_ position: Double?, of id: SongID) throws {
    let sql = """
      UPDATE songs SET bookmark = ?,
        bookmarked = (SELECT coalesce(max(bookmarked), 0) + 1 FROM songs WHERE bookmarked NOT NULL)
      WHERE id = ?
      """
    try database.run(sql, position, id)
  }

  /// Notes a length learned by playing, as that of a URL is.
  package func learnDuration(_ duration: Double, of id: SongID) throws {
    try database.run(
      "UPDATE songs SET duration = ? WHERE id = ? AND duration IS NULL", duration, id)
  }

  /// Notes the name that a playlist or a station gives a URL, unless it has one.
  package func learnName(_ name: String, of id: SongID) throws {
    guard var song = try song(id), song.isUnnamedURL else { return }
    guard try database.tagEdits.edits(of: id)[.title] == nil else { return }
    song.tags.title = name
    try SongWriter(database).store([song])
  }
}
