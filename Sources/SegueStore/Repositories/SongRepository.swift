import SegueCore
import SegueSystem

/// Whether a song is part of the library.
package enum Place: Int, Sendable {
  /// Known only because it was played, queued or listed, or because its source has been removed.
  case outside
  case library
  /// Removed by the listener, so rescans leave it out.
  case removed
}

/// A song with all that the library knows of its file.
package struct StoredSong: Equatable, Sendable {
  package var song: Song
  package var place: Place = .outside
  package var sourceID: Int?
  package var isMissing: Bool = false
  package var modified: Int = 0
  package var fingerprint: Int = 0
  package var soundprint: Int = 0

  /// Takes what was read from a file, keeping the song's id and history.
  mutating func update(from read: StoredSong, edits: TagEdits) {
    (song.path, song.tags, song.audio) = (
      read.song.path, read.song.tags.applying(edits), read.song.audio
    )
    (isMissing, modified, fingerprint, soundprint) = (
      false, read.modified, read.fingerprint, read.soundprint
    )
  }
}

extension StoredSong {
  /// A file that the library does not know yet.
  init(_ file: SongFile) {
    song = Song(id: 0, path: file.path, tags: file.tags)
    (song.audio, modified, fingerprint, soundprint) = (
      file.audio, file.stamp.modified, file.fingerprint, file.soundprint
    )
  }
}

/// A song's tags together with the listener's edits that they include.
package struct TagState: Equatable, Sendable {
  package var song: Int
  package var tags: Tags
  package var edits: TagEdits
}

package struct SongRepository {
  let database: Database

  static let isAvailable: String = """
    (NOT s.missing AND NOT EXISTS (SELECT 1 FROM sources WHERE id = s.source_id AND problem IS NOT NULL)
      OR EXISTS (SELECT 1 FROM copies WHERE song_id = s.id AND version IS NOT NULL))
    """

  private static let select: String = """
    SELECT s.id, path, title, artists, album, album_artist, composer, genre, track, disc, s.year, compilation,
      title_sort, artist_sort, album_sort, album_artist_sort, duration, codec, bit_rate, sample_rate, channels,
      track_gain, track_peak, album_gain, album_peak, album_id, a.artist, \(isAvailable), favourite,
      EXISTS (SELECT 1 FROM copies WHERE song_id = s.id AND version IS NOT NULL), plays, added, played, bookmark,
      place, source_id, missing, modified, fingerprint, soundprint
    FROM songs s LEFT JOIN albums a ON a.id = s.album_id
    """
  private static let byID: String = select + " WHERE s.id = ?"
  private static let byPath: String = select + " WHERE path = ? ORDER BY missing, place = 0 LIMIT 1"

  func stored(where condition: String, _ value: any Bindable) throws -> [StoredSong] {
    try database.all(Self.select + " WHERE " + condition, value, read: Self.read)
  }

  private static func read(_ row: inout Columns) -> StoredSong {
    var song = Song(id: row.int(), path: row.path(), tags: Tags(title: row.text()))
    song.tags.artists = row.text().split(separator: "\u{1F}").map(String.init)
    (song.tags.album, song.tags.albumArtist) = (row.optionalText(), row.optionalText())
    (song.tags.composer, song.tags.genre) = (row.optionalText(), row.optionalText())
    (song.tags.track, song.tags.disc, song.tags.year) = (
      row.optionalInt(), row.optionalInt(), row.optionalInt()
    )
    song.tags.isCompilation = row.bool()
    (song.tags.titleSort, song.tags.artistSort) = (row.optionalText(), row.optionalText())
    (song.tags.albumSort, song.tags.albumArtistSort) = (row.optionalText(), row.optionalText())
    (song.audio.duration, song.audio.codec, song.audio.bitRate) = (
      row.double(), row.optionalText(), row.optionalInt()
    )
    (song.audio.sampleRate, song.audio.channels) = (row.optionalInt(), row.optionalInt())
    (song.audio.loudness.trackGain, song.audio.loudness.trackPeak) = (row.double(), row.double())
    (song.audio.loudness.albumGain, song.audio.loudness.albumPeak) = (row.double(), row.double())
    (song.albumID, song.albumArtist) = (
      row.optionalInt(), row.optionalText() ?? song.tags.albumArtist
    )
    (song.isAvailable, song.isFavourite, song.hasOfflineCopy) = (row.bool(), row.bool(), row.bool())
    (song.plays, song.added, song.lastPlayed, song.bookmark) = (
      row.int(), row.int(), row.optionalInt(), row.double()
    )
    let place = Place(rawValue: row.int()) ?? .outside
    song.isInLibrary = place == .library
    return StoredSong(
      song: song, place: place, sourceID: row.optionalInt(), isMissing: row.bool(),
      modified: row.int(),
      fingerprint: row.int(), soundprint: row.int())
  }
}

