import SegueCore
import SegueSystem

/// Songs, and what the listener has done with them.
package struct SongRepository {
  /// Songs are rewritten this many at a time, which bounds the memory of a large edit.
  static let batchSize: Int = 2000

  let database: Database
}

// MARK: - Reading

extension SongRepository {
  package func song(_ id: SongID) throws -> Song? {
    try SongQuery.byID.fetch(id, in: database).first
  }

  /// The songs of an asset, in the order of their spans.
  package func songs(of asset: AssetID) throws -> [Song] {
    try SongQuery.ofAsset.fetch(asset, in: database)
  }

  /// The songs of the asset that is at a location, or that was there last.
  package func songs(at location: Location) throws -> [Song] {
    let songs = try SongQuery.atLocation.fetch(location, in: database)
    return songs.filter { $0.asset.id == songs[0].asset.id }
  }

  package func isAvailable(_ id: SongID) throws -> Bool {
    try database.value(Self.availability, id) == true
  }

  /// Whether it is in the library, and can be played just now.
  package func isOnOffer(_ id: SongID) throws -> Bool {
    try database.value("\(Self.availability) AND \(SongSQL.isInLibrary)", id) == true
  }

  package func isInLibrary(_ id: SongID) throws -> Bool {
    try database.exists("SELECT 1 FROM songs s WHERE s.id = ? AND \(SongSQL.isInLibrary)", id)
  }

  package func count() throws -> Int {
    try database.number("SELECT count(*) FROM songs s WHERE \(SongSQL.isInLibrary)")
  }

  private static let availability: String =
    "SELECT \(SongSQL.isAvailable) FROM songs s WHERE s.id = ?"

  /// In seconds. Nil while it is not known.
  package func duration(of id: SongID) throws -> Double? {
    try database.value("SELECT duration FROM songs WHERE id = ? AND duration NOT NULL", id)
  }

  /// Whether the library has no songs.
  package func isEmpty() throws -> Bool {
    try !database.exists("SELECT 1 FROM songs s WHERE \(SongSQL.isInLibrary)")
  }

  /// The songs of the library whose files have gone.
  package func missing() throws -> [SongID] {
    try database.column(
      "SELECT s.id FROM \(SongSQL.byAsset) WHERE missing AND \(SongSQL.isInLibraryUnindexed)")
  }

  /// The songs at or below a path, in the order of their paths.
  package func ids(below path: FilePath, with membership: Song.Membership = .library) throws
    -> [SongID]
  {
    let sql = """
      SELECT s.id FROM \(SongSQL.byAsset)
      WHERE \(Subtree.holds("location")) AND +membership = ?
      ORDER BY location, span_start
      """
    return try database.column(sql, Subtree(path), membership.rawValue)
  }

  /// The library's songs at or below a path, as they are to be played. `isWanted` is asked about
  /// the file of each.
  package func idsInPlayingOrder(
    below path: FilePath, where isWanted: (FilePath) -> Bool = { _ in true }
  ) throws -> [SongID] {
    let sql = """
      SELECT s.id, location, span_start, album, album_id, codec, disc, track FROM \(SongSQL.byAsset)
      WHERE \(Subtree.holds("location")) AND \(SongSQL.isInLibraryUnindexed)
      """
    let items = try database.rows(sql, Subtree(path)) { row in
      var item = PlayingOrder.Item(id: row["id"], path: row["location"])
      item.start = row["span_start"]
      item.album = row["album"]
      item.albumID = row["album_id"]
      item.codec = row["codec"]
      item.disc = row["disc"]
      item.track = row["track"]
      return item
    }
    return PlayingOrder.sorted(items.filter { isWanted($0.path) })
  }

  /// Sorts entries into albums, each in its own order. A song on none is an album by itself, and
  /// an album that is there twice is two.
  package func albums(of entries: [Entry]) throws -> [[Entry]] {
    // Outside the library songs have no album ids, and their tags and folders must tell.
    let folder = "rtrim(\(SongSQL.location), replace(\(SongSQL.location), '/', ''))"
    let sql = """
      SELECT listed.key AS position, coalesce(s.album_id, \(folder) || s.album, -s.id) AS album
      FROM json_each(?) listed CROSS JOIN songs s ON s.id = listed.value
      ORDER BY 2, \(Ordering.ofTracks)
      """
    var albums: [[Entry]] = []
    var current: (name: String, firstIndex: Int)?
    var timesSeen: [SongID: Int] = [:]
    try database.forEachRow(sql, entries.map(\.song).json.text) { row in
      let entry = entries[row["position"] as Int]
      if current?.name != row["album"] {
        current = (row["album"], albums.count)
        timesSeen = [:]
      }
      let index = (current?.firstIndex ?? 0) + timesSeen[entry.song, default: 0]
      timesSeen[entry.song, default: 0] += 1
      if index == albums.count { albums.append([]) }
      albums[index].append(entry)
    }
    return albums
  }

