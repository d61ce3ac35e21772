import SegueCore
import SegueStore

/// Answers a `ListQuery`: a list of the library, a search of it, or a list narrowed by a search.
struct ListLoader: Sendable {
  /// Enough to fill any screen and scroll a little while the rest loads.
  private static let firstRows: Int = 300
  /// How many names of each kind are shown above the songs that a search finds.
  private static let namesBesideSongs: Int = 3

  let vocabulary: VocabularyCache = VocabularyCache()
  let queue: @Sendable () -> EntryList

  func search(
    _ query: SearchQuery, after recent: RecentMatches = RecentMatches(), in database: Database
  ) -> SongSearch {
    SongSearch(query, in: database, after: recent) {
      try vocabulary.current(in: database)
    }
  }

  /// Unless it is asked for `whole`, a long list may come with only its first rows.
  func listing(
    _ query: ListQuery, whole: Bool, after recent: RecentMatches = RecentMatches(),
    in database: Database
  ) throws -> Listing {
    var words = try SearchQuery(query.filter)
    if let order = query.order, !words.isEmpty { words.sorting = .by(order) }
    let search = search(words, after: recent, in: database)
    var listing =
      try search.query.isEmpty
      ? unfiltered(query, whole: whole, in: database)
      : filtered(query, by: search, whole: whole, in: database)
    listing.doubt = search.query.doubt(hasMatches: !listing.rows.isEmpty && !listing.isAllCorrected)
    if search.query.sorting == .random { listing.isDrawnAtRandom = true }
    return listing
  }

  private func filtered(
    _ query: ListQuery, by search: SongSearch, whole: Bool, in database: Database
  )
    throws -> Listing
  {
    switch query.scope {
    case .everything:
      var found = try find(with: search, whole: whole)
      if query.isReversed { found.songs.reverse() }
      return listing(of: found, below: try names(beside: found, with: search, in: database))
    case .songs:
      return listing(of: try find(with: search, whole: whole), below: Listing())
    case .artists:
      return Listing(.rows(try search.names(of: .artists, limit: .max)))
    case .albums:
      return Listing(.rows(try search.names(of: .albums, limit: .max)))
    case .paths(let folder):
      return try files(matching: search.query, below: folder, whole: whole, in: database)
    case .playlists, .genres, .composers, .sources, .folder, .skipped:
      let list = try unfiltered(query, whole: true, in: database)
      return try narrowByName(list, to: search.query, in: database)
    case .playlist, .artist, .artistNamed, .discography, .album, .genre, .composer, .work, .folders,
      .songFolder, .duplicates, .queue, .history, .stations:
      let list = try unfiltered(query, whole: true, in: database)
      return try narrowToSongs(list, foundBy: search, in: database)
    }
  }

  private func unfiltered(_ query: ListQuery, whole: Bool, in database: Database) throws -> Listing
  {
    if query.scope == .queue { return Listing(.entries(queue())) }
    let firstRows = whole || query.isReversed ? nil : Self.firstRows
    var listing = try database.lists.listing(
      of: query.scope, order: query.order, firstRows: firstRows)
    if query.isReversed { listing.reverse() }
    return listing
  }
}

// MARK: - Searching the library

extension ListLoader {
  private func find(with search: SongSearch, whole: Bool) throws -> SongSearch.Found {
    if whole { return try search.find(atLeast: .max) }
    // A search for words always gives its best. One of filters alone gives what it is asked for.
    return try search.find(atLeast: search.query.wanted.isEmpty ? Self.firstRows : 1)
  }

  private func listing(of found: SongSearch.Found, below names: Listing) -> Listing {
    var listing = names
    listing.add(found.songs.map(RowID.song), heading: names.rows.isEmpty ? nil : "Songs")
    listing.isComplete = found.isComplete
    listing.correction = found.correction
    listing.isAllCorrected = found.isAllCorrected
    return listing
  }

  private func names(beside songs: SongSearch.Found, with search: SongSearch, in database: Database)
    throws -> Listing
  {
    let limit = Self.namesBesideSongs
    let artists = try search.names(of: .artists, beside: songs, limit: limit)
    let albums = try search.names(of: .albums, beside: songs, limit: limit)
    let matching = try search.unlessRuledOut(in: .playlistNames) {
      try database.playlists.all().filter { search.query.matches(name: $0.name) }
    }
    let playlists = try database.lists.listing(
      of: Array(matching.prefix(limit)), countingSmartOnes: false)

    var listing = Listing()
    listing.add(artists, heading: "Artists")
    listing.add(albums, heading: "Albums")
    listing.add(try search.genresAndComposers(limit: limit))
    listing.add(playlists, heading: "Playlists")
    listing.namedRow = try (artists + albums).first(where: search.isExactName)
    return listing
  }

  private func files(
    matching query: SearchQuery,
    below folder: FilePath?,
    whole: Bool,
    in database: Database
  ) throws -> Listing {
    let limit = whole ? nil : Self.firstRows
    let files = try database.fileLists.search(query, below: folder, limit: limit)
    var listing = Listing(.rows(files.map(RowID.file)))
    listing.isComplete = whole || files.count < Self.firstRows
    return listing
  }
}

// MARK: - Narrowing a list

extension ListLoader {
  private func narrowByName(_ list: Listing, to query: SearchQuery, in database: Database) throws
    -> Listing
  {
    let kept = try list.rows.filter { id in
      guard let row = try list.details[id] ?? database.lists.row(id) else { return false }
      guard case .item(let item) = row else { return query.matches(name: row.name) }
      return query.matches(name: "\(item.path) \(item.reason ?? "")")
    }
    var listing = list
    listing.rows = .rows(kept)
    return listing
  }

  private func narrowToSongs(_ list: Listing, foundBy search: SongSearch, in database: Database)
    throws -> Listing
  {
    let songs = try FoundSongs(in: list.rows, database: database).songs
    let listed = Set(songs)
    let found = try search.all(among: listed.contains)
    var kept = Set(found.songs)
    // Songs outside the library are in no index, and are matched one by one.
    for id in try database.songs.outsideLibrary() where listed.contains(id) {
      guard let song = try database.songs.song(id) else { continue }
      if search.query.matches(name: "\(song.byline) \(song.tags.album ?? "")") { kept.insert(id) }
    }

    var listing = Listing()
    switch list.rows {
    case .entries(let entries):
      let all = entries.entries
      let positions = all.indices.filter { kept.contains(all[$0].song) }
      listing.rows = .entries(EntryList(positions.map { all[$0] }))
      listing.positions = positions
      listing.listens = list.listens
    case .rows:
      listing.rows = .rows(songs.filter(kept.contains).uniqued().map(RowID.song))
    }
    listing.correction = found.correction
    listing.isAllCorrected = found.isAllCorrected
    return listing
  }
}

extension SearchQuery {
  /// A name alone meets no condition.
  fileprivate func matches(name: String) -> Bool {
    guard conditions.isEmpty, !terms.isEmpty else { return false }
    return Ranking.matches(self, indexed: FoldedText(name).indexed)
  }
}
