import SegueCore

/// One file as an import read it.
package struct FileReading: Sendable {
  let fileID: Int
  let path: FilePath
  /// Nil when the file should be tried again even if it does not change.
  let stamp: FileStamp?
  /// The song as it would be if it were new.
  let draft: SongDraft?
  let kinship: Kinship?
  /// Why it could not be read.
  let reason: String?

  package init(fileID: Int, file: SongFile, kinship: Kinship?) {
    (self.fileID, path, stamp, self.kinship, reason) = (fileID, file.path, file.stamp, kinship, nil)
    draft = SongDraft(StoredSong(file))
  }

  /// A file that could not be opened may be readable next time, though it has not changed.
  package init(fileID: Int, path: FilePath, stamp: FileStamp?, failure: Failure) {
    (self.fileID, self.path, self.stamp, reason) = (
      fileID, path, failure.kind == .unsupported ? stamp : nil, failure.message
    )
    (draft, kinship) = (nil, nil)
  }
}

/// How a file relates to a known song that has the same content under another path.
package enum Kinship: Equatable, Sendable {
  case movedHere(song: Int)
  /// The same file, reached through a link.
  case link
}

/// Saves what an import reads, so that each song keeps its id through retags and moves.
package struct ImportRepository {
  let database: Database

  package func fingerprints() throws -> [(fingerprint: Int, song: Int)] {
    try database.all("SELECT fingerprint, id FROM songs") { ($0.int(), $0.int()) }
  }

  /// Each group is some files of one folder.
  package func save(_ groups: [[FileReading]], source: Int) throws -> ImportCounts {
    var (counts, drafts) = (ImportCounts(), [SongDraft]())
    var claimed = Set(
      groups.joined().compactMap { if case .movedHere(let id) = $0.kinship { id } else { nil } })
    let isAnyMissing = try !database.ints("SELECT 1 FROM songs WHERE missing LIMIT 1").isEmpty
    for group in groups {
      let (low, high) = (group.lazy.map(\.path).min(), group.lazy.map(\.path).max())
      let isAnyKnown = try !database.ints(
        "SELECT 1 FROM songs WHERE path BETWEEN ? AND ? LIMIT 1", low, high
      ).isEmpty
      for reading in group {
        try database.run("UPDATE files SET size = ?, modified = ?, reason = ? WHERE id = ?") {
          $0.add(reading.stamp?.size, reading.stamp?.modified, reading.reason, reading.fileID)
        }
        // The source may have been removed, or the file have gone, since it was read.
        guard database.changes > 0 else { continue }
        var known =
          isAnyKnown
          ? try database.songs.stored(at: reading.path).flatMap {
            claimed.contains($0.song.id) ? nil : $0
          } : nil
        guard var draft = reading.draft else {
          counts.skipped += 1
          try markMissing(known)
          continue
        }
        if reading.kinship == .link, known?.place != .library {
          // It is looked at again at each scan, in case its other name goes away.
          try database.run("UPDATE files SET size = NULL WHERE id = ?", reading.fileID)
          continue
        }
        if case .movedHere(let id) = reading.kinship, known?.fingerprint != draft.stored.fingerprint
        {
          try markMissing(known)
          known = try database.songs.stored(id)
        } else if known == nil, isAnyMissing {
          known = try retagged(as: draft.stored).first { !claimed.contains($0.song.id) }
        }
        if let known {
          claimed.insert(known.song.id)
          var song = known
          song.update(from: draft.stored, edits: try database.songs.edits(of: known.song.id))
          draft = SongDraft(song)
          if known.place == .library {
            let isSame =
              (known.fingerprint, known.song.path, known.song.tags) == (
                song.fingerprint, song.song.path, song.song.tags
              )
            if isSame { counts.unchanged += 1 } else { counts.updated += 1 }
          }
        }
        draft.stored.sourceID = source
        if draft.stored.place == .outside {
          (draft.stored.place, draft.stored.song.added) = (.library, 0)
          counts.added += 1
        }
        drafts.append(draft)
      }
    }
    try SongWriter(database).store(drafts)
    return counts
  }

  private func markMissing(_ song: StoredSong?) throws {
    if let song { try database.run("UPDATE songs SET missing = 1 WHERE id = ?", song.song.id) }
  }

  /// Missing songs that sound like this file and share its title, or else all that places it on its album.
  private func retagged(as file: StoredSong) throws -> [StoredSong] {
    try database.songs.stored(where: "missing AND soundprint = ? LIMIT 200", file.soundprint).filter
    { stored in
      let (old, new) = (stored.song.tags, file.song.tags)
      return old.title == new.title
        || (stored.song.path.name, old.artists, old.album, old.track) == (
          file.song.path.name, new.artists, new.album, new.track
        )
    }
  }
}
