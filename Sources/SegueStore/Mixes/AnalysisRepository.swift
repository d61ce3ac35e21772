import SegueCore

/// Which analyses the listener has asked for, which songs are due for them, and what came of them.
package struct AnalysisRepository {
  /// A song that is to be analysed.
  package struct Due: Sendable {
    package let song: SongID
    package let album: AlbumID?
    /// What its result will hold good for.
    fileprivate let print: Int
  }

  /// The place that stands for all that are not distant.
  private static let nearby: FilePath = ""
  private static let declinedSetting: String = "analysis.declined"

  let database: Database
}

// MARK: - Orders

extension AnalysisRepository {
  package func orderedKinds() throws -> [AnalysisKind] {
    let names: [String] = try database.column("SELECT DISTINCT kind FROM analysis_orders")
    return AnalysisKind.allCases.filter { names.contains($0.rawValue) }
  }

  /// The distant folders that may be read for it.
  package func allowedPlaces(for kind: AnalysisKind) throws -> [FilePath] {
    let sql = "SELECT place FROM analysis_orders WHERE kind = ?"
    return try database.column(sql, kind.rawValue).filter { $0 != Self.nearby }
  }

  package func order(_ kind: AnalysisKind, allowing places: [FilePath] = []) throws {
    for place in [Self.nearby] + places {
      try database.run("INSERT OR IGNORE INTO analysis_orders VALUES (?, ?)", kind.rawValue, place)
    }
  }

  /// Results are kept.
  package func cancelOrders() throws {
    try database.run("DELETE FROM analysis_orders")
    try database.session.set([Self.declinedSetting: "yes"])
  }

  /// Whether the listener has ever turned analysis off.
  package func isDeclined() throws -> Bool {
    try database.session.settings()[Self.declinedSetting] != nil
  }
}

// MARK: - What is due

extension AnalysisRepository {
  /// The library's songs that can be reached and have no result, or one of another method or
  /// another sound. For loudness they come album by album.
  package func due(for kind: AnalysisKind, outside places: [FilePath] = []) throws -> [Due] {
    let elsewhere = places.map { _ in " AND NOT " + Subtree.holds("location") }.joined()
    let order = kind == .loudness ? "+s.album_id, s.id" : "s.id"
    let sql = """
      SELECT s.id, s.album_id, \(Self.print(for: kind)) AS print
      \(Self.dueSongs(for: kind)) \(elsewhere) ORDER BY \(order)
      """
    return try database.rows(sql, with: places.map(Subtree.init)) { row in
      Due(song: row["id"], album: row["album_id"], print: row["print"])
    }
  }

  package func dueCount(for kind: AnalysisKind, below place: FilePath) throws -> Int {
    let sql = "SELECT count(*) \(Self.dueSongs(for: kind)) AND \(Subtree.holds("location"))"
    return try database.number(sql, Subtree(place))
  }

  private static func dueSongs(for kind: AnalysisKind) -> String {
    let lacksTags = kind == .loudness ? "AND s.track_gain IS NULL AND s.album_gain IS NULL" : ""
    return """
      FROM songs s
        CROSS JOIN assets ON assets.id = s.asset_id
        LEFT JOIN \(kind.rawValue)_analyses done ON done.song_id = s.id
      WHERE \(SongSQL.isInLibraryUnindexed) \(lacksTags)
        AND (done.version IS NOT \(kind.version) OR done.print IS NOT \(print(for: kind)))
        AND NOT missing AND NOT \(SongSQL.isOffline)
        AND (NOT \(SongSQL.isOnServer) OR \(SongSQL.hasOfflineCopy))
      """
  }

  /// A number that moving and retagging leave alone. It changes with a song's sound and span, and
  /// for loudness with the other songs on its album.
  private static func print(for kind: AnalysisKind) -> String {
    let sound = "(coalesce(soundprint, 0) & 0x3fffff)"
    let span = "CAST((span_start + coalesce(span_end, 0)) * 75 AS INTEGER)"
    guard kind == .loudness else { return "\(sound) + \(span)" }
    let mates = "(SELECT coalesce(sum(id), 0) FROM songs WHERE album_id = s.album_id)"
    return "\(sound) + \(span) + \(mates)"
  }
}

// MARK: - Results

extension AnalysisRepository {
  package func save(_ descriptions: [(due: Due, description: SoundDescription)]) throws {
    for (due, description) in descriptions {
      try database.run(
        "INSERT OR REPLACE INTO sound_analyses VALUES (?, ?, ?, NULL, ?)",
        due.song, AnalysisKind.sound.version, due.print, description.bytes)
    }
    try database.soundMap.place(descriptions.map { ($0.due.song, $0.description) })
  }

  package func save(_ loudness: Loudness, of due: Due) throws {
    try database.run(
      "INSERT OR REPLACE INTO loudness_analyses VALUES (?, ?, ?, NULL, ?, ?, ?, ?)",
      due.song, AnalysisKind.loudness.version, due.print,
      loudness.trackGain, loudness.trackPeak, loudness.albumGain, loudness.albumPeak)
  }

  /// The song is not due again until its sound or the method changes.
  package func note(_ problem: String, of due: Due, in kind: AnalysisKind) throws {
    let sql = """
      INSERT OR REPLACE INTO \(kind.rawValue)_analyses (song_id, version, print, problem)
      VALUES (?, ?, ?, ?)
      """
    try database.run(sql, due.song, kind.version, due.print, problem)
    if kind == .sound { try database.soundMap.remove(due.song) }
  }

  /// Why a song has no description, if one has been tried.
  package func problem(describing song: SongID) throws -> String? {
    try database.value(
      "SELECT problem FROM sound_analyses WHERE song_id = ? AND problem NOT NULL", song)
  }
}
