import SegueCore

/// One file as an import read it.
package struct FileReading: Sendable {
  package var fileID: Int
  package var path: FilePath
  /// Nil when the file should be tried again even if it does not change.
  package var stamp: FileStamp?
  package var result: Result<SongFile, Failure>

  package init(fileID: Int, path: FilePath, stamp: FileStamp?, result: Result<SongFile, Failure>) {
    self.fileID = fileID
    self.path = path
    self.stamp = stamp
    self.result = result
  }
}

/// How a file relates to a known song that has the same content under another path.
package enum Kinship: Sendable {
  case movedHere(song: Int)
  /// The same file, reached through a link.
  case link
}

/// Saves what an import reads, so that each song keeps its id through retags and moves.
package struct ImportRepository {
  let database: Database

  /// The songs elsewhere that a file may have come from.
  package func lookalikes(of file: SongFile) throws -> [StoredSong] {
    let ids = try database.ints(
      "SELECT id FROM songs WHERE fingerprint = ? AND path != ? ORDER BY missing DESC LIMIT 20", file.fingerprint,
      file.path)
    return try ids.compactMap(database.songs.stored)
  }

  package func save(_ readings: [FileReading], kinships: [Int: Kinship], source: Int) throws -> ImportCounts {
    var counts = ImportCounts()
    var songs: [StoredSong] = []
    var (claimed, moved) = (Set<Int>(), [Int: Int]())
    for reading in readings {
      if case .movedHere(let id) = kinships[reading.fileID], claimed.insert(id).inserted { moved[reading.fileID] = id }
    }
    let isAnyMissing = try !database.ints("SELECT 1 FROM songs WHERE missing LIMIT 1").isEmpty
    for reading in readings {
      var reason: String?
      if case .failure(let failure) = reading.result { reason = failure.message }
      try database.run(
        "UPDATE files SET size = ?, modified = ?, reason = ? WHERE id = ?", reading.stamp?.size,
        reading.stamp?.modified, reason, reading.fileID)
      // The source may have been removed, or the file have gone, since it was read.
      guard database.changes > 0 else { continue }
      let resident = try database.songs.stored(at: reading.path).flatMap { claimed.contains($0.song.id) ? nil : $0 }
      guard case .success(let file) = reading.result else {
        counts.skipped += 1
        if let resident { try database.run("UPDATE songs SET missing = 1 WHERE id = ?", resident.song.id) }
        continue
      }
      if case .link = kinships[reading.fileID], resident?.place != .library {
        // It is looked at again at each scan, in case its other name goes away.
        try database.run("UPDATE files SET size = NULL WHERE id = ?", reading.fileID)
        continue
      }
      var known = resident
      if let id = moved[reading.fileID], resident?.fingerprint != file.fingerprint {
        known = try database.songs.stored(id)
        if let resident { try database.run("UPDATE songs SET missing = 1 WHERE id = ?", resident.song.id) }
      } else if known == nil, isAnyMissing {
        known = try retagged(as: file).first { !claimed.contains($0.song.id) }
      }
      var song = known ?? SongRepository.unknown(at: file.path)
      claimed.insert(song.song.id)
      song.update(from: file, edits: try database.songs.edits(of: song.song.id))
      song.sourceID = source
      if song.place == .outside {
        (song.place, song.song.added) = (.library, 0)
        counts.added += 1
      } else if song.place == .library {
        let isSame =
          known?.fingerprint == file.fingerprint && known?.song.path == file.path && known?.song.tags == song.song.tags
        if isSame { counts.unchanged += 1 } else { counts.updated += 1 }
      }
      songs.append(song)
    }
    try SongWriter(database).store(songs)
    return counts
  }

  /// Missing songs that sound like this file and share its title, or its name and artist.
  private func retagged(as file: SongFile) throws -> [StoredSong] {
    try database.songs.stored(where: "missing AND soundprint = ? LIMIT 200", file.soundprint).filter {
      $0.song.tags.title == file.tags.title
        || ($0.song.path.name == file.path.name && $0.song.tags.artists == file.tags.artists
          && $0.song.tags.track == file.tags.track && $0.song.tags.album == file.tags.album)
    }
  }
}