extension SongRepository {
  package func stored(_ id: Int) throws -> StoredSong? {
    try database.all(Self.byID, id, read: Self.read).first
  }
  package func stored(at path: FilePath) throws -> StoredSong? {
    try database.all(Self.byPath, path, read: Self.read).first
  }
  package func song(_ id: Int) throws -> Song? { try stored(id)?.song }
  package func isAvailable(_ id: Int) throws -> Bool {
    try database.ints("SELECT \(Self.isAvailable) FROM songs s WHERE id = ?", id) == [1]
  }
  package func isEmpty() throws -> Bool {
    try database.ints("SELECT 1 FROM songs WHERE place = 1 LIMIT 1").isEmpty
  }
  package func missing() throws -> [Int] {
    try database.ints("SELECT id FROM songs WHERE missing AND +place = 1")
  }

  /// The songs with a place at or below a path.
  package func ids(below path: FilePath, place: Place = .library) throws -> [Int] {
    try database.ints(
      "SELECT id FROM songs WHERE +place = ? AND (path = ? OR path > ? AND path < ?) ORDER BY path",
      place.rawValue,
      path,
      path.below.low, path.below.high)
  }

  package func paths() throws -> [FilePath] {
    try database.all("SELECT path FROM songs WHERE +place = 1") { $0.path() }
  }
  package func outsideLibrary() throws -> [Int] {
    try database.ints("SELECT id FROM songs WHERE place IN (0, 2)")
  }

  /// Makes songs for files and URLs without putting them in the library, or refreshes those already known.
  package func register(_ files: [SongFile], isMissing: Bool = false) throws -> [Int] {
    var fresh: [FilePath: Int] = [:]
    var songs: [StoredSong] = []
    for file in files where fresh[file.path] == nil {
      var song = try stored(at: file.path) ?? StoredSong(file)
      let isRead = !isMissing && !file.path.isURL
      if isRead || song.song.id == 0 {
        song.update(from: StoredSong(file), edits: try edits(of: song.song.id))
        song.isMissing = isMissing
      }
      fresh[file.path] = songs.count
      songs.append(song)
    }
    let ids = try SongWriter(database).store(songs)
    return files.compactMap { fresh[$0.path].map { ids[$0] } }
  }

  /// Moves songs into or out of the library, and gives the places they had.
  @discardableResult
  package func setPlaces(_ places: [Int: Place]) throws -> [Int: Place] {
    var before: [Int: Place] = [:]
    for ids in places.keys.sorted().chunks(of: 2000) {
      var songs = try ids.compactMap(stored)
      for index in songs.indices {
        before[songs[index].song.id] = songs[index].place
        songs[index].place = places[songs[index].song.id] ?? .outside
      }
      try SongWriter(database).store(songs)
    }
    return before
  }

  /// Gives how they were marked before.
  package func setFavourites(_ marks: [Int: Bool]) throws -> [Int: Bool] {
    try Dictionary(
      uniqueKeysWithValues: marks.map { id, isFavourite in
        try database.run(
          "UPDATE songs SET favourite = ?1 WHERE id = ?2 AND favourite != ?1", isFavourite, id)
        return (id, database.changes > 0 ? !isFavourite : isFavourite)
      })
  }

  package func countPlay(of id: Int) throws {
    try database.run("UPDATE songs SET plays = plays + 1, played = ? WHERE id = ?", Clock.date, id)
  }
  package func setBookmark(_ position: Double?, of id: Int) throws {
    try database.run("UPDATE songs SET bookmark = ? WHERE id = ?", position, id)
  }

  /// Notes a length learned by playing, as that of a URL is.
  package func learnDuration(_ duration: Double, of id: Int) throws {
    try database.run(
      "UPDATE songs SET duration = ? WHERE id = ? AND duration IS NULL", duration, id)
  }

  package func edits(of id: Int) throws -> TagEdits {
    var edits: TagEdits = [:]
    guard id != 0 else { return edits }
    try database.each("SELECT field, value FROM edits WHERE song_id = ?", [id]) { row in
      if let field = TagField(rawValue: row.text()) { edits[field] = row.text() }
    }
    return edits
  }

  /// The states that songs would have after an edit.
  package func tagStates(of ids: [Int], applying new: TagEdits) throws -> [TagState] {
    try ids.uniqued().compactMap(song).map {
      TagState(
        song: $0.id, tags: $0.tags.applying(new), edits: try edits(of: $0.id).merging(new) { $1 })
    }
  }

  /// Gives the states that they had.
  package func setTagStates(_ states: [TagState]) throws -> [TagState] {
    let before = try tagStates(of: states.map(\.song), applying: [:])
    var songs: [StoredSong] = []
    for state in states {
      guard var song = try stored(state.song) else { continue }
      song.song.tags = state.tags
      songs.append(song)
      try database.run("DELETE FROM edits WHERE song_id = ?", state.song)
      for (field, value) in state.edits {
        try database.run("INSERT INTO edits VALUES (?, ?, ?)", state.song, field.rawValue, value)
      }
    }
    try SongWriter(database).store(songs)
    return before
  }
}

extension Database {
  package var songs: SongRepository { SongRepository(database: self) }
  package var sources: SourceRepository { SourceRepository(database: self) }
  package var files: FileRepository { FileRepository(database: self) }
  package var imports: ImportRepository { ImportRepository(database: self) }
  package var playlists: PlaylistRepository { PlaylistRepository(database: self) }
  package var lists: ListRepository { ListRepository(database: self) }
  package var copies: CopyRepository { CopyRepository(database: self) }
  package var session: SessionRepository { SessionRepository(database: self) }
}
