import SegueCore

/// Composers open to their works, and works to their recordings.
extension ListRepository {
  private static let composedSongs: String = "compositions CROSS JOIN songs s ON s.id = song_id"

  static let composersWithSongs: String = """
    SELECT id, name FROM composers c
    WHERE EXISTS (SELECT 1 FROM compositions WHERE composer_id = c.id)
    """

  func allComposers() throws -> Listing {
    let sql = Self.composersWithSongs + " ORDER BY name_order"
    return Listing(.rows(try database.rows(sql) { .composer($0["id"]) }))
  }

  func composer(_ id: ComposerID) throws -> Composer? {
    let sql = """
      SELECT name, \(Totals.columns), count(DISTINCT work_id) AS works
      FROM composers c CROSS JOIN \(Self.composedSongs)
      WHERE c.id = ? AND composer_id = c.id GROUP BY c.id
      """
    let composers = try database.rows(sql, id) { row in
      var composer = Composer(id: id, name: row["name"])
      composer.works = row["works"]
      composer.totals = Totals(row)
      return composer
    }
    return composers.first
  }

  func composerPage(_ id: ComposerID) throws -> Listing {
    let sql = """
      SELECT work_id, name, \(Totals.columns), count(DISTINCT coalesce(album_id, 0)) AS recordings,
        min(song_id) AS first_song
      FROM \(Self.composedSongs) JOIN works w ON w.id = work_id
      WHERE compositions.composer_id = ? GROUP BY work_id
      """
    let works = try database.rows(sql, id) { row in
      var work = Work(id: row["work_id"], name: row["name"])
      work.recordings = row["recordings"]
      work.coverSong = row["first_song"]
      work.totals = Totals(row)
      return work
    }
    let isInNoWork =
      "s.id IN (SELECT song_id FROM compositions WHERE composer_id = ? AND work_id IS NULL)"
    let others = try songs(SongFilter(isInNoWork, id), order: .title)

    var page = Listing(totals: try composer(id)?.totals)
    let hasBoth = !works.isEmpty && !others.rows.isEmpty
    page.add(works.sorted(byName: \.name).map { .work($0.id) }, heading: hasBoth ? "Works" : nil)
    page.add(others.rows, heading: hasBoth ? "Other pieces" : nil)
    for work in works { page.details[.work(work.id)] = .work(work) }
    return page
  }

  /// Each recording has a heading.
  func workPage(_ id: WorkID) throws -> Listing {
    let isMovement = """
      s.id IN (
        SELECT song_id FROM works w JOIN compositions USING (composer_id)
        WHERE w.id = ? AND work_id = w.id)
      """
    let all = try songs(SongFilter(isMovement, id), order: nil)
    let songs = try all.rows.compactMap(\.songID).compactMap(database.songs.song)
    let byAlbum = Dictionary(grouping: songs, by: \.albumID)
    var page = Listing(totals: all.totals)
    for albumID in songs.map(\.albumID).uniqued() {
      let movements = byAlbum[albumID] ?? []
      let heading = Self.name(ofRecording: movements[0], on: try albumID.flatMap(album))
      page.add(movements.map { .song($0.id) }, heading: heading)
    }
    return page
  }

  private static func name(ofRecording song: Song, on album: Album?) -> String {
    let musicians = song.tags.value(of: .conductor) ?? song.tags.artist
    let edition = album?.edition?.split(separator: " · ").map(String.init) ?? []
    let facts = [musicians, album?.title, song.tags.year.map(String.init)].compactMap(\.self)
    return (facts + edition).uniqued().joined(separator: " · ")
  }
}
