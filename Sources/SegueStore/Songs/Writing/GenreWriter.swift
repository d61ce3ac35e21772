import SegueCore

/// Puts a batch of songs into their genres.
final class GenreWriter {
  private let database: Database
  private var ids: [String: GenreID] = [:]

  init(_ database: Database) {
    self.database = database
  }

  /// The song's own row has this one.
  func firstGenre(in tags: Tags) throws -> GenreID? {
    try tags.value(of: .genre).map(id)
  }

  func release(_ song: SongID) throws {
    try database.run("DELETE FROM further_genres WHERE song_id = ?", song)
  }

  func addFurtherGenres(of draft: SongDraft) throws {
    guard draft.tags.hasSeveralValues(of: .genre) else { return }
    for genre in try draft.tags.values(of: .genre).map(id).uniqued().dropFirst() {
      try database.run("INSERT INTO further_genres VALUES (?, ?)", draft.id, genre)
    }
  }

  private func id(ofGenre name: String) throws -> GenreID {
    if let known = ids[name] { return known }
    let identity = Names.identity(name)
    try database.run("INSERT OR IGNORE INTO genres (identity, name) VALUES (?, ?)", identity, name)
    let id = GenreID(
      rawValue: try database.number("SELECT id FROM genres WHERE identity = ?", identity))
    ids[name] = id
    return id
  }
}
