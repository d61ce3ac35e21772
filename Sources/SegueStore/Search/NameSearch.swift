import SegueCore

extension SongSearch {
  /// The kinds of thing that are found by name.
  package enum Named {
    case artists, albums

    fileprivate var field: Field { self == .artists ? .artist : .album }
    fileprivate var table: String { self == .artists ? "artists" : "albums" }
    fileprivate var index: String { self == .artists ? "artist_index" : "album_index" }

    fileprivate func id(of row: ResultRow) -> RowID {
      self == .artists ? .artist(row["id"]) : .album(row["id"])
    }
  }

  private static let openingNamesAtMost: Int = 100

  /// The artists or albums that match: an exact name first, then names that start that way, then
  /// the others. `songs` are those that they are to be shown beside.
  package func names(of kind: Named, beside songs: Found? = nil, limit: Int) throws -> [RowID] {
    let found = try names(of: kind, readings: songs?.readings, isBesideSongs: songs != nil, limit)
    guard found.isEmpty, songs == nil, asksOnlyForNames(of: kind) else { return found }
    guard let corrected = try correctedReadings(exactMatches: 0) else { return found }
    return try names(of: kind, readings: corrected, isBesideSongs: true, limit)
  }

  private func asksOnlyForNames(of kind: Named) -> Bool {
    query.conditions.isEmpty && query.terms.allSatisfy { $0.field == nil || $0.field == kind.field }
  }

  private func names(of kind: Named, readings: [[Spelling]]?, isBesideSongs: Bool, _ limit: Int)
    throws -> [RowID]
  {
    guard asksOnlyForNames(of: kind) else { return [] }
    guard let match = MatchExpression(query, readings: readings, usingFields: false) else {
      return []
    }
    var tiers = [match.within("name")]
    var haystack: RecentMatches.Haystack = kind == .artists ? .artistNames : .albumNames
    // Beside songs, an album is not worth a row merely because its artist matches.
    if kind == .albums, !isBesideSongs || query.wanted.count > 1 {
      tiers.append(match)
      haystack = .albumsWithArtists
    }

    return try unlessRuledOut(in: haystack, readings: readings) {
      var found = try openingNames(of: kind, limit: min(limit, Self.openingNamesAtMost))
      let sql = "SELECT rowid AS id FROM \(kind.index) WHERE \(kind.index) MATCH ? LIMIT ?"
      for tier in tiers where found.count < limit {
        found += try database.rows(sql, tier, limit, read: kind.id)
      }
      return Array(found.uniqued().prefix(limit))
    }
  }

  /// Whether the artist or album of a row has just the name that was typed, with or without "The".
  package func isExactName(of row: RowID) throws -> Bool {
    let name: String? =
      switch row.subject {
      case .artist(let id): try database.value("SELECT name FROM artists WHERE id = ?", id)
      case .album(let id): try database.value("SELECT name FROM albums WHERE id = ?", id)
      case .song, .genre, .composer, .work, .playlist, .source, .folder, .file, .entry, .heading:
        nil
      }
    guard let key = name.map(FoldedText.init)?.key else { return false }
    return key == query.key || key == Array("the".utf8) + query.key
  }

  /// Does not even `look` where a wider search has just found nothing.
  package func unlessRuledOut<Name>(
    in haystack: RecentMatches.Haystack, readings: [[Spelling]]? = nil, look: () throws -> [Name]
  ) rethrows -> [Name] {
    let words = PlainWords(query, readings: readings ?? query.wanted.map(\.spellings))
    guard let words else { return try look() }
    if recent.rulesOut(words, in: haystack) { return [] }
    let found = try look()
    if found.isEmpty { recent.note([], asAllMatching: words, in: haystack) }
    return found
  }

  /// Those whose name starts with what was typed.
  private func openingNames(of kind: Named, limit: Int) throws -> [RowID] {
    let sql = """
      SELECT id, name FROM \(kind.table) WHERE \(KeyPrefix.starts("name_key"))
      ORDER BY name_key LIMIT ?
      """
    var found: [RowID] = []
    try database.forEachRow(sql, KeyPrefix(query.key), limit) { row in
      // A key has no spaces, so a name may start like it and lack the words.
      guard Ranking.matches(query, indexed: FoldedText(row["name"]).indexed) else { return }
      found.append(kind.id(of: row))
    }
    return found
  }
}
