import SegueCore
import SegueSystem

/// Finds and ranks songs, in a time that hardly depends on how many match.
///
/// A few hundred matches are all ranked. When there are more, the best are looked for directly, tier by tier, so that
/// a song called "Home" is found however many others have the word; the rest follow only when they are asked for.
package struct SongSearch {
  package struct Found {
    package var songs: [Int] = []
    package var isComplete: Bool = true
    package var correction: String?
    package var isAllCorrected: Bool = false
    /// The spellings that found the songs, for looking up artists and albums in the same way.
    var readings: [[Spelling]]?
  }

  private static let rankedAtMost: Int = 250
  private static let tierSize: Int = 50

  let database: Database
  let query: SearchQuery
  let vocabulary: () throws -> Vocabulary
  /// The query's conditions, as SQL on `songs s`.
  private let filter: String

  package init(
    _ query: SearchQuery, in database: Database, vocabulary: @escaping () throws -> Vocabulary
  ) {
    self.database = database
    self.query = query
    self.vocabulary = vocabulary
    filter = query.conditions.map { " AND " + Self.sql(for: $0) }.joined()
  }

  /// The matches, best first: at least `count` of them if there are that many.
  package func find(atLeast count: Int) throws -> Found {
    guard let match = MatchExpression(query)?.text else {
      guard !query.isEmpty else { return Found() }
      let (condition, values) = Self.condition(for: query)
      var found = Found()
      try database.each(
        "SELECT id FROM songs s WHERE \(condition.dropFirst()) ORDER BY title_order LIMIT \(count)",
        values
      ) { found.songs.append($0.int()) }
      found.isComplete = found.songs.count < count
      return found
    }
    let readings = query.wanted.map(\.spellings)
    let first = try ids(matching: match, limit: Self.rankedAtMost + 1)
    let ranking = Ranking(query, readings: readings)
    if first.count > Self.rankedAtMost {
      let best = ranking.sorted(
        try candidates(try bestOfMany(match, readings: readings, first: first))
      ).map(\.id)
      return try continued(Found(songs: best), matching: match, toAtLeast: count)
    }
    var found = Found(
      songs: ranking.sorted(first.count > 1 ? try scoredCandidates(match) : try candidates(first))
        .map(\.id))
    guard let corrected = try correctedReadings(exactMatches: first.count),
      let loose = MatchExpression(query, readings: corrected)?.text
    else {
      return found
    }
    var near = try ids(matching: loose, limit: Self.rankedAtMost + 1)
    let isMany = near.count > Self.rankedAtMost
    if isMany {
      near = (try wholeWordMatches(corrected, limit: Self.rankedAtMost) + near).uniqued()
    }
    let looseRanking = Ranking(query, readings: corrected)
    let ranked = looseRanking.sorted(try candidates(near.filter { !first.contains($0) }))
    found.songs += ranked.map(\.id)
    found.correction = ranked.first.map(looseRanking.correctedWords)
    found.isAllCorrected = first.isEmpty && !ranked.isEmpty
    found.readings = found.isAllCorrected ? corrected : nil
    return isMany ? try continued(found, matching: loose, toAtLeast: count) : found
  }

  /// All matches in no order, for narrowing a list that has its own. `among` says whether a song is in that list.
  package func all(among isListed: (Int) -> Bool) throws -> Found {
    var found = Found()
    let (condition, values) = Self.condition(for: query)
    try database.each("SELECT id FROM songs s WHERE \(condition)", values) { row in
      if case let id = row.int(), isListed(id) { found.songs.append(id) }
    }
    guard found.songs.isEmpty, let corrected = try correctedReadings(exactMatches: 0),
      let loose = MatchExpression(query, readings: corrected)?.text
    else { return found }
    found.songs = try ids(matching: loose, limit: -1).filter(isListed)
    found.correction = try candidates(Array(found.songs.prefix(1))).first.map(
      Ranking(query, readings: corrected).correctedWords)
    found.isAllCorrected = found.correction != nil
    return found
  }

  /// Spellings with mistakes allowed. A query that already finds something is doubted only when it is short in words,
  /// long in letters and finds very little.
  func correctedReadings(exactMatches: Int) throws -> [[Spelling]]? {
    let terms = query.wanted
    let shortest = exactMatches > 0 ? 5 : terms.count > 1 ? 1 : 3
    guard exactMatches == 0 || (exactMatches < 4 && terms.count <= 2), terms.count <= 16,
      terms.contains(where: { $0.text.letterCount >= shortest })
    else { return nil }
    let words = try vocabulary()
    let corrections = terms.map {
      $0.isPrefix && $0.text.letterCount >= shortest ? words.corrections(of: $0) : []
    }
    return corrections.allSatisfy(\.isEmpty)
      ? nil : zip(terms, corrections).map { $0.spellings + $1 }
  }

  /// SQL on `songs s` for the songs of the library that match a query as typed.
  static func condition(for query: SearchQuery) -> (sql: String, values: [any Bindable]) {
    let base = "+s.place = 1" + query.conditions.map { " AND " + sql(for: $0) }.joined()
    let lookup = "IN (SELECT rowid FROM song_index WHERE song_index MATCH ?)"
    if let match = MatchExpression(query)?.text { return ("\(base) AND s.id \(lookup)", [match]) }
    return MatchExpression.exclusions(of: query).map { ("\(base) AND s.id NOT \(lookup)", [$0]) }
      ?? (base, [])
  }

  private static func sql(for condition: SearchQuery.Condition) -> String {
    func between(_ value: String, _ range: ClosedRange<Int>) -> String {
      "\(value) BETWEEN \(range.lowerBound) AND \(range.upperBound)"
    }
    switch condition {
    case .year(let range): return between("s.year", range)
    case .plays(let range): return between("s.plays", range)
    case .added(let range): return between("unixepoch() - s.added", range)
    case .played(let range): return between("unixepoch() - s.played", range)
    case .favourite: return "s.favourite"
    case .offline: return "s.id IN (SELECT song_id FROM copies WHERE version IS NOT NULL)"
    case .missing: return "NOT " + SongRepository.isAvailable
    case .not(let inner): return "NOT coalesce(\(sql(for: inner)), 0)"
    }
  }

  private func ids(matching match: String, limit: Int, byRank: Bool = false) throws -> [Int] {
    let join = filter.isEmpty ? "" : "CROSS JOIN songs s ON s.id = i.rowid"
    return try database.ints(
      "SELECT i.rowid FROM song_index i \(join) WHERE song_index MATCH ? \(filter) \(byRank ? "ORDER BY rank" : "") LIMIT ?",
      match, limit)
  }

  private func continued(_ best: Found, matching match: String, toAtLeast count: Int) throws
    -> Found
  {
    var found = best
    found.isComplete = count > found.songs.count
    if found.isComplete {
      let listed = Set(found.songs)
      found.songs += try ids(matching: match, limit: -1, byRank: true).filter {
        !listed.contains($0)
      }
    }
    return found
  }

  private func wholeWordMatches(
    _ readings: [[Spelling]], in columns: String = "{title artist}", limit: Int
  ) throws
    -> [Int]
  {
    let whole = readings.map { $0.map { $0.asWholeWords } }
    return try MatchExpression(query, readings: whole).map {
      try ids(matching: "\(columns) : (\($0.text))", limit: limit)
    } ?? []
  }

  private func bestOfMany(_ match: String, readings: [[Spelling]], first: [Int]) throws -> [Int] {
    var best: [Int] = []
    let (key, size) = (query.key, Self.tierSize)
    let typed = query.wanted.filter { $0.field ?? .title == .title }.map {
      String(decoding: $0.text.joined, as: UTF8.self)
    }.joined(separator: " ")
    let isTitleOnly = query.terms.allSatisfy { !$0.isExcluded && $0.field ?? .title == .title }
    if isTitleOnly {
      let order = FoldedText(typed).sortKey
      let lookups = [
        ("songs_liked WHERE (favourite OR plays > 0) AND", "title_key", key),
        ("songs_resorted WHERE title_sort IS NOT NULL AND", "title_key", key),
        ("songs_in_order WHERE place = 1 AND", "title_order", order),
      ]
      let titled = try lookups.flatMap { index, column, start in
        try database.ints(
          "SELECT id FROM songs s INDEXED BY \(index) \(column) >= ? AND \(column) < ? \(filter) LIMIT ?",
          start,
          start + [0xFF], size * 2)
      }
      // These keys leave out spaces or "The", so a title may start like one without having the query's words.
      best += try candidates(titled.uniqued()).filter { Ranking.matches(query, indexed: $0.title) }
        .map(\.id)
    }
    if !typed.isEmpty, !isTitleOnly || readings.count > 1 && best.count < size * 2 {
      best += try ids(matching: "(\(match)) AND title : ^ \"\(typed)\"", limit: Self.rankedAtMost)
    }
    if readings.count > 1 { best += try wholeWordMatches(readings, limit: Self.rankedAtMost) }
    if query.isPlain {
      let named = [
        "SELECT song_id FROM artists r JOIN credits ON artist_id = r.id WHERE name_key = ? LIMIT ?",
        "SELECT s.id FROM albums a JOIN songs s ON album_id = a.id WHERE name_key = ? LIMIT ?",
      ]
      let songs = try candidates(try named.flatMap { try database.ints($0, key, size) })
      best += songs.filter {
        Ranking.matches(query, indexed: $0.artist + FoldedText.divider + $0.album)
      }.map(\.id)
    }
    if best.count < size * 2 { best += try wholeWordMatches(readings, in: "title", limit: size) }
    if best.count < size * 2 { best += try ids(matching: "title : (\(match))", limit: size) }
    best = best.uniqued()
    return (best + first.prefix(max(0, size * 3 - best.count))).uniqued()
  }

  private static let candidateColumns: String =
    "i.rowid, i.title, i.artist, i.album, i.band || ' | ' || i.genre || ' | ' || i.other, s.plays + 1000 * s.favourite"

  private static func candidate(_ row: inout Columns) -> SearchCandidate {
    var song = SearchCandidate(id: row.int())
    (song.title, song.artist, song.album, song.other) = (
      row.bytes(), row.bytes(), row.bytes(), row.bytes()
    )
    (song.affection, song.bm25) = (row.int(), row.double() ?? 0)
    return song
  }

  private func scoredCandidates(_ match: String) throws -> [SearchCandidate] {
    let sql = """
      SELECT \(Self.candidateColumns), bm25(song_index, 10, 6, 3, 2, 1, 1)
      FROM song_index i CROSS JOIN songs s ON s.id = i.rowid WHERE song_index MATCH ? \(filter)
      """
    return try database.all(sql, match, read: Self.candidate)
  }

  private func candidates(_ ids: [Int]) throws -> [SearchCandidate] {
    let sql =
      "SELECT \(Self.candidateColumns), 0 FROM song_index i CROSS JOIN songs s ON s.id = i.rowid WHERE i.rowid = ?"
    return try ids.flatMap { try database.all(sql, $0, read: Self.candidate) }
  }
}

extension Database {
  package func vocabulary() throws -> Vocabulary {
    var vocabulary = Vocabulary()
    try each("SELECT word FROM words", []) { vocabulary.append($0.text()) }
    return vocabulary
  }
}
