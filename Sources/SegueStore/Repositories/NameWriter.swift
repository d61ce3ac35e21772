import SegueCore

/// Makes the albums, artists and genres that a batch of songs needs, and drops those that it leaves empty.
final class NameWriter {
  private let database: Database
  private var artistIDs: [String: Int] = [:]
  private var genreIDs: [String: Int] = [:]
  private var touchedAlbums: Set<Int> = []
  private var releasedArtists: Set<Int> = []
  /// The songs given to albums in this batch, which the table does not show yet.
  private var placed: [Int: [[Song]]] = [:]
  /// Songs come album by album, so most have the credits of the one before.
  private var lastCredits: (names: [String?], artists: [Int]) = ([], [])
  private var newArtists: [(id: Int, name: FoldedText)] = []
  private var newAlbums: [(id: Int, name: FoldedText, artist: FoldedText)] = []

  init(_ database: Database) { self.database = database }

  /// The album, and whose it is, for each of the songs of one shelf.
  func albums(of songs: [Song]) throws -> [(id: Int?, artist: String?)] {
    let artists = AlbumGrouping.albumArtists(of: songs.map(\.tags))
    let identities = Dictionary(uniqueKeysWithValues: artists.uniqued().map { ($0, AlbumGrouping.identity($0 ?? "")) })
    var ids: [String?: Int] = [:]
    for artist in artists.uniqued() where ids[identities[artist]] == nil {
      let members =
        identities.count == 1
        ? songs : songs.indices.filter { identities[artists[$0]] == identities[artist] }.map { songs[$0] }
      let id = try albumID(for: members, by: artist)
      ids[identities[artist]] = id
      placed[id, default: []].append(members)
      touchedAlbums.insert(id)
    }
    return artists.map { (ids[identities[$0]], $0) }
  }

  func credit(_ song: Song) throws {
    let credits = [song.albumArtist, song.tags.artistSort, song.tags.albumArtistSort] + song.tags.artists
    if credits != lastCredits.names {
      var named = song.tags.artists.flatMap(AlbumGrouping.credits).map {
        ($0, $0 == song.tags.artist ? song.tags.artistSort : nil)
      }
      if let artist = song.albumArtist, artist != Album.variousArtists {
        named.append((artist, song.tags.albumArtistSort))
      }
      lastCredits = (credits, try named.map(artistID).uniqued())
    }
    for artist in lastCredits.artists { try database.run("INSERT INTO credits VALUES (?, ?)", artist, song.id) }
  }

  /// Takes a song that is about to be rewritten off its album and artists.
  func release(song id: Int) throws {
    touchedAlbums.formUnion(try database.ints("SELECT album_id FROM songs WHERE id = ? AND album_id IS NOT NULL", id))
    releasedArtists.formUnion(try database.ints("DELETE FROM credits WHERE song_id = ? RETURNING artist_id", id))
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
    let emptyAlbums = try touchedAlbums.flatMap { id in
      try database.run("UPDATE albums SET year = (SELECT min(year) FROM songs WHERE album_id = ?1) WHERE id = ?1", id)
      return try database.ints(
        "DELETE FROM albums WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM songs WHERE album_id = ?1) RETURNING id", id)
    }
    let idleArtists = try releasedArtists.flatMap {
      try database.ints(
        "DELETE FROM artists WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM credits WHERE artist_id = ?1) RETURNING id", $0
      )
    }
    for (id, name) in newArtists {
      try database.run("INSERT INTO artist_index (rowid, name) VALUES (?, ?)", id, Text(name.indexed))
    }
    for (id, name, artist) in newAlbums {
      try database.run(
        "INSERT INTO album_index (rowid, name, artist) VALUES (?, ?, ?)", id, Text(name.indexed), Text(artist.indexed))
    }
    for id in emptyAlbums.sorted() { try database.run("DELETE FROM album_index WHERE rowid = ?", id) }
    for id in idleArtists.sorted() { try database.run("DELETE FROM artist_index WHERE rowid = ?", id) }
  }

  private func artistID(_ name: String, sort: String?) throws -> Int {
    if let known = artistIDs[name] { return known }
    let (identity, folded) = (AlbumGrouping.identity(name), FoldedText(name))
    let order = (sort.map(FoldedText.init) ?? folded).sortKey
    var id = try database.ints("SELECT id FROM artists WHERE identity = ?", identity).first
    if id == nil {
      try database.run(
        "INSERT INTO artists (identity, name, name_key, name_order) VALUES (?, ?, ?, ?)", identity, name, folded.key,
        order)
      newArtists.append((database.lastID, folded))
      id = database.lastID
    } else if sort != nil || releasedArtists.contains(id ?? 0) {
      // An edit may change no more than the case of a name.
      try database.run(
        "UPDATE artists SET name = ?, name_order = iif(?, ?, name_order) WHERE id = ?", name, sort != nil, order, id)
    }
    artistIDs[name] = id
    return id ?? 0
  }

  private func albumID(for songs: [Song], by artist: String?) throws -> Int {
    let (tags, name) = (songs[0].tags, songs[0].tags.album ?? "")
    let (identity, artistIdentity) = (AlbumGrouping.identity(name), AlbumGrouping.identity(artist ?? ""))
    let namesakes = try database.ints(
      "SELECT id FROM albums WHERE artist_identity = ? AND identity = ?", artistIdentity, identity)
    let (folded, foldedArtist) = (FoldedText(name), FoldedText(artist ?? ""))
    let order = (tags.albumSort.map(FoldedText.init) ?? folded).sortKey
    let artistSort = tags.albumArtistSort ?? (artist == tags.artist ? tags.artistSort : nil)
    let artistOrder = artist.map { _ in (artistSort.map(FoldedText.init) ?? foldedArtist).sortKey }
    let known =
      try songs.compactMap(\.albumID).first(where: namesakes.contains)
      ?? namesakes.first { id in
        AlbumGrouping.areOneAlbum(
          songs.map(\.tags),
          (try database.songs.stored(where: "album_id = ?", id).map(\.song) + (placed[id] ?? []).joined()).map(\.tags))
      }
    if let known {
      try database.run(
        "UPDATE albums SET name = ?, artist = ?, name_order = ?, artist_order = ? WHERE id = ?", name, artist, order,
        artistOrder, known)
      return known
    }
    try database.run(
      "INSERT INTO albums (identity, artist_identity, name, artist, name_key, name_order, artist_order) VALUES (?, ?, ?, ?, ?, ?, ?)",
      identity, artistIdentity, name, artist, folded.key, order, artistOrder)
    newAlbums.append((database.lastID, folded, foldedArtist))
    return database.lastID
  }
}
