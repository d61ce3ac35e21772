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

  private static let vocabulary: Table<[UInt8]> = Table(
    "words", onConflict: .ignore, columns: [.init("word") { $0 }])

  private let database: Database
  private var recentNames: [SharedName] = []
  private var newWords: [[UInt8]] = []
  private var roots: [SourceID: FilePath] = [:]
  private var lastFolder: (path: FilePath, names: [String?], indexed: [UInt8])?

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
    for source in try database.sources.all() { roots[source.id] = source.path }
    for draft in drafts { try add(draft) }
    newWords.sort { $0.lexicographicallyPrecedes($1) }
    try Self.vocabulary.insert(newWords, into: database)
  }

  private func add(_ draft: SongDraft) throws {
    let tags = draft.tags
    let artist = tags.artist
    let band = draft.song.albumArtist == artist ? nil : draft.song.albumArtist
    var other = draft.indexedFileName
    // What is guessed comes from the title or the path, which are there already.
    for item in draft.otherFields where item.field.isSearched && !tags.guessed.contains(item.field)
    {
      other += FoldedText.divider + shared(item.value).indexed
    }
    other += indexedFolders(of: draft, besides: [artist, tags.album, band])
    learn(draft.titleWords)

    let sql = """
      INSERT INTO song_index (rowid, title, artist, album, band, genre, other)
      VALUES (?, ?, ?, ?, ?, ?, ?)
      """
    try database.run(sql) { parameters in
      parameters.add(draft.id)
      parameters.add(Text(draft.indexedTitle))
      parameters.add(indexed(artist, joining: .artist, in: tags))
      parameters.add(indexed(tags.album))
      parameters.add(indexed(band, joining: .albumArtist, in: tags))
      parameters.add(indexed(tags.line(of: .genre)))
      parameters.add(Text(other))
    }
  }

  /// The names of the folders between its source and its file, but for those that are its `names`.
  private func indexedFolders(of draft: SongDraft, besides names: [String?]) -> [UInt8] {
    guard let folder = draft.location.path?.parent else { return [] }
    if let lastFolder, lastFolder.path == folder, lastFolder.names == names {
      return lastFolder.indexed
    }
    var indexed: [UInt8] = []
    if let root = draft.song.asset.source.flatMap({ roots[$0] }), root.contains(folder) {
      for step in folder.relative(to: root).components where !names.contains(step.tidiedName) {
        indexed += FoldedText.divider + shared(step.tidiedName).indexed
      }
    }
    lastFolder = (folder, names, indexed)
    return indexed
  }

  /// A name of symbols alone would vanish from a line of several.
  private func indexed(_ line: String?, joining field: Field, in tags: Tags) -> Text {
    guard line != nil, tags.hasSeveralValues(of: field) else { return indexed(line) }
    let symbols = tags.values(of: field).filter { !$0.contains(where: \.isLetter) }
    return Text(indexed(line).bytes + symbols.flatMap { FoldedText.divider + shared($0).indexed })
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
