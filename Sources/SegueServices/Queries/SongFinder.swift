import SegueCore
import SegueStore
import SegueSystem

/// Says which songs a selection means.
package struct SongFinder: Sendable {
  let library: Library
  let lists: ListLoader
  let home: FilePath
  let helperProgram: FilePath?
  let playing: @Sendable () -> SongID?

  /// Files and URLs that the library does not know become songs outside it. It is an error if
  /// there are no songs.
  func find(_ selection: Selection, from chosen: RowID? = nil, console: Console) throws
    -> FoundSongs
  {
    let found: FoundSongs
    switch selection {
    case .locations(let locations, _):
      found = try looseSongs(console: console).songs(at: locations)
      if found.songs.isEmpty, let first = locations.first {
        throw Failure("There is nothing to play in \(first)")
      }
    case .rows(let rows):
      found = try library.read { try FoundSongs(in: .rows(rows), from: chosen, database: $0) }
    case .list(let query):
      found = try library.read { try songs(in: query, from: chosen, database: $0) }
    case .search(let text):
      found = FoundSongs(songs: try songs(namedBySearch: text))
    case .ids(let ids):
      found = FoundSongs(songs: try songs(withIDs: ids))
    case .playing:
      guard let song = playing() else { throw Failure("Nothing is playing, and no song was named") }
      found = FoundSongs(songs: [song])
    }
    guard !found.songs.isEmpty else { throw Failure("There are no songs there") }
    return found
  }

  /// The first songs of a list that is long enough to come in two parts, if `chosen` is among them.
  func opening(of query: ListQuery, from chosen: RowID) throws -> FoundSongs? {
    try library.read { database in
      let listing = try lists.listing(query, whole: false, in: database)
      guard !listing.isComplete else { return nil }
      let found = try songs(in: listing, of: query, from: chosen, database: database)
      return found.start == nil ? nil : found
    }
  }

  /// Each song once. A path means the songs that the library has there, whether or not their files
  /// can be reached.
  func ids(knownIn selection: Selection, console: Console) throws -> [SongID] {
    guard case .locations(let locations, _) = selection else {
      return try find(selection, console: console).songs.uniqued()
    }
    let ids = try locations.flatMap { location -> [SongID] in
      if case .file(let path) = location, !path.isCueSheet { return try self.ids(knownAt: path) }
      return try looseSongs(console: console).songs(at: [location]).songs
    }
    return ids.uniqued()
  }

  package func songs(knownIn selection: Selection) throws -> [Song] {
    let ids = try ids(knownIn: selection, console: Console())
    return try library.read { try ids.compactMap($0.songs.song) }
  }

  func looseSongs(console: Console) -> LooseSongs {
    LooseSongs(library: library, home: home, helperProgram: helperProgram, warn: console.warn)
  }

  /// No typing mistake is corrected, since the songs may be about to be changed.
  func songs(foundBy query: SearchQuery) throws -> [SongID] {
    try library.read { database in
      try SongSearch(query, in: database) { Vocabulary() }.find(atLeast: .max).songs
    }
  }

  private func songs(namedBySearch text: String) throws -> [SongID] {
    let query = try SearchQuery(text)
    let songs = try songs(foundBy: query)
    if let doubt = query.doubt(hasMatches: !songs.isEmpty) { throw Failure.usage(doubt) }
    guard !songs.isEmpty else {
      throw Failure("No song matches \"\(text.withoutControls)\"", kind: .notFound)
    }
    return songs
  }

  /// The id of a disc that has been divided names its tracks.
  private func songs(withIDs ids: [SongID]) throws -> [SongID] {
    try library.read { database in
      let tracks = try database.divisions.tracksOfSupersededDiscs()
      return try ids.flatMap { id in
        guard try database.songs.song(id) != nil else {
          throw Failure("There is no song with the id \(id)", kind: .notFound)
        }
        return tracks[id] ?? [id]
      }
    }
  }

  private func songs(in query: ListQuery, from chosen: RowID?, database: Database) throws
    -> FoundSongs
  {
    let listing = try lists.listing(query, whole: true, in: database)
    return try songs(in: listing, of: query, from: chosen, database: database)
  }

  private func songs(
    in listing: Listing, of query: ListQuery, from chosen: RowID?, database: Database
  ) throws -> FoundSongs {
    var rows = listing.rows
    if query.scope.playsOnlyItsSongs { rows = .rows(rows.filter { $0.kind == .song }) }
    return try FoundSongs(in: rows, from: chosen, database: database)
  }

  private func ids(knownAt path: FilePath) throws -> [SongID] {
    let ids = try library.read { database in
      let asNamed = try database.songs.ids(below: path)
      if !asNamed.isEmpty { return asNamed }
      let asStored = try database.songs.ids(below: path.spelled(asIn: database.sources.all()))
      if !asStored.isEmpty { return asStored }
      return try database.songs.songs(at: .file(path)).map(\.id)
    }
    guard ids.isEmpty else { return ids }
    let cause =
      FileSystem.exists(path) ? "is not in the library. Import it first." : "does not exist"
    throw Failure("\(path) \(cause)", kind: .notFound)
  }
}
