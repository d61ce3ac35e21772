import SegueCore

/// Fetches whole songs.
struct SongQuery: Sendable {
  static let byID: SongQuery = SongQuery(where: "s.id = ?")
  static let onShelf: SongQuery = SongQuery(where: "s.shelf = ?")
  /// By album and shelf.
  static let onAlbumButNotShelf: SongQuery = SongQuery(where: "s.album_id = ? AND +s.shelf != ?")
  static let ofAsset: SongQuery = SongQuery(
    where: "s.asset_id = ? AND \(SongSQL.isCurrent) ORDER BY s.span_start")
  static let everOfAsset: SongQuery = SongQuery(where: "s.asset_id = ? ORDER BY s.span_start")

  /// Where two assets have had one location, the songs of the one that is there now come first.
  static let atLocation: SongQuery = SongQuery(
    where: """
      location = ? AND \(SongSQL.isCurrent)
      ORDER BY missing, s.membership = \(Song.Membership.outside.rawValue), s.asset_id, s.span_start
      """)

  static let missingBySoundprint: SongQuery = SongQuery(
    where: "missing AND soundprint = ? AND \(SongSQL.isCurrent) LIMIT 200")
  /// By the order of their title, and their least and greatest length.
  static let missingByTitle: SongQuery = SongQuery(
    where: """
      \(SongSQL.isInLibrary) AND title_order = ? AND duration BETWEEN ? AND ? AND +missing
        AND NOT \(SongSQL.isOnServer)
      """)

  private let sql: String

  private init(where condition: String) {
    let fields = SongFields.columns.map { "s.\($0.name)" }.joined(separator: ", ")
    sql = """
      SELECT s.id, span_start, span_end, membership, duration, \(fields),
        track_gain, track_peak, album_gain, album_peak, album_id, a.artist AS whose_album,
        measured_track_gain, measured_track_peak, measured_album_gain, measured_album_peak,
        guessed, added, favourite, plays, played, bookmark, speed,
        asset_id, location, source_id, missing, modified, fingerprint, soundprint, reader,
        codec, bit_rate, sample_rate, channels,
        \(SongSQL.isOffline) AS offline,
        \(SongSQL.hasOfflineCopy) AS has_copy,
        EXISTS (SELECT 1 FROM song_fields WHERE song_id = s.id) AS has_other_fields,
        EXISTS (SELECT 1 FROM chapters WHERE song_id = s.id) AS has_chapters
      FROM songs s
        JOIN assets ON assets.id = s.asset_id
        LEFT JOIN albums a ON a.id = s.album_id
        LEFT JOIN loudness_analyses measured ON measured.song_id = s.id
      WHERE \(condition)
      """
  }

  func fetch(_ values: any Bindable..., in database: Database) throws -> [Song] {
    try database.rows(sql, with: values) { row in
      var song = Song(row)
      if row["has_other_fields"] { try Self.addOtherFields(to: &song, in: database) }
      if row["has_chapters"] { song.chapters = try Self.chapters(of: song.id, in: database) }
      if case .server = song.asset.location {
        song.asset.onServer = try database.servers.file(of: song.id)
      }
      return song
    }
  }

  private static func chapters(of song: SongID, in database: Database) throws -> [Chapter] {
    let sql = "SELECT start, title FROM chapters WHERE song_id = ? ORDER BY position"
    return try database.rows(sql, song) { Chapter(start: $0["start"], title: $0["title"]) }
  }

  private static func addOtherFields(to song: inout Song, in database: Database) throws {
    let sql = "SELECT field, value FROM song_fields WHERE song_id = ? ORDER BY field, position"
    try database.forEachRow(sql, song.id) { row in
      // A later Segue may have stored a field that this one does not know.
      guard let field = Field.stored(as: row["field"]) else { return }
      song.tags.set(song.tags.values(of: field) + [row["value"]], for: field)
    }
  }
}

extension Song {
  fileprivate init(_ row: ResultRow) {
    self.init(id: row["id"], asset: Asset(row), tags: SongFields.tags(in: row))
    span = Span(start: row["span_start"], end: row["span_end"])
    audio = AudioProperties(row)
    membership = Membership(rawValue: row["membership"]) ?? .outside
    albumID = row["album_id"]
    albumArtist = row["whose_album"] ?? tags.albumArtist
    isFavourite = row["favourite"]
    hasOfflineCopy = row["has_copy"]
    isAvailable = hasOfflineCopy || !(asset.isMissing || asset.isOffline)
    plays = row["plays"]
    added = row["added"]
    lastPlayed = row["played"]
    bookmark = row["bookmark"]
    speed = row["speed"]
    measuredLoudness.trackGain = row["measured_track_gain"]
    measuredLoudness.trackPeak = row["measured_track_peak"]
    measuredLoudness.albumGain = row["measured_album_gain"]
    measuredLoudness.albumPeak = row["measured_album_peak"]
  }
}

extension Asset {
  fileprivate init(_ row: ResultRow) {
    self.init(location: row["location"])
    id = row["asset_id"]
    source = row["source_id"]
    isMissing = row["missing"]
    isOffline = row["offline"]
    modified = row["modified"]
    fingerprint = row["fingerprint"]
    soundprint = row["soundprint"]
    reader = row["reader"]
  }
}

extension AudioProperties {
  fileprivate init(_ row: ResultRow) {
    self.init()
    duration = row["duration"]
    codec = row["codec"]
    bitRate = row["bit_rate"]
    sampleRate = row["sample_rate"]
    channels = row["channels"]
    loudness.trackGain = row["track_gain"]
    loudness.trackPeak = row["track_peak"]
    loudness.albumGain = row["album_gain"]
    loudness.albumPeak = row["album_peak"]
  }
}
