import SegueCore

extension SongSearch {
  /// The artists or albums that match: an exact name first, then names that start that way, then the others.
  package func names(_ kind: RowID.Kind, like songs: Found? = nil, limit: Int) throws -> [RowID] {
    let own: SearchQuery.Field = kind == .artist ? .artist : .album
    guard query.conditions.isEmpty, query.terms.allSatisfy({ $0.field ?? own == own }),
      let match = MatchExpression(query, readings: songs?.readings, usingFields: false)?.text
    else { return [] }
    let (table, key) = (own.rawValue, query.key)
    let opening = try database.all(
      "SELECT id, name FROM \(table)s WHERE name_key >= ? AND name_key < ? ORDER BY name_key LIMIT ?",
      key,
      key + [0xFF], min(limit, 100)
    ) {
      (id: $0.int(), name: $0.text())
    }
    var ids = opening.filter { Ranking.matches(query, indexed: FoldedText($0.name).indexed) }.map(
      \.id)
    // Beside songs, an album is not worth a row merely because its artist matches.
    let tiers =
      ["name : (\(match))"]
      + (kind == .album && (songs == nil || query.wanted.count > 1) ? [match] : [])
    for tier in tiers where ids.count < limit {
      ids += try database.ints(
        "SELECT rowid FROM \(table)_index WHERE \(table)_index MATCH ? LIMIT ?", tier, limit)
    }
    if ids.isEmpty, songs == nil, let corrected = try correctedReadings(exactMatches: 0) {
      return try names(kind, like: Found(readings: corrected), limit: limit)
    }
    return ids.uniqued().prefix(limit).map { RowID(kind, $0) }
  }
}
