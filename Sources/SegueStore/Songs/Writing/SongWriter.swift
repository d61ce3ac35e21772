import SegueCore
import SegueSystem

/// The one way that songs and assets are written. It keeps albums, artists, genres and the search
/// indexes in step with them, within the caller's transaction. One writer stores one batch.
final class SongWriter {
  private let database: Database
  private let albums: AlbumWriter
  private let artists: ArtistWriter
  private let index: SongIndexWriter
  private let genres: GenreWriter
  private let composers: ComposerWriter

  init(_ database: Database) {
    self.database = database
    albums = AlbumWriter(database)
    artists = ArtistWriter(database)
    index = SongIndexWriter(database)
    genres = GenreWriter(database)
    composers = ComposerWriter(database)
  }

  /// Writes songs, new or known, and gives their ids. New songs that follow one another at one
  /// location share an asset.
  @discardableResult
  func store(_ songs: [Song]) throws -> [SongID] {
    let drafts = songs.map { SongDraft($0) }
    try store(drafts)
    return drafts.map(\.id)
  }

  func store(_ drafts: [SongDraft]) throws {
    let new = drafts.filter { $0.id == .unsaved }
    let regrouped = try albums.group(drafts)
    let known = (drafts.filter { $0.id != .unsaved } + regrouped).sorted { $0.id < $1.id }
    let all = known + new

    try storeAssets(of: drafts)
    try number(new)
    try deriveColumns(of: all)
    for draft in known { try rewrite(draft) }
    try SongTables.songs.insert(new, into: database)
    try insertOtherFields(of: all)
    try insertChapters(of: all)

    let inLibrary = all.filter(\.isInLibrary)
    for draft in inLibrary {
      try artists.credit(draft)
      try genres.addFurtherGenres(of: draft)
      try composers.credit(draft)
    }
    for draft in drafts where draft.song.membership == .superseded {
      try database.divisions.handOn(from: draft.song)
    }
    try albums.finish()
    try artists.finish()

    // FTS5 writes out its pending terms at most other statements, and at each step back in rowid.
    // So the indexes go last, and in order.
    try albums.updateIndex()
    try artists.updateIndex()
    try index.remove(known.map(\.id))
    try index.add(inLibrary)
  }

  private func storeAssets(of drafts: [SongDraft]) throws {
    var lastID = try database.number("SELECT max(id) FROM assets")
    var firstSongs: [SongDraft] = []
    for draft in drafts {
      guard draft.song.asset.id == .unsaved else {
        try SongTables.assets.update(draft, in: database)
        continue
      }
      if firstSongs.last?.location != draft.location {
        firstSongs.append(draft)
        lastID += 1
      }
      draft.song.asset.id = AssetID(rawValue: lastID)
    }
    try SongTables.assets.insert(firstSongs, into: database)
  }

  private func number(_ new: [SongDraft]) throws {
    var lastID = try database.number("SELECT max(id) FROM songs")
    for draft in new {
      lastID += 1
      draft.song.id = SongID(rawValue: lastID)
    }
  }

  private func deriveColumns(of drafts: [SongDraft]) throws {
    let now = Clock.date
    for draft in drafts {
      let tags = draft.tags
      draft.genreID = try genres.firstGenre(in: tags)
      draft.artistOrder = index.order(of: tags.artistSort ?? tags.artist)
      if draft.song.added == 0 { draft.song.added = now }
    }
  }

  private func rewrite(_ draft: SongDraft) throws {
    try albums.release(draft.id)
    try artists.release(draft.id)
    try genres.release(draft.id)
    try composers.release(draft.id)
    try database.run("DELETE FROM song_fields WHERE song_id = ?", draft.id)
    try database.run("DELETE FROM chapters WHERE song_id = ?", draft.id)
    try SongTables.songs.update(draft, in: database)
  }

  private func insertOtherFields(of drafts: [SongDraft]) throws {
    var rows: [SongTables.FieldRow] = []
    for draft in drafts {
      for value in draft.otherFields {
        rows.append(SongTables.FieldRow(song: draft.id, value: value))
      }
    }
    try SongTables.fields.insert(rows, into: database)
  }

  private func insertChapters(of drafts: [SongDraft]) throws {
    for draft in drafts {
      for (position, chapter) in draft.song.chapters.enumerated() {
        try database.run(
          "INSERT INTO chapters VALUES (?, ?, ?, ?)",
          draft.id, position, chapter.start, chapter.title)
      }
    }
  }
}
