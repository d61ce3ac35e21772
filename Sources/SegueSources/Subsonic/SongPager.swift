import SegueCore
import SegueMedia

/// Goes through all of a server's songs, in whichever way it offers, and gives each once.
struct SongPager {
  /// What was learned on the way.
  struct Outcome: Sendable {
    /// See `ServerListing`.
    var query: String?
    var entryCount: Int = 0
    /// The size of a page that had fewer songs than were asked for, and was not the last.
    var shortPage: Int?
  }

  /// Supysonic finds everything only for the first, and gonic for the second.
  private static let queries: [String] = ["", "\"\""]

  private let client: SubsonicClient
  private let emit: ([ServerSong]) throws -> Void
  /// Hashes take less memory than the ids themselves.
  private var seen: Set<Int> = []

  init(client: SubsonicClient, emit: @escaping ([ServerSong]) throws -> Void) {
    self.client = client
    self.emit = emit
  }

  mutating func run() throws -> Outcome {
    for query in Self.queries {
      if let outcome = try search(for: query) { return outcome }
    }
    return try walkAlbums()
  }

  /// Nil if the search finds nothing, is refused, or cannot get past its first page.
  private mutating func search(for query: String) throws -> Outcome? {
    let first = try client.unlessRefused { try client.songs(foundBy: query, from: 0) }
    guard var page = first, page.entryCount > 0 else { return nil }
    var outcome = Outcome(query: query)
    // Only an empty page is surely the last.
    while page.entryCount > 0 {
      let hasNewSongs = try pass(page)
      let isRepeat = !hasNewSongs && !page.songs.isEmpty
      guard !isRepeat else { return nil }
      outcome.entryCount += page.entryCount
      try Self.requireWithinLimit(outcome.entryCount)
      let next = try client.songs(foundBy: query, from: outcome.entryCount)
      if page.entryCount < SongPage.size, next.entryCount > 0 {
        outcome.shortPage = page.entryCount
      }
      page = next
    }
    return outcome
  }

  private mutating func walkAlbums() throws -> Outcome {
    var walked: Set<String> = []
    var offset = 0
    while true {
      let albums = try client.albums(by: "alphabeticalByName", from: offset)
      if albums.isEmpty { return Outcome(query: nil, entryCount: seen.count) }
      let new = albums.filter { walked.insert($0.id).inserted }
      guard !new.isEmpty else { throw Failure("The server sends the same page again and again") }
      for album in new { try pass(client.songs(on: album)) }
      offset += albums.count
      try Self.requireWithinLimit(max(offset, seen.count))
    }
  }

  /// Gives whether any of its songs was new.
  @discardableResult
  private mutating func pass(_ page: SongPage) throws -> Bool {
    let new = page.songs.filter { seen.insert($0.id.utf8.stableHash()).inserted }
    if !new.isEmpty { try emit(new) }
    return !new.isEmpty
  }

  static func requireWithinLimit(_ count: Int) throws {
    guard count > Limits.serverSongs else { return }
    let limit = Wording.count(Limits.serverSongs, "song")
    throw Failure("The server lists more than the limit of \(limit)", kind: .unsupported)
  }
}
