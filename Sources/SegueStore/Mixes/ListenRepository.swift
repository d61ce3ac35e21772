import SegueCore

/// The history: what was heard, when, and how much of it.
package struct ListenRepository {
  let database: Database

  /// The newest first.
  package func all(limit: Int? = nil) throws -> [Listen] {
    let sql = "SELECT * FROM listens ORDER BY id DESC LIMIT ?"
    return try database.rows(sql, RowLimit(limit), read: Listen.init)
  }

  package func skips(of song: SongID) throws -> Int {
    try database.number(Self.skipCount, song)
  }

  private static let skipCount: String =
    "SELECT count(*) FROM listens WHERE song_id = ? AND ending = \(Listen.Ending.skipped.rawValue)"

  /// One that has an id goes back to its old place.
  package func add(_ listen: Listen) throws {
    let id: EntryID? = listen.id == .unsaved ? nil : listen.id
    try database.run(
      "INSERT INTO listens (id, song_id, at, seconds, ending) VALUES (?, ?, ?, ?, ?)",
      id, listen.song, listen.date, listen.seconds, listen.ending.rawValue)
  }

  /// Gives those that there were.
  package func remove(_ ids: [EntryID]) throws -> [Listen] {
    try ids.flatMap { id in
      try database.rows("DELETE FROM listens WHERE id = ? RETURNING *", id, read: Listen.init)
    }
  }

  func listing(firstRows: Int?) throws -> Listing {
    let listens = try all(limit: firstRows)
    var listing = Listing(.entries(EntryList(listens.map { Entry(id: $0.id, song: $0.song) })))
    listing.listens = listens
    if listens.count == firstRows { listing.markAsFirstRows() }
    return listing
  }
}

extension Listen {
  fileprivate init(_ row: ResultRow) {
    let ending = Ending(rawValue: row["ending"]) ?? .left
    self.init(of: row["song_id"], date: row["at"], seconds: row["seconds"], ending: ending)
    id = row["id"]
  }
}
