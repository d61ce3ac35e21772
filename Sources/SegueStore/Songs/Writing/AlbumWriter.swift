import SegueCore

/// Makes the albums that a batch of songs needs, and drops those that it leaves empty. Which songs
/// belong together is for `AlbumGrouping` to say.
final class AlbumWriter {
  /// An album as one of its songs names it.
  private struct Naming {
    let title: String
    let artist: String?
    let foldedTitle: FoldedText
    let foldedArtist: FoldedText
    let titleOrder: [UInt8]
    let artistOrder: [UInt8]?

    init(_ tags: Tags, artist: String?) {
      title = tags.album ?? ""
      self.artist = artist
      foldedTitle = FoldedText(title)
      foldedArtist = FoldedText(artist ?? "")
      titleOrder = (tags.albumSort.map(FoldedText.init) ?? foldedTitle).sortKey
      let artistSort = tags.albumArtistSort ?? (artist == tags.artist ? tags.artistSort : nil)
      let sortedAs = artistSort.map(FoldedText.init) ?? foldedArtist
      artistOrder = artist == nil ? nil : sortedAs.sortKey
    }

    var identity: String { Names.identity(title) }
    var artistIdentity: String { Names.identity(artist ?? "") }
  }

  /// Of the albums of one name, only the newest are looked at. Some names, such as "Unknown Album",
  /// are in thousands of folders.
  private static let namesakesTried: Int = 20

  private let database: Database
  /// The songs given to albums in this batch, which the table does not show yet.
  private var pendingSongs: [AlbumID: [SongDraft]] = [:]
  /// The songs whose album in the table no longer counts.
  private var rewritten: Set<SongID> = []
  private var added: [(id: AlbumID, naming: Naming)] = []
  private var grown: Set<AlbumID> = []
  private var shrunk: Set<AlbumID> = []
  private var dropped: [AlbumID] = []

  init(_ database: Database) {
    self.database = database
  }

  /// Puts songs on their albums, and gives the other songs whose album has changed by that.
  func group(_ drafts: [SongDraft]) throws -> [SongDraft] {
    let known = Set(drafts.lazy.map(\.id).filter { $0 != .unsaved })
    rewritten = known
    // The shelves that songs leave must be grouped again too.
    var shelves: [Int] = try known.sorted().compactMap { id in
      try database.value("SELECT shelf FROM songs WHERE id = ? AND shelf IS NOT NULL", id)
    }
    var arrivals: [Int: [SongDraft]] = [:]
    for draft in drafts {
      guard draft.isInLibrary, let shelf = draft.shelf else {
        draft.song.albumID = nil
        draft.song.albumArtist = draft.tags.albumArtist
        continue
      }
      arrivals[shelf, default: []].append(draft)
      if shelves.last != shelf { shelves.append(shelf) }
    }

    var regrouped: [SongDraft] = []
    for shelf in shelves.uniqued() {
      let staying = try SongQuery.onShelf.fetch(shelf, in: database)
        .filter { !known.contains($0.id) }
      let neighbours = staying.map { SongDraft($0) }
      rewritten.formUnion(staying.map(\.id))
      try groupShelf(arrivals[shelf, default: []] + neighbours)
      for (before, after) in zip(staying, neighbours) where before != after.song {
        regrouped.append(after)
      }
    }
    return regrouped
  }

  /// Notes that a song is about to be rewritten, and so may leave its album.
  func release(_ song: SongID) throws {
    let sql = "SELECT album_id FROM songs WHERE id = ? AND album_id IS NOT NULL"
    if let album: AlbumID = try database.value(sql, song) { shrunk.insert(album) }
  }

  /// Call it once the songs are written.
  func finish() throws {
    let setYear = """
      UPDATE albums SET year = (SELECT min(year) FROM songs WHERE album_id = ?1) WHERE id = ?1
      """
    for id in shrunk.union(grown).sorted() {
      try database.run(setYear, id)
    }
    let dropIfEmpty = """
      DELETE FROM albums WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM songs WHERE album_id = ?1)
      """
    for id in shrunk.sorted() {
      try database.run(dropIfEmpty, id)
      if database.changes > 0 { dropped.append(id) }
    }
  }

