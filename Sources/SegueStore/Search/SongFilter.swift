import SegueCore

/// A condition in SQL on `songs s`, with the values of its parameters.
struct SongFilter {
  var sql: String
  var values: [any Bindable]

  init(_ sql: String, _ values: any Bindable...) {
    self.sql = sql
    self.values = values
  }

  /// The songs of the library that match a query as it was typed, up to its limit.
  init(matching query: SearchQuery) {
    sql = SongSQL.isInLibraryUnindexed
    sql += Self.clauses(for: query.conditions)
    values = []
    let matches = "(SELECT rowid FROM song_index WHERE song_index MATCH ?)"
    if let wanted = MatchExpression(query) {
      sql += " AND s.id IN \(matches)"
      values.append(wanted)
    } else if let excluded = MatchExpression(excludedBy: query) {
      sql += " AND s.id NOT IN \(matches)"
      values.append(excluded)
    } else if query.conditions.contains(where: \.holdsOnlyForLikedSongs) {
      sql +=
        " AND s.id IN (SELECT id FROM songs INDEXED BY songs_liked WHERE favourite OR plays > 0)"
    }
    guard let limit = query.limit else { return }
    sql = """
      s.id IN (
        SELECT s.id FROM \(SongSQL.withAlbums) WHERE \(sql)
        ORDER BY \(Ordering.ofSongs(foundBy: query)) LIMIT \(limit))
      """
  }

  /// SQL to append to a condition. It has no parameters, and holds nothing typed but as numbers.
  static func clauses(for conditions: [SearchCondition]) -> String {
    conditions.map { " AND " + sql(for: $0) }.joined()
  }

  private static func sql(for condition: SearchCondition) -> String {
    switch condition {
    case .words(.albumArtist, let spellings): sql(forAlbumArtist: MatchExpression(spellings))
    case .words(let field, let spellings): sql(for: spellings, in: field)
    case .term(let term): sql(for: term)
    case .either(let choices): "(" + choices.map(sql).joined(separator: " OR ") + ")"
    case .rating(let range): "coalesce(s.rating, 0) * 2 \(between(range))"
    case .length(let range): "round(s.duration) \(between(range))"
    case .path(let part): "instr(folded(\(SongSQL.location)), \(literal(text: part.folded)))"
    case .format(let name): sql(forFormat: name)
    case .number(let field, let range): sql(for: range, in: field)
    case .flag(let field): hasValue(of: field, where: "1")
    case .plays(let range): "s.plays \(between(range))"
    case .added(let range): "unixepoch() - s.added \(between(range))"
    case .played(let range): "unixepoch() - s.played \(between(range))"
    case .favourite: "s.favourite"
    case .offline: "s.id IN (SELECT song_id FROM copies WHERE version IS NOT NULL)"
    case .missing: "NOT " + SongSQL.isAvailable
    case .not(let inner): "NOT coalesce(\(sql(for: inner)), 0)"
    }
  }

  private static func sql(for term: SearchQuery.Term) -> String {
    let matches = rows(of: "song_index", in: MatchExpression(term.spellings, in: term.field))
    return "s.id \(term.isExcluded ? "NOT IN" : "IN") \(matches)"
  }

  /// The album knows its artist, also where no tag names one.
  private static func sql(forAlbumArtist match: MatchExpression) -> String {
    """
    (s.album_id IN \(rows(of: "album_index", in: match.within("artist")))
      OR s.album_id IS NULL AND s.album_artist IS NOT NULL
        AND s.id IN \(rows(of: "song_index", in: match.within("artist band"))))
    """
  }

  private static func rows(of index: String, in match: MatchExpression) -> String {
    "(SELECT rowid FROM \(index) WHERE \(index) MATCH \(literal(text: match.text)))"
  }

  /// libav's names of codecs go on after an underscore, as in "DSD_MSBF".
  private static func sql(forFormat name: String) -> String {
    let fileExtension = "." + name
    return """
      (SELECT instr(lower(codec) || '_', \(literal(text: name + "_"))) = 1
        OR lower(substr(location, -\(fileExtension.utf8.count))) = \(literal(text: fileExtension))
      FROM assets WHERE assets.id = s.asset_id)
      """
  }

  private static func sql(for range: ClosedRange<Int>, in field: Field) -> String {
    if let column = SongFields.column(of: field) { return "s.\(column) \(between(range))" }
    return hasValue(of: field, where: "CAST(value AS INTEGER) \(between(range))")
  }

  private static func sql(for spellings: [Spelling], in field: Field) -> String {
    let choices = spellings.map { spelling in
      let end = spelling.isPrefix ? [] : [FoldedText.space]
      return "instr(words, \(literal([FoldedText.space] + spelling.phrases[0] + end)))"
    }
    return hasValue(of: field, where: choices.joined(separator: " OR "))
  }

  private static func hasValue(of field: Field, where condition: String) -> String {
    """
    EXISTS (
      SELECT 1 FROM song_fields WHERE song_id = s.id AND field = '\(field.name)' AND (\(condition)))
    """
  }

  private static func between(_ range: ClosedRange<Int>) -> String {
    "BETWEEN \(range.lowerBound) AND \(range.upperBound)"
  }

  private static func literal(text: String) -> String {
    "CAST(\(literal(Array(text.utf8))) AS TEXT)"
  }

  private static func literal(_ bytes: [UInt8]) -> String {
    let digits = bytes.map { String($0, radix: 16).padded(to: 2, with: "0") }
    return "x'\(digits.joined())'"
  }
}

extension SearchCondition {
  /// Favourites and songs that have been played have an index, which spares a pass over all.
  fileprivate var holdsOnlyForLikedSongs: Bool {
    if case .plays(let range) = self { return range.lowerBound > 0 }
    if case .played = self { return true }
    return self == .favourite
  }
}
