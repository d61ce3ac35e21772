import SegueCore

/// Puts a batch of songs into the full-text index, and their words into the vocabulary.
final class SongIndexWriter {
  /// A name that many songs share, folded.
  private struct SharedName {
    let name: String
    let indexed: [UInt8]
    let order: [UInt8]
  }

  /// Songs come album by album, so a few are enough.
  private static let namesKept: Int = 8

  /// The fields that plain words find though they have no column of their own in the index.
  private static let otherFields: [Field] = Field.all.filter { field in
    field.isSearched && field != .albumArtist && !SearchQuery.indexedFields.contains(field)
  }

  private static let vocabulary: Table<[UInt8]> = Table(
    "words", onConflict: .ignore, columns: [.init("word") { $0 }])

  private let database: Database
  private var recentNames: [SharedName] = []
  private var newWords: [[UInt8]] = []

  init(_ database: Database) {
    self.database = database
  }

  /// The key by which a name sorts.
  func order(of name: String?) -> [UInt8]? {
    name.map { shared($0).order }
  }

  func remove(_ songs: [SongID]) throws {
    for id in songs {
      try database.run("DELETE FROM song_index WHERE rowid = ?", id)
    }
  }

  func add(_ drafts: [SongDraft]) throws {
    for draft in drafts { try add(draft) }
    newWords.sort { $0.lexicographicallyPrecedes($1) }
    try Self.vocabulary.insert(newWords, into: database)
  }

  private func add(_ draft: SongDraft) throws {
    let tags = draft.tags
    let artist = tags.artist
    let band = draft.song.albumArtist == artist ? nil : draft.song.albumArtist
    var other = draft.indexedFileName
    for field in Self.otherFields {
      guard let line = tags.line(of: field) else { continue }
      other += FoldedText.divider + shared(line).indexed
    }
    learn(draft.titleWords)

    let sql = """
      INSERT INTO song_index (rowid, title, artist, album, band, genre, other)
      VALUES (?, ?, ?, ?, ?, ?, ?)
      """
    try database.run(sql) { parameters in
      parameters.add(draft.id)
      parameters.add(Text(draft.indexedTitle))
      parameters.add(indexed(artist))
      parameters.add(indexed(tags.album))
      parameters.add(indexed(band))
      parameters.add(indexed(tags.line(of: .genre)))
      parameters.add(Text(other))
    }
  }

  private func indexed(_ name: String?) -> Text {
    Text(name.map { shared($0).indexed } ?? [])
  }

  private func shared(_ name: String) -> SharedName {
    if let known = recentNames.first(where: { $0.name == name }) { return known }
    let folded = FoldedText(name)
    let made = SharedName(name: name, indexed: folded.indexed, order: folded.sortKey)
    if recentNames.count == Self.namesKept { recentNames.removeLast() }
    recentNames.insert(made, at: 0)
    learn(Vocabulary.words(in: made.indexed))
    return made
  }

  private func learn(_ words: [ArraySlice<UInt8>]) {
    for word in words where database.knownWords.insert(word.stableHash()).inserted {
      newWords.append(Array(word))
    }
  }
}
