import SegueCore
import SegueSystem

/// The one way that songs are written. It keeps albums, artists, genres and the search indexes in step with them,
/// within the caller's transaction.
final class SongWriter {
  /// A name that many songs share, as the indexes hold it.
  private struct SharedName {
    var indexed: [UInt8] = []
    var order: [UInt8]?
  }

  private let database: Database
  private let names: NameWriter
  private let now: Int = Clock.date
  private var sharedNames: [String: SharedName] = [:]

  init(_ database: Database) {
    self.database = database
    names = NameWriter(database)
  }

  /// Writes songs, of which those with id 0 are new, and gives their ids. `known` has any keys worked out already.
  @discardableResult
  func store(_ given: consuming [StoredSong], keys known: [SongKeys?] = []) throws -> [Int] {
    var songs = consume given
    let count = songs.count
    var keys = songs.indices.map {
      known[safe: $0].flatMap(\.self) ?? SongKeys(songs[$0].song.tags, path: songs[$0].song.path)
    }
    var nextID = try database.ints("SELECT coalesce(max(id), 0) + 1 FROM songs")[0]
    let (firstNewID, givenIDs) = (nextID, Set(songs.lazy.map(\.song.id)))
    var shelves: [Int: [Int]] = [:]
    for index in songs.indices {
      if songs[index].song.id == 0 {
        (songs[index].song.id, nextID) = (nextID, nextID + 1)
      } else {
        let old = try database.ints("SELECT shelf FROM songs WHERE id = ? AND shelf IS NOT NULL", songs[index].song.id)
        for shelf in old { shelves[shelf, default: []] += [] }
      }
      if songs[index].place == .library, let shelf = keys[index].shelf {
        shelves[shelf, default: []].append(index)
      } else {
        (songs[index].song.albumID, songs[index].song.albumArtist) = (nil, songs[index].song.tags.albumArtist)
      }
    }
    for (shelf, members) in shelves.sorted(by: { $0.value.first ?? 0 < $1.value.first ?? 0 }) {
      let neighbours = try database.songs.stored(where: "shelf = ?", shelf).filter { !givenIDs.contains($0.song.id) }
      let albums = try names.albums(of: members.map { songs[$0].song } + neighbours.map(\.song))
      for (index, album) in zip(members, albums) { (songs[index].song.albumID, songs[index].song.albumArtist) = album }
      for (var neighbour, album) in zip(neighbours, albums.dropFirst(members.count))
      where album != (neighbour.song.albumID, neighbour.song.albumArtist) {
        (neighbour.song.albumID, neighbour.song.albumArtist) = album
        songs.append(neighbour)
        keys.append(SongKeys(neighbour.song.tags, path: neighbour.song.path))
      }
    }
    let ids = songs.map(\.song.id)
    let ordered = ids.indices.sorted { ids[$0] < ids[$1] }
    for index in ordered { try write(songs[index], keys: keys[index], isNew: ids[index] >= firstNewID) }
    try names.finish()
    // FTS5 writes out its pending terms at most other statements and at each step back in rowid, so it goes last.
    for index in ordered where ids[index] < firstNewID {
      try database.run("DELETE FROM song_index WHERE rowid = ?", ids[index])
    }
    for index in ordered where songs[index].place == .library { try self.index(songs[index].song, keys: keys[index]) }
    return Array(ids.prefix(count))
  }

  private static let columns: String = """
    id, path, place, source_id, missing, modified, fingerprint, soundprint, title, artists, album, album_artist, \
    composer, genre, track, disc, year, compilation, title_sort, artist_sort, album_sort, album_artist_sort, duration, \
    codec, bit_rate, sample_rate, channels, track_gain, track_peak, album_gain, album_peak, album_id, genre_id, shelf, \
    title_key, title_order, artist_order, added
    """
  private static let slots: [String] = (1...38).map { "?\($0)" }
  private static let insert: String = "INSERT INTO songs (\(columns)) VALUES (\(slots.joined(separator: ",")))"
  private static let update: String =
    "UPDATE songs SET (\(columns.dropFirst(3))) = (\(slots.dropFirst().joined(separator: ","))) WHERE id = ?1"

  private func write(_ stored: StoredSong, keys: SongKeys, isNew: Bool) throws {
    let (song, tags, audio) = (stored.song, stored.song.tags, stored.song.audio)
    let isListed = stored.place == .library
    if !isNew { try names.release(song: song.id) }
    try database.run(
      isNew ? Self.insert : Self.update, song.id, song.path, stored.place.rawValue, stored.sourceID, stored.isMissing,
      stored.modified, stored.fingerprint,
      stored.soundprint, song.title,
      tags.artists.count == 1 ? tags.artists[0] : tags.artists.joined(separator: "\u{1F}"), tags.album,
      tags.albumArtist, tags.composer,
      tags.genre, tags.track, tags.disc, tags.year, tags.isCompilation, tags.titleSort, tags.artistSort, tags.albumSort,
      tags.albumArtistSort, audio.duration, audio.codec, audio.bitRate, audio.sampleRate, audio.channels,
      audio.loudness.trackGain, audio.loudness.trackPeak, audio.loudness.albumGain, audio.loudness.albumPeak,
      song.albumID,
      try tags.genre.map(names.genreID), isListed ? keys.shelf : nil, isListed ? keys.titleKey : nil,
      keys.titleOrder, try shared(tags.artistSort ?? tags.artist).order, song.added == 0 ? now : song.added)
    guard isListed else { return }
    try names.credit(song)
    try learn(keys.words)
  }

  private func index(_ song: Song, keys: SongKeys) throws {
    let (tags, artist) = (song.tags, song.tags.artist)
    try database.run(
      "INSERT INTO song_index (rowid, title, artist, album, band, genre, other) VALUES (?, ?, ?, ?, ?, ?, ?)", song.id,
      Text(keys.title),
      Text(try shared(artist).indexed), Text(try shared(tags.album).indexed),
      Text(try shared(song.albumArtist == artist ? nil : song.albumArtist).indexed),
      Text(try shared(tags.genre).indexed),
      Text(try tags.composer.map { keys.fileName + FoldedText.divider + (try shared($0).indexed) } ?? keys.fileName))
  }

  private func shared(_ name: String?) throws -> SharedName {
    guard let name else { return SharedName() }
    if let known = sharedNames[name] { return known }
    let folded = FoldedText(name)
    let made = SharedName(indexed: folded.indexed, order: folded.sortKey)
    sharedNames[name] = made
    try learn(Vocabulary.words(in: made.indexed))
    return made
  }

  private func learn(_ words: [ArraySlice<UInt8>]) throws {
    for word in words where database.knownWords.insert(word.stableHash()).inserted {
      try database.run("INSERT OR IGNORE INTO words VALUES (?)", Array(word))
    }
  }
}
