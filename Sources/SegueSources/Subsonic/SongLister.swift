import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// Lists all of a server's songs into the library, and tells when that can be spared.
struct SongLister {
  /// Only the whole list tells of ratings given elsewhere, so it is fetched at least this often.
  private static let secondsBetweenListings: Int = 24 * 60 * 60
  private static let songsSavedTogether: Int = 2000
  /// How many of the songs that a list has left out are asked for by themselves.
  private static let absenceChecks: Int = 8

  let visit: ServerVisit

  /// Whether an earlier listing is still true. One of a single page is as quickly made again.
  func holds(_ listing: ServerListing, timeOfChange: Int?) throws -> Bool {
    let isRecent = (0..<Self.secondsBetweenListings).contains(Clock.date - listing.date)
    let isLong = listing.entryCount > SongPage.size || listing.query == nil
    guard isRecent, isLong, !visit.source.isUnfinished else { return false }
    guard timeOfChange != nil, timeOfChange == listing.timeOfChange else { return false }
    guard let query = listing.query else {
      return try !visit.client.albums(by: "alphabeticalByName", count: 1).isEmpty
    }
    // A list that has grown, shrunk or been given new ids ends otherwise.
    let end = try visit.client.songs(foundBy: query, from: listing.entryCount - 1, count: 2)
    guard end.entryCount == 1 else { return false }
    return try end.songs.allSatisfy(isKnown)
  }

  func listAll(timeOfChange: Int?) throws {
    var listing = ServerListing(date: Clock.date, timeOfChange: timeOfChange)
    let server = visit.server
    let importer = try visit.library.write { database in
      // Should this be cut short, the next sync must not trust the last listing.
      try database.servers.forgetListing(at: visit.source.path)
      return try ServerImport(from: server, into: visit.source, in: database)
    }
    if visit.source.isUnfinished { try visit.control.begin(.importing) }
    let outcome = try fetchSongs { songs in
      try save(by: importer) { try importer.take(songs, in: $0) }
    }
    guard importer.hasSeenSongs else { throw Failure("It lists no songs", kind: .network) }
    if visit.source.isUnfinished, let size = outcome.shortPage { warnOfShortPage(of: size) }

    var unlisted: [KnownServerSong] = []
    try save(by: importer) { unlisted = try importer.finish(in: $0) }
    try requireAbsence(of: unlisted)
    listing.query = outcome.query
    listing.entryCount = outcome.entryCount
    try visit.write { database in
      try database.serverSongs(of: server.id).markMissing(unlisted.map(\.song))
      try database.servers.setListing(listing, of: server.id)
      return !unlisted.isEmpty
    }
  }

  /// The next pages are fetched while the last are saved.
  private func fetchSongs(save: ([ServerSong]) throws -> Void) throws -> SongPager.Outcome {
    let pipeline = Pipeline<[ServerSong]>(batchWeight: Self.songsSavedTogether)
    let outcome = Monitor(SongPager.Outcome())
    try pipeline.run {
      [login = visit.client.login, control = visit.control, root = visit.source.path] in
      let client = try SubsonicClient(login) { try control.advance() }
      var pager = SongPager(client: client) { songs in
        try control.advance(by: songs.count, at: songs.last?.path(below: root))
        try pipeline.emit(songs, weight: songs.count)
      }
      let found = try pager.run()
      outcome.withLock { $0 = found }
    } consume: { pages in
      try save(Array(pages.joined()))
    }
    return outcome.current
  }

  private func save(by importer: ServerImport, _ step: (Database) throws -> Void) throws {
    try visit.write { database in
      try step(database)
      return importer.takeNews()
    }
    visit.tally.report.withLock { $0.counts = importer.counts }
    // The writer's cache would grow to the size of the library while it waits for the server.
    visit.library.releaseMemory()
  }

  private func isKnown(_ song: ServerSong) throws -> Bool {
    let known = try visit.library.read {
      try $0.serverSongs(of: visit.server.id).song(withID: song.id)
    }
    return known?.likeness(to: song) == .sure
  }

  /// A list may end early, or shift while its pages are fetched.
  private func requireAbsence(of unlisted: [KnownServerSong]) throws {
    for known in unlisted.shuffled().prefix(Self.absenceChecks) {
      guard let id = known.id else { continue }
      let answer = try visit.client.unlessRefused { try visit.client.song(id) }
      guard let song = answer.flatMap(\.self), known.likeness(to: song) == .sure else { continue }
      // Navidrome still describes a song whose file has gone.
      guard try visit.client.hasFile(of: id) else { continue }
      let count = Wording.count(unlisted.count, "song")
      throw Failure("Its list is short by \(count), though it has some of them. None is given up")
    }
  }

  private func warnOfShortPage(of size: Int) {
    let cause = "sent a short page, of \(size) songs where \(SongPage.size) were asked for"
    visit.tally.warn(
      .leftOut("\(visit.source.path) \(cause). Segue asked on until there were no more"))
  }
}
