import SegueCore

/// The listener's own values for fields, which outlast every reading of the file.
package struct TagEditRepository {
  let database: Database

  package func edits(of song: SongID) throws -> TagEdits {
    var edits: TagEdits = [:]
    try database.forEachRow("SELECT field, value FROM edits WHERE song_id = ?", song) { row in
      guard let field = Field.stored(as: row["field"]) else { return }
      edits[field] = row["value"] as String
    }
    return edits
  }

  /// Gives the patches that take it back.
  @discardableResult
  package func apply(_ patches: [TagPatch]) throws -> [TagPatch] {
    var inverses: [TagPatch] = []
    for batch in patches.chunks(of: SongRepository.batchSize) {
      var songs: [Song] = []
      for patch in batch {
        guard var song = try database.songs.song(patch.song) else { continue }
        inverses.append(try inverse(of: patch, on: song))
        for new in patch.fields {
          song.tags.set(new.values, for: new.field)
          song.tags.guessed.remove(new.field)
          if new.isGuessed { song.tags.guessed.insert(new.field) }
          try setEdit(new.edit, of: new.field, for: song.id)
        }
        songs.append(song)
      }
      try SongWriter(database).store(songs)
    }
    return inverses
  }

  /// The patch that would take this one back, if it were applied to the song as it is now.
  package func inverse(of patch: TagPatch, on song: Song) throws -> TagPatch {
    let edits = try edits(of: song.id)
    let fields = patch.fields.map(\.field).map { field in
      TagPatch.FieldPatch(
        field: field,
        values: song.tags.values(of: field),
        edit: edits[field],
        isGuessed: song.tags.guessed.contains(field))
    }
    return TagPatch(song: song.id, fields: fields)
  }

  func setEdit(_ text: String?, of field: Field, for song: SongID) throws {
    if let text {
      try database.run("INSERT OR REPLACE INTO edits VALUES (?, ?, ?)", song, field.name, text)
    } else {
      try database.run("DELETE FROM edits WHERE song_id = ? AND field = ?", song, field.name)
    }
  }
}
