import SegueCore

/// Genres and composers are few enough to be searched one by one.
extension SongSearch {
  struct UnindexedName {
    let id: RowID
    let name: String
    let words: [UInt8]

    init(_ id: RowID, name: String) {
      self.id = id
      self.name = name
      words = FoldedText(name).indexed
    }
  }

  /// The genres and composers that match, up to `limit` of each, the shortest names first.
  package func genresAndComposers(limit: Int) throws -> Listing {
    guard query.isPlain, !query.terms.isEmpty else { return Listing() }
    let matching = try unlessRuledOut(in: .genresAndComposers) {
      try unindexedNames().filter { Ranking.matches(query, indexed: $0.words) }
    }
    let ranked = matching.sorted { $0.words.count < $1.words.count }

    var listing = Listing()
    for name in ranked where listing.details.count < limit {
      guard case .genre(let id) = name.id.subject, try database.lists.hasSongs(id) else { continue }
      listing.details[name.id] = .genre(Genre(id: id, name: name.name))
    }
    let ids = ranked.map(\.id)
    listing.add(ids.filter { listing.details[$0] != nil }, heading: "Genres")
    listing.add(Array(ids.filter { $0.kind == .composer }.prefix(limit)), heading: "Composers")
    return listing
  }

  private func unindexedNames() throws -> [UnindexedName] {
    if let known = recent.unindexedNames { return known }
    let genres = try database.rows("SELECT id, name FROM genres") { row in
      UnindexedName(.genre(row["id"]), name: row["name"])
    }
    let composers = try database.rows(ListRepository.composersWithSongs) { row in
      UnindexedName(.composer(row["id"]), name: row["name"])
    }
    recent.unindexedNames = genres + composers
    return genres + composers
  }
}