  package func outsideLibrary() throws -> [SongID] {
    let memberships = [Song.Membership.outside, .removed, .superseded, .station].map(\.rawValue)
    return try database.column(
      "SELECT id FROM songs WHERE membership IN (?, ?, ?, ?)", with: memberships)
  }
}

// MARK: - Songs that were not imported

extension SongRepository {
  /// Makes songs for files without putting them in the library, or refreshes those already known.
  /// Of two readings of one file, the later counts.
  @discardableResult
  package func register(_ files: [SongFile]) throws -> [SongID] {
    var songs: [Song] = []
    let lastReadings = Dictionary(zip(files.map(\.path), files.indices)) { _, later in later }
    let roots = try database.sources.all().map(\.path)
    for (index, var file) in files.enumerated() where lastReadings[file.path] == index {
      file.guessMissingTags(below: roots.first { $0.contains(file.path) })
      let here = try self.songs(at: .file(file.path))
      let known = try keepOrMarkMissing(here, replacedBy: file)
      songs += try known.isEmpty ? Song.all(in: file) : database.divisions.update(known, from: file)
    }
    let ids = try SongWriter(database).store(songs)
    return zip(ids, songs).filter { $1.membership != .superseded }.map(\.0)
  }

  /// Gives the songs if the file is still they. If it is another song, they are marked as missing.
  func keepOrMarkMissing(_ former: [Song], replacedBy file: SongFile) throws -> [Song] {
    guard let song = former.first else { return [] }
    let edits = try database.tagEdits.edits(of: song.id)
    let isSame =
      switch SongIdentity.likeness(of: file, inPlaceOf: song, edits: edits) {
      case .same: true
      case .other: false
      // As when a file has grown since it was seen half copied. A mistake here costs nothing.
      case .unclear: try edits.isEmpty && !hasHistory(song)
      }
    if isSame { return former }
    try database.assets.markMissing(song.asset.id)
    return []
  }

  private func hasHistory(_ song: Song) throws -> Bool {
    if song.plays > 0 || song.isFavourite || song.bookmark != nil { return true }
    return try database.copies.isWanted(song.id)
      || database.exists("SELECT 1 FROM playlist_entries WHERE song_id = ?", song.id)
  }

  /// The songs of what cannot be read now: a URL, or a file that is not there. One is made if the
  /// location is new.
  package func register(unread location: Location, title: String? = nil) throws -> [SongID] {
    let known = try songs(at: location)
    if let title, let song = known.first { try learnName(title, of: song.id) }
    guard known.isEmpty else { return known.map(\.id) }
    var song = Song(id: .unsaved, location: location, tags: Tags(title: title))
    song.membership = .outside
    song.asset.isMissing = location.webAddress == nil
    return try SongWriter(database).store([song])
  }
}

// MARK: - Editing

extension SongRepository {
  /// Moves songs into or out of the library, and gives how they stood before.
  @discardableResult
  package func setMemberships(_ memberships: [SongID: Song.Membership]) throws
    -> [SongID: Song.Membership]
  {
    var before: [SongID: Song.Membership] = [:]
    for batch in memberships.sorted(by: { $0.key < $1.key }).chunks(of: Self.batchSize) {
      var songs: [Song] = []
      for (id, membership) in batch {
        guard var song = try song(id), song.membership != .superseded else { continue }
        before[id] = song.membership
        song.membership = membership
        songs.append(song)
      }
      try SongWriter(database).store(songs)
    }
    return before
  }

  /// Gives how they were marked before.
  package func setFavourites(_ marks: [SongID: Bool]) throws -> [SongID: Bool] {
    var before: [SongID: Bool] = [:]
    for (id, isFavourite) in marks {
      try database.run(
        "UPDATE songs SET favourite = ?1 WHERE id = ?2 AND favourite != ?1", isFavourite, id)
      let hasChanged = database.changes > 0
      before[id] = hasChanged ? !isFavourite : isFavourite
    }
    return before
  }
}

// MARK: - Listening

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