  func updateIndex() throws {
    for (id, naming) in added {
      try database.run(
        "INSERT INTO album_index (rowid, name, artist) VALUES (?, ?, ?)",
        id, Text(naming.foldedTitle.indexed), Text(naming.foldedArtist.indexed))
    }
    for id in dropped {
      try database.run("DELETE FROM album_index WHERE rowid = ?", id)
    }
  }

  /// Gives each song of one shelf its album, and says whose that is.
  private func groupShelf(_ drafts: [SongDraft]) throws {
    guard !drafts.isEmpty else { return }
    var artists = drafts.map(\.tags.albumArtist)
    if artists.contains(nil) {
      artists = AlbumGrouping.albumArtists(of: drafts.map(\.tags))
    }
    for (draft, artist) in zip(drafts, artists) {
      draft.song.albumArtist = artist
    }
    if artists.allSatisfy({ $0 == artists[0] }) { return try putOnAlbums(drafts) }

    let identities = artists.map { Names.identity($0 ?? "") }
    for identity in identities.uniqued() {
      try putOnAlbums(zip(drafts, identities).filter { $1 == identity }.map(\.0))
    }
  }

  /// The songs are of one shelf and one album artist.
  private func putOnAlbums(_ drafts: [SongDraft]) throws {
    for version in AlbumGrouping.versions(among: drafts.map(\.song)) {
      try putOnOneAlbum(version.map { drafts[$0] })
    }
  }

  private func putOnOneAlbum(_ drafts: [SongDraft]) throws {
    let naming = Naming(drafts[0].tags, artist: drafts[0].song.albumArtist)
    let id: AlbumID
    if let known = try knownAlbum(named: naming, for: drafts) {
      id = known
      try rename(id, to: naming)
      grown.insert(id)
    } else {
      id = try insert(naming, year: drafts.compactMap(\.tags.year).min())
      added.append((id, naming))
    }
    for draft in drafts {
      draft.song.albumID = id
    }
    pendingSongs[id, default: []] += drafts
  }

  /// An album of this name that the songs fit, and best one that they are on already.
  private func knownAlbum(named naming: Naming, for drafts: [SongDraft]) throws -> AlbumID? {
    let namesakes: [AlbumID] = try database.column(
      "SELECT id FROM albums WHERE artist_identity = ? AND identity = ? ORDER BY id",
      naming.artistIdentity, naming.identity)
    guard !namesakes.isEmpty else { return nil }
    let own = drafts.compactMap(\.song.albumID).uniqued().filter(namesakes.contains)
    return try (own + namesakes.suffix(Self.namesakesTried)).uniqued().first { id in
      let stored = try SongQuery.onAlbumButNotShelf.fetch(id, drafts[0].shelf, in: database)
      let others =
        stored.filter { !rewritten.contains($0.id) }.map(\.tags)
        + pendingSongs[id, default: []].map(\.tags)
      // One that is empty for the moment may be about to get its own songs back.
      if others.isEmpty { return own.contains(id) }
      return AlbumGrouping.areOneAlbum(drafts.map(\.tags), others)
    }
  }

  private func rename(_ id: AlbumID, to naming: Naming) throws {
    try database.run(
      "UPDATE albums SET name = ?, artist = ?, name_order = ?, artist_order = ? WHERE id = ?",
      naming.title, naming.artist, naming.titleOrder, naming.artistOrder, id)
  }

  private func insert(_ naming: Naming, year: Int?) throws -> AlbumID {
    let sql = """
      INSERT INTO albums (
        identity, artist_identity, name, artist, year, name_key, name_order, artist_order)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?)
      """
    try database.run(sql) { parameters in
      parameters.add(naming.identity)
      parameters.add(naming.artistIdentity)
      parameters.add(naming.title)
      parameters.add(naming.artist)
      parameters.add(year)
      parameters.add(naming.foldedTitle.key)
      parameters.add(naming.titleOrder)
      parameters.add(naming.artistOrder)
    }
    return AlbumID(rawValue: database.lastID)
  }
}
