import SegueCore

/// Makes the albums, artists and genres that a batch of songs needs, and drops those that it leaves empty.
final class NameWriter {
  private let database: Database
  private var artistIDs: [String: Int] = [:]
  private var genreIDs: [String: Int] = [:]
  private var releasedAlbums: Set<Int> = []
  private var grownAlbums: Set<Int> = []
  private var releasedArtists: Set<Int> = []
  /// The songs given to albums in this batch, which the table does not show yet.
  private var placed: [Int: [SongDraft]] = [:]
  private var credits: [(artist: Int, song: Int)] = []
  /// Songs come album by album, so most have the credits of the one before.
  private var lastCredits: (names: ([String], String?, String?, String?), artists: [Int]) = (
    ([], nil, nil, nil), []
  )
  private var newArtists: [(id: Int, name: FoldedText)] = []
  private var newAlbums: [(id: Int, name: FoldedText, artist: FoldedText)] = []

  init(_ database: Database) { self.database = database }

  /// Gives each of the songs of one shelf its album, and says whose that is.
  func place(_ drafts: [SongDraft]) throws {
    let stated = drafts.map(\.stored.song.tags.albumArtist)
    let artists =
      stated.contains(nil) ? AlbumGrouping.albumArtists(of: drafts.map(\.stored.song.tags)) : stated
    let isOneArtist = artists.allSatisfy { $0 == artists.first }
    let identities = artists.map { isOneArtist ? "" : AlbumGrouping.identity($0 ?? "") }
    for identity in isOneArtist ? Array(identities.prefix(1)) : identities.uniqued() {
      let indices = drafts.indices.filter { identities[$0] == identity }
      let members = indices.map { drafts[$0] }
      let id = try albumID(for: members, by: artists[indices[0]])
      for index in indices { drafts[index].album = (id, artists[index]) }
      placed[id, default: []] += members
    }
  }

  func credit(_ draft: SongDraft) throws {
    let (tags, albumArtist) = (draft.stored.song.tags, draft.album.artist)
    if (tags.artists, albumArtist, tags.artistSort, tags.albumArtistSort) != lastCredits.names {
      var named = tags.artists.flatMap(AlbumGrouping.credits).map {
        ($0, $0 == tags.artist ? tags.artistSort : nil)
      }
      if let albumArtist, albumArtist != Album.variousArtists {
        named.append((albumArtist, tags.albumArtistSort))
      }
      lastCredits = (
        (tags.artists, albumArtist, tags.artistSort, tags.albumArtistSort),
        try named.map(artistID).uniqued()
      )
    }
    for artist in lastCredits.artists { credits.append((artist, draft.id)) }
  }

  /// Takes a song that is about to be rewritten off its album and artists.
  func release(song id: Int) throws {
    releasedAlbums.formUnion(
      try database.ints("SELECT album_id FROM songs WHERE id = ? AND album_id IS NOT NULL", id))
    releasedArtists.formUnion(
      try database.ints("DELETE FROM credits WHERE song_id = ? RETURNING artist_id", id))
  }

  func genreID(_ name: String) throws -> Int {
    if let known = genreIDs[name] { return known }
    let identity = AlbumGrouping.identity(name)
    try database.run("INSERT OR IGNORE INTO genres (identity, name) VALUES (?, ?)", identity, name)
    let id = try database.ints("SELECT id FROM genres WHERE identity = ?", identity)[0]
    genreIDs[name] = id
    return id
  }

  func finish() throws {
    try database.insert(credits, as: "OR FAIL INTO credits", width: 2) {
      $1.add($0.artist, $0.song)
    }
    for id in releasedAlbums.union(grownAlbums).sorted() {
      try database.run(
        "UPDATE albums SET year = (SELECT min(year) FROM songs WHERE album_id = ?1) WHERE id = ?1",
        id)
    }
    let emptyAlbums = try releasedAlbums.flatMap { id in
      try database.ints(
        "DELETE FROM albums WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM songs WHERE album_id = ?1) RETURNING id",
        id)
    }
    let idleArtists = try releasedArtists.flatMap {
      try database.ints(
        "DELETE FROM artists WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM credits WHERE artist_id = ?1) RETURNING id",
        $0
      )
    }
    for (id, name) in newArtists {
      try database.run(
        "INSERT INTO artist_index (rowid, name) VALUES (?, ?)", id, Text(name.indexed))
    }
    for (id, name, artist) in newAlbums {
      try database.run(
        "INSERT INTO album_index (rowid, name, artist) VALUES (?, ?, ?)", id, Text(name.indexed),
        Text(artist.indexed))
    }
    for id in emptyAlbums.sorted() {
      try database.run("DELETE FROM album_index WHERE rowid = ?", id)
    }
    for id in idleArtists.sorted() {
      try database.run("DELETE FROM artist_index WHERE rowid = ?", id)
    }
  }

  private func artistID(_ name: String, sort: String?) throws -> Int {
    if let known = artistIDs[name] { return known }
    let (identity, folded) = (AlbumGrouping.identity(name), FoldedText(name))
    let order = (sort.map(FoldedText.init) ?? folded).sortKey
    var id = try database.ints("SELECT id FROM artists WHERE identity = ?", identity).first
    if id == nil {
      try database.run(
        "INSERT INTO artists (identity, name, name_key, name_order) VALUES (?, ?, ?, ?)", identity,
        name, folded.key,
        order)
      newArtists.append((database.lastID, folded))
      id = database.lastID
    } else if sort != nil || releasedArtists.contains(id ?? 0) {
      // An edit may change no more than the case of a name.
      try database.run(
        "UPDATE artists SET name = ?, name_order = iif(?, ?, name_order) WHERE id = ?", name,
        sort != nil, order, id)
    }
    artistIDs[name] = id
    return id ?? 0
  }

  private func albumID(for songs: [SongDraft], by artist: String?) throws -> Int {
    let tags = songs[0].stored.song.tags
    let name = tags.album ?? ""
    let (identity, artistIdentity) = (
      AlbumGrouping.identity(name), AlbumGrouping.identity(artist ?? "")
    )
    let namesakes = try database.ints(
      "SELECT id FROM albums WHERE artist_identity = ? AND identity = ?", artistIdentity, identity)
    let (folded, foldedArtist) = (FoldedText(name), FoldedText(artist ?? ""))
    let order = (tags.albumSort.map(FoldedText.init) ?? folded).sortKey
    let artistSort = tags.albumArtistSort ?? (artist == tags.artist ? tags.artistSort : nil)
    let artistOrder = artist.map { _ in (artistSort.map(FoldedText.init) ?? foldedArtist).sortKey }
    let known =
      try songs.compactMap(\.album.id).first(where: namesakes.contains)
      ?? namesakes.first { id in
        AlbumGrouping.areOneAlbum(
          songs.map(\.stored.song.tags),
          (try database.songs.stored(where: "album_id = ?", id) + (placed[id] ?? []).map(\.stored))
            .map(\.song.tags))
      }
    if let known {
      try database.run(
        "UPDATE albums SET name = ?, artist = ?, name_order = ?, artist_order = ? WHERE id = ?",
        name, artist, order,
        artistOrder, known)
      grownAlbums.insert(known)
      return known
    }
    try database.run(
      "INSERT INTO albums (identity, artist_identity, name, artist, year, name_key, name_order, artist_order) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    ) { row in
      row.add(identity, artistIdentity, name, artist)
      row.add(songs.compactMap(\.stored.song.tags.year).min(), folded.key, order, artistOrder)
    }
    newAlbums.append((database.lastID, folded, foldedArtist))
    return database.lastID
  }
}
