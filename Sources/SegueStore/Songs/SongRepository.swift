import SegueCore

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

  package func outsideLibrary() throws -> [SongID] {
    let memberships = [Song.Membership.outside, .removed, .superseded, .station].map(\.rawValue)
    return try database.column(
      "SELECT id FROM songs WHERE membership IN (?, ?, ?, ?)", with: memberships)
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
