import SegueCore
import SegueStore
import SegueSystem

/// Answers a `ListQuery`: a list of the library, a search of it, or a list narrowed by a search.
final class ListLoader: Sendable {
  /// Enough to fill any screen and scroll a little while the rest loads.
  private static let firstRows: Int = 300
  private static let namesBesideSongs: Int = 3

  private let queue: @Sendable () -> EntryList
  private let words: Monitor<(vocabulary: Vocabulary, isStale: Bool, keptUntil: Double)> = Monitor(
    (Vocabulary(), true, 0))

  init(queue: @escaping @Sendable () -> EntryList) { self.queue = queue }

  func noteLibraryChanged() { words.withLock { $0.isStale = true } }

  /// During an import the words change all the time, so loading them may take only a small share of it.
  func vocabulary(in database: Database) throws -> Vocabulary {
    let cached = words.current
    guard cached.isStale, Clock.now >= cached.keptUntil else { return cached.vocabulary }
    let started = Clock.now
    let fresh = try database.vocabulary()
    let cost = Clock.now - started
    words.withLock { $0 = (fresh, false, cost < 0.003 ? 0 : Clock.now + cost * 300) }
    return fresh
  }

  func search(_ text: String, in database: Database) throws -> SongSearch {
    SongSearch(try SearchQuery(text), in: database) { try self.vocabulary(in: database) }
  }

  func listing(_ query: ListQuery, whole: Bool, in database: Database) throws -> Listing {
    let parsed = try SearchQuery(query.filter)
    let search = try search(query.filter, in: database)
    if parsed.isEmpty { return try unfiltered(query, whole: whole, in: database) }
    switch query.scope {
    case .everything, .songs:
      let found = try search.find(
        atLeast: whole ? .max : parsed.wanted.isEmpty ? Self.firstRows : 1)
      var listing = Listing()
      if query.scope == .everything {
        listing.add(
          try search.names(.artist, like: found, limit: Self.namesBesideSongs), heading: "Artists")
        listing.add(
          try search.names(.album, like: found, limit: Self.namesBesideSongs), heading: "Albums")
        let playlists = try database.lists.listing(
          of: Array(
            try database.playlists.all().filter { Self.matches(parsed, $0.name) }.prefix(
              Self.namesBesideSongs)),
          counting: false)
        listing.details.merge(playlists.details) { $1 }
        listing.add(Array(playlists.rows), heading: "Playlists")
      }
      listing.add(
        found.songs.map { RowID(.song, $0) }, heading: listing.rows.isEmpty ? nil : "Songs")
      (listing.isComplete, listing.correction, listing.isAllCorrected) = (
        found.isComplete, found.correction, found.isAllCorrected
      )
      return listing
    case .artists, .albums:
      return Listing(
        .rows(try search.names(query.scope == .artists ? .artist : .album, limit: .max)))
    case .paths(let folder):
      var listing = Listing(
        .rows(
          try database.files.search(parsed, below: folder, limit: whole ? -1 : Self.firstRows).map {
            RowID(.file, $0)
          })
      )
      listing.isComplete = whole || listing.rows.count < Self.firstRows
      return listing
    case .playlists, .genres, .sources, .folder, .skipped:
      var listing = try unfiltered(query, whole: true, in: database)
      listing.rows = .rows(
        try listing.rows.filter { row in
          let shown = try listing.details[row] ?? database.lists.row(row)
          if case .item(let item) = shown {
            return Self.matches(parsed, "\(item.path) \(item.reason ?? "")")
          }
          return Self.matches(parsed, shown?.name ?? "")
        })
      return listing
    case .playlist, .artist, .artistNamed, .album, .genre, .queue:
      return try narrowed(
        try unfiltered(query, whole: true, in: database), by: parsed, search: search, in: database)
    }
  }

  /// The songs of some rows in order, and where among them a row's first one is.
  func songs(of rows: RowList, from start: RowID? = nil, in database: Database) throws -> (
    songs: [Int], start: Int?
  ) {
    var (songs, first) = ([Int](), Int?.none)
    for index in rows.indices {
      if rows[index] == start { first = songs.count }
      let content = rows.content(at: index)
      if content.kind == .song {
        songs.append(content.id)
      } else {
        songs += try database.lists.songs(of: content)
      }
    }
    return (songs, first)
  }

  private func unfiltered(_ query: ListQuery, whole: Bool, in database: Database) throws -> Listing
  {
    if query.scope == .queue { return Listing(.entries(queue())) }
    var listing = try database.lists.listing(
      of: query.scope, order: query.order,
      firstRows: whole || query.isReversed ? nil : Self.firstRows)
    guard query.isReversed else { return listing }
    switch listing.rows {
    case .rows(let rows): listing.rows = .rows(rows.reversed().filter { $0.kind != .heading })
    case .entries(let entries): listing.rows = .entries(EntryList(entries.entries.reversed()))
    }
    return listing
  }

  private func narrowed(
    _ list: Listing, by query: SearchQuery, search: SongSearch, in database: Database
  ) throws
    -> Listing
  {
    let songs = Set(try songs(of: list.rows, in: database).songs)
    let found = try search.all(among: songs.contains)
    // Songs outside the library are in no index, and are matched one by one.
    let outside = try database.songs.outsideLibrary().filter(songs.contains).compactMap(
      database.songs.song)
    let kept = Set(
      found.songs
        + outside.filter { Self.matches(query, "\($0.byline) \($0.tags.album ?? "")") }.map(\.id))
    var listing = Listing()
    if case .entries(let entries) = list.rows {
      listing.rows = .entries(EntryList(entries.entries.filter { kept.contains($0.song) }))
    } else {
      listing.add(
        try self.songs(of: list.rows, in: database).songs.filter(kept.contains).map {
          RowID(.song, $0)
        }, heading: nil)
    }
    (listing.correction, listing.isAllCorrected) = (found.correction, found.isAllCorrected)
    return listing
  }

  private static func matches(_ query: SearchQuery, _ name: String) -> Bool {
    query.conditions.isEmpty && Ranking.matches(query, indexed: FoldedText(name).indexed)
  }
}
