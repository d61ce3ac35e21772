import SegueCore

extension SourceRepository {
  private static let mostSkipReasons: Int = 5

  package func summary(of id: SourceID) throws -> SourceSummary {
    let songs = "\(SongSQL.byAsset) WHERE source_id = ? AND \(SongSQL.isInLibraryUnindexed)"
    let files = "\(FileRepository.located) WHERE d.source_id = ?"
    var summary = SourceSummary()

    let counts = """
      SELECT \(Totals.columns), count(DISTINCT album_id) AS albums
      FROM \(songs)
      """
    try database.forEachRow(counts, id) { row in
      summary.totals = Totals(row)
      summary.albums = row["albums"]
    }
    let artists = """
      SELECT count(DISTINCT artist_id) FROM credits WHERE song_id IN (SELECT s.id FROM \(songs))
      """
    summary.artists = try database.number(artists, id)
    summary.bytes = try database.number("SELECT total(size) FROM \(files) AND is_audio", id)
    summary.bytes += try database.number(
      "SELECT total((SELECT bytes FROM server_songs WHERE song_id = s.id)) FROM \(songs)", id)
    summary.formats = try shares(of: "codec", among: songs, of: id)
    let reasons = try shares(of: "reason", among: files, of: id)
    summary.skipReasons = Array(reasons.prefix(Self.mostSkipReasons))
    return summary
  }

  private func shares(of column: String, among rows: String, of id: SourceID) throws
    -> [SourceSummary.Share]
  {
    let sql = """
      SELECT \(column) AS share, count(*) AS count FROM \(rows) AND \(column) NOT NULL
      GROUP BY share ORDER BY count DESC, share
      """
    return try database.rows(sql, id) { SourceSummary.Share(name: $0["share"], count: $0["count"]) }
  }
}
