import SegueCore

/// Credits a batch of songs to their artists, and drops the artists that it leaves with none.
final class ArtistWriter {
  private struct Credit {
    let artist: ArtistID
    var song: SongID = .unsaved
    /// Whether it is one of several album artists.
    let sharesAlbum: Bool
  }

  /// All of a song that decides who is credited with it.
  private struct Billing: Equatable {
    let artists: [String]
    let artistSort: String?
    let albumArtists: [String]
    let albumArtistSort: String?

    init(_ draft: SongDraft) {
      artists = draft.tags.names(in: .artist)
      artistSort = draft.tags.artistSort
      albumArtists = draft.song.albumArtists
      albumArtistSort = draft.tags.albumArtistSort
    }
  }

  private static let creditTable: Table<Credit> = Table(
    "credits",
    columns: [
      .init("artist_id") { $0.artist },
      .init("song_id") { $0.song },
      .init("shares_album") { $0.sharesAlbum },
    ])

  private let database: Database
  private var idsByName: [String: ArtistID] = [:]
  private var credits: [Credit] = []
  /// Songs come album by album, so most are billed like the one before.
  private var lastBilling: Billing?
  private var lastCredits: [Credit] = []
  private var added: [(id: ArtistID, name: FoldedText)] = []
  private var released: Set<ArtistID> = []
  private var dropped: [ArtistID] = []

  init(_ database: Database) {
    self.database = database
  }

  /// Takes away the credits of a song that is about to be rewritten.
  func release(_ song: SongID) throws {
    let artists: [ArtistID] = try database.column(
      "DELETE FROM credits WHERE song_id = ? RETURNING artist_id", song)
    released.formUnion(artists)
  }

  func credit(_ draft: SongDraft) throws {
    let billing = Billing(draft)
    if billing != lastBilling {
      lastCredits = try credits(in: billing)
      lastBilling = billing
    }
    for var credit in lastCredits {
      credit.song = draft.id
      credits.append(credit)
    }
  }

  /// Call it once all songs are credited.
  func finish() throws {
    try Self.creditTable.insert(credits, into: database)
    let dropIfIdle = """
      DELETE FROM artists WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM credits WHERE artist_id = ?1)
      """
    for id in released.sorted() {
      try database.run(dropIfIdle, id)
      if database.changes > 0 { dropped.append(id) }
    }
  }

  func updateIndex() throws {
    for (id, name) in added {
      try database.run(
        "INSERT INTO artist_index (rowid, name) VALUES (?, ?)", id, Text(name.indexed))
    }
    for id in dropped {
      try database.run("DELETE FROM artist_index WHERE rowid = ?", id)
    }
  }

  private func credits(in billing: Billing) throws -> [Credit] {
    var ids: [ArtistID] = []
    for name in billing.artists.flatMap(Names.credits) {
      // The sort tag is for the whole artist tag, so it says nothing of one name among several.
      let isAlone = billing.artists == [name]
      ids.append(try id(ofArtist: name, sortedAs: isAlone ? billing.artistSort : nil))
    }
    let isShared = billing.albumArtists.count > 1
    let owners = try billing.albumArtists.filter { $0 != Album.variousArtists }.map { name in
      try id(ofArtist: name, sortedAs: isShared ? nil : billing.albumArtistSort)
    }
    return (ids + owners).uniqued().map { id in
      Credit(artist: id, sharesAlbum: isShared && owners.contains(id))
    }
  }

  private func id(ofArtist name: String, sortedAs sortName: String?) throws -> ArtistID {
    if let known = idsByName[name] { return known }
    let identity = Names.identity(name)
    let id: ArtistID
    if let stored: ArtistID = try database.value(Self.byIdentity, identity) {
      id = stored
      try respell(id, as: name, sortName: sortName)
    } else {
      id = try insert(name, sortName: sortName)
    }
    idsByName[name] = id
    return id
  }

  private static let byIdentity: String = "SELECT id FROM artists WHERE identity = ?"

  /// An edit may change no more than the case of a name, and a later song may say how it sorts.
  private func respell(_ id: ArtistID, as name: String, sortName: String?) throws {
    guard sortName != nil || released.contains(id) else { return }
    try database.run(
      "UPDATE artists SET name = ?, name_order = coalesce(?, name_order) WHERE id = ?",
      name, sortName.map { FoldedText($0).sortKey }, id)
  }

  private func insert(_ name: String, sortName: String?) throws -> ArtistID {
    let folded = FoldedText(name)
    let order = (sortName.map(FoldedText.init) ?? folded).sortKey
    try database.run(
      "INSERT INTO artists (identity, name, name_key, name_order) VALUES (?, ?, ?, ?)",
      Names.identity(name), name, folded.key, order)
    let id = ArtistID(rawValue: database.lastID)
    added.append((id, folded))
    return id
  }
}
