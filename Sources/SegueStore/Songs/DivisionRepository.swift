import SegueCore

/// Keeps a file's songs in step with how its cue sheet divides it. Songs that it no longer has are
/// superseded.
package struct DivisionRepository {
  let database: Database

  /// The tracks that each whole disc has become.
  package func tracksOfSupersededDiscs() throws -> [SongID: [SongID]] {
    let sql = """
      SELECT disc.id AS disc, s.id FROM songs disc CROSS JOIN songs s ON s.asset_id = disc.asset_id
      WHERE disc.membership = ? AND disc.span_start = 0 AND disc.span_end IS NULL
        AND \(SongSQL.isCurrent)
      ORDER BY s.span_start
      """
    var tracks: [SongID: [SongID]] = [:]
    try database.forEachRow(sql, Song.Membership.superseded.rawValue) { row in
      tracks[row["disc"], default: []].append(row["id"])
    }
    return tracks
  }

  /// All that must be stored once the file of some songs has been read again.
  func update(_ current: [Song], from file: SongFile) throws -> [Song] {
    let whole = current.first { !$0.isPart }
    if var whole, file.parts.isEmpty, current.count == 1 {
      whole.update(from: file, part: nil, edits: try database.tagEdits.edits(of: whole.id))
      return [whole]
    }

    let known = try SongQuery.everOfAsset.fetch(current[0].asset.id, in: database)
    let parts: [SongFile.Part?] = file.parts.isEmpty ? [nil] : file.parts
    let matches =
      file.parts.isEmpty
      ? [known.first { !$0.isPart }] : Division.songs(for: file.parts, among: known)
    let inheritedEdits = try whole.map(editsToHandOn) ?? [:]
    let model = current.first(where: \.isInLibrary) ?? current[0]

    let songs = try zip(parts, matches).map { part, match in
      var song = match ?? Song(id: .unsaved, asset: model.asset, tags: Tags())
      if match == nil || song.membership == .superseded {
        song.membership = model.membership
        song.added = model.added
      }
      let edits = try database.tagEdits.edits(of: song.id).merging(inheritedEdits) { own, _ in own }
      song.update(from: file, part: part, edits: edits)
      return song
    }
    let superseded = current.filter { old in !songs.contains { $0.id == old.id } }.map { old in
      var song = old
      song.membership = .superseded
      song.asset = songs[0].asset
      return song
    }
    return songs + superseded
  }

  /// Passes what the listener has done with a song, which has just been superseded, to those that
  /// stand in its place.
  func handOn(from old: Song) throws {
    let all = try database.songs.songs(of: old.asset.id)
    let heirs = all.filter { !old.isPart || $0.span.contains(old.span.start) }.map(\.id)
    if try database.copies.isWanted(old.id) {
      try heirs.forEach(database.copies.want)
      _ = try database.copies.drop([old.id])
    }
    // A track that is in a playlist plays as it did, and is itself again if its sheet comes back.
    guard !old.isPart else { return }

    let history = """
      UPDATE songs SET plays = max(songs.plays, d.plays), favourite = songs.favourite OR d.favourite,
        played = coalesce(songs.played, d.played)
      FROM songs d WHERE songs.id = ? AND d.id = ?
      """
    let moves = """
      INSERT OR IGNORE INTO moved_tallies
      SELECT ?, origin, plays, rating, favourite FROM moved_tallies WHERE song_id = ?
      """
    let edits = try editsToHandOn(of: old)
    for heir in heirs {
      try database.run(moves, heir, old.id)
      try database.run(history, heir, old.id)
      for (field, text) in edits {
        try database.run("INSERT OR IGNORE INTO edits VALUES (?, ?, ?)", heir, field.name, text)
      }
    }
    try database.playlists.replace(old.id, with: heirs)
  }

  private func editsToHandOn(of whole: Song) throws -> TagEdits {
    try database.tagEdits.edits(of: whole.id).filter { !Division.fieldsOfOneSong.contains($0.key) }
  }
}
