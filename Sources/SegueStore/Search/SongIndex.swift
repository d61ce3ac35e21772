import SegueCore

/// Looks songs up in the full-text index, among those that meet a query's conditions.
struct SongIndex {
  /// A favourite counts as this many plays.
  private static let favouriteWeight: Int = 1000

  private static let join: String = "CROSS JOIN songs s ON s.id = i.rowid"

  private static let candidateByID: String = """
    SELECT i.rowid AS id, i.title, i.artist, i.album,
      i.band || ' | ' || i.genre || ' | ' || i.other AS other,
      s.plays + \(favouriteWeight) * s.favourite AS affection,
      s.album_id, coalesce(s.disc, 1) AS disc, s.track,
      EXISTS (SELECT 1 FROM song_fields WHERE song_id = s.id AND field = '\(Field.work.name)')
        AS is_in_work
    FROM song_index i \(join) WHERE i.rowid = ?
    """

  let database: Database
  /// The conditions, as SQL to append to a condition on `songs s`.
  let clauses: String
  private let recent: RecentMatches

  init(_ database: Database, meeting conditions: [SearchCondition], after recent: RecentMatches) {
    self.recent = recent
    self.database = database
    clauses = SongFilter.clauses(for: conditions)
  }

  /// They come in no useful order.
  func ids(matching match: MatchExpression, limit: Int?) throws -> [SongID] {
    let sql = """
      SELECT i.rowid FROM song_index i \(clauses.isEmpty ? "" : Self.join)
      WHERE song_index MATCH ? \(clauses) LIMIT ?
      """
    return try database.column(sql, match, RowLimit(limit))
  }

  /// All matches, album by album.
  func idsInAlbumOrder(matching match: MatchExpression) throws -> [SongID] {
    let sql = """
      SELECT s.id FROM song_index i \(Self.join) LEFT JOIN albums a ON a.id = s.album_id
      WHERE song_index MATCH ? \(clauses)
      ORDER BY a.artist_order NULLS LAST, a.year, a.id, coalesce(s.disc, 1), s.track, s.file_order
      """
    return try database.column(sql, match)
  }

  func candidates(_ ids: [SongID]) throws -> [SearchCandidate] {
    try ids.compactMap { id in
      try recent.candidate(id) {
        try database.rows(Self.candidateByID, id, read: SearchCandidate.init).first
      }
    }
  }
}

extension SearchCandidate {
  fileprivate init(_ row: ResultRow) {
    self.init(id: row["id"])
    title = row["title"]
    artist = row["artist"]
    album = row["album"]
    other = row["other"]
    affection = row["affection"]
    albumID = row["album_id"]
    disc = row["disc"]
    track = row["track"]
    isInWork = row["is_in_work"]
  }
}

extension Database {
  package func vocabulary() throws -> Vocabulary {
    var vocabulary = Vocabulary()
    try forEachRow("SELECT word FROM words") { vocabulary.append($0.only()) }
    return vocabulary
  }
}
