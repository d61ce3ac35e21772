import SegueCore
import SegueSystem

/// The one way that songs are written. It keeps albums, artists, genres and the search indexes in step with them,
/// within the caller's transaction.
final class SongWriter {
  /// A name that many songs share, as the indexes hold it.
  private struct SharedName {
    var name: String = ""
    var indexed: [UInt8] = []
    var order: [UInt8]?
  }

  private let database: Database
  private let names: NameWriter
  private let now: Int = Clock.date
  /// Songs come album by album, so a few are enough.
  private var recentNames: [SharedName] = []
  private var newWords: [[UInt8]] = []

  init(_ database: Database) {
    self.database = database
    names = NameWriter(database)
  }

  /// Writes songs, of which those with id 0 are new, and gives their ids.
  @discardableResult
  func store(_ songs: [StoredSong]) throws -> [Int] {
    let drafts = songs.map { SongDraft($0) }
    try store(drafts)
    return drafts.map(\.id)
  }

  func store(_ given: [SongDraft]) throws {
    let new = given.filter { $0.id == 0 }
    var known = given.filter { $0.id != 0 }
    known += try shelve(given, known: Set(known.map(\.id)))
    known.sort { $0.id < $1.id }
    for (id, draft) in zip(
      try database.ints("SELECT coalesce(max(id), 0) + 1 FROM songs")[0]..., new)
    {
      draft.stored.song.id = id
    }
    for draft in known {
      try names.release(song: draft.id)
      try database.run(Self.update) { try bind(draft, to: &$0) }
    }
    try database.insert(
      new, as: "OR FAIL INTO songs (\(Self.columns))", width: Self.width, binding: bind)
    let listed = (known + new).filter(\.isListed)
    for draft in listed { try names.credit(draft) }
    try names.finish()
    // FTS5 writes out its pending terms at most other statements and at each step back in rowid, so it goes last.
    for draft in known { try database.run("DELETE FROM song_index WHERE rowid = ?", draft.id) }
    for draft in listed { try index(draft) }
    try database.insert(
      newWords.sorted { $0.lexicographicallyPrecedes($1) }, as: "OR IGNORE INTO words", width: 1
    ) { $1.add($0) }
  }

  /// Puts songs on their albums, and gives the other songs whose album has changed by that.
  private func shelve(_ drafts: [SongDraft], known: Set<Int>) throws -> [SongDraft] {
    var (order, shelves) = ([Int](), [Int: [SongDraft]]())
    for id in known.sorted() {
      order += try database.ints("SELECT shelf FROM songs WHERE id = ? AND shelf IS NOT NULL", id)
    }
    for draft in drafts {
      if draft.isListed, let shelf = draft.shelf {
        shelves[shelf, default: []].append(draft)
        if order.last != shelf { order.append(shelf) }
      } else {
        draft.album = (nil, draft.stored.song.tags.albumArtist)
      }
    }
    return try order.uniqued().flatMap { shelf in
      let members = shelves[shelf] ?? []
      let neighbours = try database.songs.stored(where: "shelf = ?", shelf).filter {
        !known.contains($0.song.id)
      }.map {
        SongDraft($0)
      }
      let before = neighbours.map(\.album)
      try names.place(members + neighbours)
      return zip(neighbours, before).filter { $0.album != $1 }.map(\.0)
    }
  }

  private static let columns: String = """
    id, path, place, source_id, missing, modified, fingerprint, soundprint, title, artists, album, album_artist, \
    composer, genre, track, disc, year, compilation, title_sort, artist_sort, album_sort, album_artist_sort, duration, \
    codec, bit_rate, sample_rate, channels, track_gain, track_peak, album_gain, album_peak, album_id, genre_id, shelf, \
    title_key, title_order, artist_order, added
    """
  private static let width: Int = columns.split(separator: ",").count
  private static let update: String =
    "UPDATE songs SET (\(columns.dropFirst(3))) = (\((2...width).map { "?\($0)" }.joined(separator: ","))) WHERE id = ?1"

  private func bind(_ draft: SongDraft, to row: inout Parameters) throws {
    let (stored, isListed) = (draft.stored, draft.isListed)
    let (tags, audio) = (stored.song.tags, stored.song.audio)
    row.add(draft.id, stored.song.path, stored.place.rawValue, stored.sourceID)
    row.add(stored.isMissing, stored.modified, stored.fingerprint, stored.soundprint)
    let artists =
      tags.artists.count == 1 ? tags.artists[0] : tags.artists.joined(separator: "\u{1F}")
    row.add(stored.song.title, artists, tags.album, tags.albumArtist)
    row.add(tags.composer, tags.genre)
    row.add(tags.track, tags.disc, tags.year, tags.isCompilation)
    row.add(tags.titleSort, tags.artistSort, tags.albumSort, tags.albumArtistSort)
    row.add(audio.duration, audio.codec)
    row.add(audio.bitRate, audio.sampleRate)
    row.add(audio.channels)
    row.add(
      audio.loudness.trackGain, audio.loudness.trackPeak, audio.loudness.albumGain,
      audio.loudness.albumPeak)
    row.add(stored.song.albumID, try tags.genre.map(names.genreID))
    row.add(isListed ? draft.shelf : nil, isListed ? draft.titleKey : nil)
    row.add(draft.titleOrder, shared(tags.artistSort ?? tags.artist).order)
    row.add(stored.song.added == 0 ? now : stored.song.added)
  }

  private func index(_ draft: SongDraft) throws {
    let tags = draft.stored.song.tags
    let (artist, band) = (tags.artist, draft.album.artist)
    learn(draft.words)
    try database.run(
      "INSERT INTO song_index (rowid, title, artist, album, band, genre, other) VALUES (?, ?, ?, ?, ?, ?, ?)"
    ) { row in
      row.add(
        draft.id, Text(draft.title), Text(shared(artist).indexed), Text(shared(tags.album).indexed))
      row.add(Text(shared(band == artist ? nil : band).indexed), Text(shared(tags.genre).indexed))
      row.add(
        Text(
          tags.composer.map { draft.fileName + FoldedText.divider + shared($0).indexed }
            ?? draft.fileName))
    }
  }

  private func shared(_ name: String?) -> SharedName {
    guard let name else { return SharedName() }
    if let known = recentNames.first(where: { $0.name == name }) { return known }
    let folded = FoldedText(name)
    let made = SharedName(name: name, indexed: folded.indexed, order: folded.sortKey)
    recentNames = [made] + recentNames.prefix(7)
    learn(Vocabulary.words(in: made.indexed))
    return made
  }

  private func learn(_ words: [ArraySlice<UInt8>]) {
    for word in words where database.knownWords.insert(word.stableHash()).inserted {
      newWords.append(Array(word))
    }
  }
}
