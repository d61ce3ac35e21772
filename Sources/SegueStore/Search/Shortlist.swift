import SegueCore

/// Looks directly for the likeliest of a query's many matches, tier by tier, so that a song called
/// "Home" is found however many others have the word.
struct Shortlist {
  private static let tierSize: Int = 50
  /// With this many, the weaker tiers are not tried.
  private static let enough: Int = tierSize * 2
  /// A shorter list is filled up with any matches.
  private static let fullLength: Int = tierSize * 3

  let query: SearchQuery
  let readings: [[Spelling]]
  let match: MatchExpression
  let index: SongIndex

  /// `anyMatches` are some of the matches, in no order.
  func songs(toppedUpFrom anyMatches: [SongID]) throws -> [SongID] {
    let hasSeveralTerms = readings.count > 1
    let couldBeTitle = query.terms.allSatisfy { !$0.isExcluded && Self.mayBeInTitle($0) }
    var best: [SongID] = []

    if couldBeTitle {
      best += try titlesThatSortLikeIt()
    }
    if !couldBeTitle || (hasSeveralTerms && best.count < Self.enough) {
      best += try titlesThatStartWithIt()
    }
    if hasSeveralTerms {
      best += try wholeWordsInTitleOrArtist()
    }
    if query.isPlain {
      best += try songsOfExactlyNamedArtistsAndAlbums()
    }
    if best.count < Self.enough {
      best += try wholeWords(in: "title", limit: Self.tierSize)
    }
    if best.count < Self.enough {
      best += try index.ids(matching: match.within("title"), limit: Self.tierSize)
    }

    best = best.uniqued()
    let room = max(0, Self.fullLength - best.count)
    return (best + anyMatches.prefix(room)).uniqued()
  }

  func wholeWordsInTitleOrArtist() throws -> [SongID] {
    try wholeWords(in: "title artist", limit: SongSearch.rankedAtMost)
  }

  private static func mayBeInTitle(_ term: SearchQuery.Term) -> Bool {
    term.field == nil || term.field == .title
  }

  /// The folded words that may be in the title.
  private var titleWords: String {
    query.wanted
      .filter(Self.mayBeInTitle)
      .map { String(decoding: $0.text.joined, as: UTF8.self) }
      .joined(separator: " ")
  }

  /// Uses the indexes on titles, the songs that the listener likes first.
  private func titlesThatSortLikeIt() throws -> [SongID] {
    let liked = try songs(
      in: "songs_liked", where: "(favourite OR plays > 0)",
      column: "title_key", startsWith: query.key)
    let withSortTag = try songs(
      in: "songs_resorted", where: "title_sort IS NOT NULL",
      column: "title_key", startsWith: query.key)
    let others = try songs(
      in: "songs_in_order", where: SongSQL.isInLibrary,
      column: "title_order", startsWith: FoldedText(titleWords).sortKey)
    // These keys leave out spaces or "The", so a title may start like one and lack the words.
    return try index.candidates((liked + withSortTag + others).uniqued())
      .filter { Ranking.matches(query, indexed: $0.title) }
      .map(\.id)
  }

  private func songs(
    in sqlIndex: String,
    where condition: String,
    column: String,
    startsWith start: [UInt8]
  ) throws -> [SongID] {
    let sql = """
      SELECT id FROM songs s INDEXED BY \(sqlIndex)
      WHERE \(condition) AND \(KeyPrefix.starts(column)) \(index.clauses) LIMIT ?
      """
    return try index.database.column(sql, KeyPrefix(start), Self.enough)
  }

  private func titlesThatStartWithIt() throws -> [SongID] {
    let words = titleWords
    guard !words.isEmpty else { return [] }
    let narrowed = match.withTitle(startingWith: words)
    return try index.ids(matching: narrowed, limit: SongSearch.rankedAtMost)
  }

  private func wholeWords(in columns: String, limit: Int) throws -> [SongID] {
    let whole = readings.map { $0.map(\.asWholeWords) }
    guard let match = MatchExpression(query, readings: whole) else { return [] }
    return try index.ids(matching: match.within(columns), limit: limit)
  }

  private func songsOfExactlyNamedArtistsAndAlbums() throws -> [SongID] {
    let ofArtists: [SongID] = try index.database.column(
      "SELECT song_id FROM artists r JOIN credits ON artist_id = r.id WHERE name_key = ? LIMIT ?",
      query.key, Self.tierSize)
    let ofAlbums: [SongID] = try index.database.column(
      "SELECT s.id FROM albums a JOIN songs s ON album_id = a.id WHERE name_key = ? LIMIT ?",
      query.key, Self.tierSize)
    return try index.candidates(ofArtists + ofAlbums)
      .filter { Ranking.matches(query, indexed: $0.artist + FoldedText.divider + $0.album) }
      .map(\.id)
  }
}
