import SegueCore
import SegueSystem

/// The one way that songs are written. It keeps albums, artists, genres and the search indexes in step with them,
/// within the caller's transaction.
final class SongWriter {
  private let database: Database
  private let names: NameWriter
  private var foldings: [String: FoldedText] = [:]

  init(_ database: Database) {
    self.database = database
    names = NameWriter(database)
  }

  /// Writes songs, of which those with id 0 are new, and gives their ids.
  @discardableResult
  func store(_ given: [StoredSong]) throws -> [Int] {
    var songs = given
    var nextID = try database.ints("SELECT coalesce(max(id), 0) + 1 FROM songs")[0]
    let firstNewID = nextID
    var shelves: [Int: [Int]] = [:]
    for index in songs.indices {
      if songs[index].song.id == 0 {
        (songs[index].song.id, nextID) = (nextID, nextID + 1)
      } else {
        let old = try database.ints("SELECT shelf FROM songs WHERE id = ? AND shelf IS NOT NULL", songs[index].song.id)
        for shelf in old { shelves[shelf, default: []] += [] }
      }
      if let shelf = Self.shelf(of: songs[index]) {
        shelves[shelf, default: []].append(index)
      } else {
        (songs[index].song.albumID, songs[index].song.albumArtist) = (nil, songs[index].song.tags.albumArtist)
      }
    }
    let givenIDs = Set(songs.map(\.song.id))
    for (shelf, members) in shelves.sorted(by: { $0.value.first ?? 0 < $1.value.first ?? 0 }) {
      let neighbours = try database.songs.stored(where: "shelf = ?", shelf).filter { !givenIDs.contains($0.song.id) }
      let grouped = try names.group(members.map { songs[$0].song } + neighbours.map(\.song))
      for (index, song) in zip(members, grouped) { songs[index].song = song }
      for (var neighbour, song) in zip(neighbours, grouped.dropFirst(members.count)) where song != neighbour.song {
        neighbour.song = song
        songs.append(neighbour)
      }
    }
    // FTS5 writes out its pending terms at most other statements and at each step back in rowid, so it goes last.
    let ordered = songs.indices.sorted { songs[$0].song.id < songs[$1].song.id }
    var entries: [(id: Int, columns: [[UInt8]])] = []
    for index in ordered {
      if let columns = try write(songs[index], isNew: songs[index].song.id >= firstNewID) {
        entries.append((songs[index].song.id, columns))
      }
    }
    try names.finish()
    for index in ordered where songs[index].song.id < firstNewID {
      try database.run("DELETE FROM song_index WHERE rowid = ?", songs[index].song.id)
    }
    for (id, columns) in entries {
      try database.each(
        "INSERT INTO song_index (rowid, title, artist, album, band, genre, other) VALUES (?, ?, ?, ?, ?, ?, ?)",
        [id] + columns.map(Text.init)
      ) { _ in }
    }
    return songs.prefix(given.count).map(\.song.id)
  }

  private static func shelf(of stored: StoredSong) -> Int? {
    guard stored.place == .library, let album = stored.song.tags.album else { return nil }
    return AlbumGrouping.identity(album).utf8.stableHash(
      seed: AlbumGrouping.albumFolder(of: stored.song.path).bytes.stableHash())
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

  /// Writes the song's row and credits, and gives its full-text columns if it is in the library.
  private func write(_ stored: StoredSong, isNew: Bool) throws -> [[UInt8]]? {
    let (song, tags, audio) = (stored.song, stored.song.tags, stored.song.audio)
    let isListed = stored.place == .library
    let title = FoldedText(song.title)
    if !isNew { try names.release(song: song.id) }
    let values: [any Bindable] = [
      song.id, song.path, stored.place.rawValue, stored.sourceID, stored.isMissing, stored.modified, stored.fingerprint,
      stored.soundprint, song.title, tags.artists.joined(separator: "\u{1F}"), tags.album, tags.albumArtist,
      tags.composer,
      tags.genre, tags.track, tags.disc, tags.year, tags.isCompilation, tags.titleSort, tags.artistSort, tags.albumSort,
      tags.albumArtistSort, audio.duration, audio.codec, audio.bitRate, audio.sampleRate, audio.channels,
      audio.loudness.trackGain, audio.loudness.trackPeak, audio.loudness.albumGain, audio.loudness.albumPeak,
      song.albumID,
      try tags.genre.map(names.genreID), Self.shelf(of: stored), isListed ? title.key : nil,
      (tags.titleSort.map(FoldedText.init) ?? title).sortKey,
      try (tags.artistSort ?? tags.artist).map { try fold($0).sortKey },
      song.added == 0 ? Clock.date : song.added,
    ]
    try database.each(isNew ? Self.insert : Self.update, values) { _ in }
    guard isListed else { return nil }
    try names.credit(song)
    let indexedTitle = title.indexed
    try learnWords(in: indexedTitle)
    let band = song.albumArtist == tags.artist ? nil : song.albumArtist
    var other = FoldedText(song.path.titleFromName).indexed
    // A file is mostly named after its title, whose words need not be indexed twice.
    if other.count >= indexedTitle.count, other.suffix(indexedTitle.count).elementsEqual(indexedTitle),
      other.dropLast(indexedTitle.count).last ?? FoldedText.space == FoldedText.space
    {
      other.removeLast(indexedTitle.count)
    }
    if let composer = tags.composer { other += FoldedText.divider + (try fold(composer).indexed) }
    return [indexedTitle]
      + (try [tags.artist, tags.album, band, tags.genre].map { try $0.map { try fold($0).indexed } ?? [] }) + [other]
  }

  /// Folds text that many songs share.
  private func fold(_ text: String) throws -> FoldedText {
    if let known = foldings[text] { return known }
    let folded = FoldedText(text)
    foldings[text] = folded
    try learnWords(in: folded.indexed)
    return folded
  }

  private func learnWords(in indexed: [UInt8]) throws {
    for word in Vocabulary.words(in: indexed) where database.knownWords.insert(word.stableHash()).inserted {
      try database.run("INSERT OR IGNORE INTO words VALUES (?)", Array(word))
    }
  }
}
