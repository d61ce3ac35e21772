import SegueCore

/// Finds and ranks songs, in a time that hardly depends on how many match.
///
/// A few hundred matches are all ranked. When there are more, only a `Shortlist` is, and the rest
/// follow when they are asked for.
package struct SongSearch {
  package struct Found {
    package var songs: [SongID] = []
    package var isComplete: Bool = true
    /// What was searched for as well, when the words as typed found little.
    package var correction: String?
    /// Whether every song came from `correction`.
    package var isAllCorrected: Bool = false
    /// The corrected spellings that found them all, to look up artists and albums in the same way.
    var readings: [[Spelling]]?
  }

  private enum Matches {
    /// All of them.
    case few([SearchCandidate])
    /// Too many to rank.
    case many(some: [SongID])
  }

  static let rankedAtMost: Int = 250
  private static let termsCorrectedAtMost: Int = 16

  package let query: SearchQuery
  let database: Database
  let recent: RecentMatches
  private let index: SongIndex
  private let vocabulary: () throws -> Vocabulary

  package init(
    _ query: SearchQuery,
    in database: Database,
    after recent: RecentMatches = RecentMatches(),
    vocabulary: @escaping () throws -> Vocabulary
  ) {
    self.query = query
    self.database = database
    self.recent = recent
    self.vocabulary = vocabulary
    index = SongIndex(database, meeting: query.conditions, after: recent)
  }

  /// The matches, best first: at least `count` of them if there are that many.
  package func find(atLeast count: Int) throws -> Found {
    guard !query.isEmpty else { return Found() }
    guard query.sorting == nil else { return try findSorted() }
    let found = try findRanked(atLeast: query.limit ?? count)
    guard let limit = query.limit else { return found }
    var limited = found
    limited.songs = Array(found.songs.prefix(limit))
    limited.isComplete = true
    return limited
  }

  private func findSorted() throws -> Found {
    let filter = SongFilter(matching: query)
    let sql = """
      SELECT s.id FROM \(SongSQL.withAlbums)
      WHERE \(filter.sql) ORDER BY \(Ordering.ofSongs(foundBy: query))
      """
    return Found(songs: try database.column(sql, with: filter.values))
  }

  private func findRanked(atLeast count: Int) throws -> Found {
    guard let match = MatchExpression(query) else { return try findByAlbum(atMost: count) }

    if let last = recent.lastShortlist, last.query == query {
      return try extend(Found(songs: last.songs), with: match, toAtLeast: count)
    }
    let readings = query.wanted.map(\.spellings)
    let ranking = Ranking(query, readings: readings)
    switch try matches(of: match, readings: readings) {
    case .few(let candidates):
      return try addCorrections(to: ranking.sorted(candidates).map(\.id), atLeast: count)
    case .many(let some):
      let shortlist = Shortlist(query: query, readings: readings, match: match, index: index)
      let best = ranking.sorted(try index.candidates(shortlist.songs(toppedUpFrom: some))).map(\.id)
      recent.lastShortlist = (query, best)
      return try extend(Found(songs: best), with: match, toAtLeast: count)
    }
  }

  private func matches(of match: MatchExpression, readings: [[Spelling]]) throws -> Matches {
    let words = PlainWords(query, readings: readings)
    if let known = words.flatMap(recent.songs) { return .few(known) }
    let ids = try index.ids(matching: match, limit: Self.rankedAtMost + 1)
    guard ids.count <= Self.rankedAtMost else { return .many(some: ids) }
    let candidates = try index.candidates(ids)
    if let words { recent.note(candidates, asAllMatching: words, in: .songs) }
    return .few(candidates)
  }

  /// All matches in no order, for narrowing a list that has its own. `isListed` says whether a
  /// song is in that list.
  package func all(among isListed: (SongID) -> Bool) throws -> Found {
    let filter = SongFilter(matching: query)
    let exact: [SongID] = try database.column(
      "SELECT id FROM songs s WHERE \(filter.sql)", with: filter.values)
    var found = Found(songs: exact.filter(isListed))
    guard found.songs.isEmpty else { return found }
    guard let corrected = try correctedReadings(exactMatches: 0) else { return found }
    guard let loose = MatchExpression(query, readings: corrected) else { return found }

    found.songs = try index.ids(matching: loose, limit: nil).filter(isListed)
    let example = try index.candidates(Array(found.songs.prefix(1))).first
    found.correction = example.map(Ranking(query, readings: corrected).correctedWords)
    found.isAllCorrected = found.correction != nil
    return found
  }

  /// Spellings with mistakes allowed, or nil if there are none worth trying.
  func correctedReadings(exactMatches: Int) throws -> [[Spelling]]? {
    let terms = query.wanted
    guard let fewestLetters = fewestLettersToDoubt(exactMatches: exactMatches) else { return nil }
    guard terms.contains(where: { $0.text.letterCount >= fewestLetters }) else { return nil }

    let corrections = try terms.map { term -> [Spelling] in
      guard term.isPrefix, term.text.letterCount >= fewestLetters else { return [] }
      return try recent.corrections(of: term) { try vocabulary().corrections(of: term) }
    }
    guard corrections.contains(where: { !$0.isEmpty }) else { return nil }
    return zip(terms, corrections).map { term, corrections in term.spellings + corrections }
  }

  /// How long a term must be to be taken for a mistake. A query that already finds something is
  /// doubted only when it is short in words, long in letters and finds very little.
  private func fewestLettersToDoubt(exactMatches: Int) -> Int? {
    let termCount = query.wanted.count
    if exactMatches > 0 {
      return exactMatches < 4 && termCount <= 2 ? 5 : nil
    }
    guard termCount <= Self.termsCorrectedAtMost else { return nil }
    return termCount > 1 ? 1 : 3
  }

  /// For a query with no words to rank by. It walks the albums in order, and so can stop early.
  private func findByAlbum(atMost count: Int) throws -> Found {
    let filter = SongFilter(matching: query)
    let onAlbums = """
      SELECT s.id FROM albums a INDEXED BY albums_in_order
        CROSS JOIN songs s INDEXED BY songs_by_album ON s.album_id = a.id
      WHERE \(filter.sql)
      ORDER BY a.artist_order, a.year, a.name_order, a.id, \(Ordering.ofTracks) LIMIT \(count)
      """
    var songs: [SongID] = try database.column(onAlbums, with: filter.values)
    let onNone = """
      SELECT id FROM songs s INDEXED BY songs_on_no_album WHERE album_id IS NULL AND \(filter.sql)
      ORDER BY title_order LIMIT \(count - songs.count)
      """
    songs += try database.column(onNone, with: filter.values) as [SongID]
    return Found(songs: songs, isComplete: songs.count < count)
  }

  /// The exact matches, followed by those of corrected words if the query is to be doubted.
  private func addCorrections(to exact: [SongID], atLeast count: Int) throws -> Found {
    var found = Found(songs: exact)
    guard let corrected = try correctedReadings(exactMatches: exact.count) else { return found }
    guard let loose = MatchExpression(query, readings: corrected) else { return found }

    let near: [SearchCandidate]
    var areTooMany = false
    switch try matches(of: loose, readings: corrected) {
    case .few(let all):
      near = all
    case .many(let some):
      let shortlist = Shortlist(query: query, readings: corrected, match: loose, index: index)
      near = try index.candidates((shortlist.wholeWordsInTitleOrArtist() + some).uniqued())
      areTooMany = true
    }
    let ranking = Ranking(query, readings: corrected)
    let ranked = ranking.sorted(near.filter { !exact.contains($0.id) })
    found.songs += ranked.map(\.id)
    found.correction = ranked.first.map(ranking.correctedWords)
    found.isAllCorrected = exact.isEmpty && !ranked.isEmpty
    found.readings = found.isAllCorrected ? corrected : nil
    return areTooMany ? try extend(found, with: loose, toAtLeast: count) : found
  }

  /// Follows the best with all the other matches, if the best are fewer than were asked for.
  private func extend(_ best: Found, with match: MatchExpression, toAtLeast count: Int) throws
    -> Found
  {
    var found = best
    found.isComplete = count > best.songs.count
    guard found.isComplete else { return found }
    let listed = Set(best.songs)
    let all = try index.idsInAlbumOrder(matching: match)
    found.songs += all.filter { !listed.contains($0) }
    return found
  }
}
