import SegueCore

/// One file as a scan read it.
package struct FileReading: Sendable {
  enum Content {
    /// The drafts are its songs as they would be if it were new.
    case read(SongFile, drafts: [SongDraft], kinship: SongIdentity.Kinship?)
    /// One that is merely out of reach just now is not known to have gone.
    case skipped(reason: String, isOutOfReach: Bool)
    /// A cue sheet or a video, which is no song and is in order.
    case passedOver
  }

  let id: FileID
  let path: FilePath
  /// Nil when the file should be tried again even if it does not change.
  let stamp: FileStamp?
  let content: Content

  package init(id: FileID, file: SongFile, stamp: FileStamp?, kinship: SongIdentity.Kinship?) {
    self.id = id
    path = file.path
    self.stamp = stamp
    content = .read(file, drafts: Song.all(in: file).map { SongDraft($0) }, kinship: kinship)
  }

  package init(id: FileID, passingOver path: FilePath, stamp: FileStamp?) {
    self.id = id
    self.path = path
    self.stamp = stamp
    content = .passedOver
  }

  package init(id: FileID, path: FilePath, stamp: FileStamp?, failure: Failure) {
    self.id = id
    self.path = path
    // A file that could not be opened may be readable next time, though it has not changed.
    self.stamp = failure.kind == .unsupported ? stamp : nil
    content = .skipped(
      reason: failure.message, isOutOfReach: stamp != nil && failure.kind != .unsupported)
  }

  var movedAsset: AssetID? {
    if case .read(_, _, .moved(let asset)) = content { asset } else { nil }
  }
}

/// Saves what a scan reads, so that each song keeps its id through retags and moves.
package struct ImportRepository {
  let database: Database

  /// Each group is some files of one folder.
  package func save(_ groups: [[FileReading]], in source: SourceID) throws -> ImportCounts {
    var batch = ImportBatch(
      database: database,
      source: source,
      mayAnyBeMissing: try database.exists("SELECT 1 FROM assets WHERE missing"),
      claimed: Set(groups.joined().compactMap(\.movedAsset)))
    for group in groups {
      // In a first import, this saves looking for each file.
      let paths = group.lazy.map(\.path)
      let isAnyKnown = try database.exists(
        "SELECT 1 FROM assets WHERE location BETWEEN ? AND ?", paths.min(), paths.max())
      for reading in group {
        try batch.add(reading, mayBeKnown: isAnyKnown)
      }
    }
    try SongWriter(database).store(batch.drafts)
    return batch.counts
  }
}

/// Works out which songs some readings are.
private struct ImportBatch {
  let database: Database
  let source: SourceID
  var mayAnyBeMissing: Bool
  /// The assets that a file of this batch has been found to be.
  var claimed: Set<AssetID>
  var drafts: [SongDraft] = []
  var counts: ImportCounts = ImportCounts()

  mutating func add(_ reading: FileReading, mayBeKnown: Bool) throws {
    let files = database.files
    switch reading.content {
    case .passedOver:
      try files.noteReading(of: reading.id, stamp: reading.stamp, isAudio: false, skippedFor: nil)

    case .skipped(let reason, let isOutOfReach):
      let isStillListed = try files.noteReading(
        of: reading.id, stamp: reading.stamp, isAudio: !reading.path.isCueSheet, skippedFor: reason)
      guard isStillListed else { return }
      counts.skipped += 1
      if mayBeKnown, !isOutOfReach { try markMissing(unclaimedSongs(at: reading.path)) }

    case .read(let file, let new, let kinship):
      let here = try mayBeKnown ? unclaimedSongs(at: reading.path) : []
      // A second name is looked at again at each scan, in case the first goes away.
      let isSecondName = kinship == .link && !here.contains(where: \.isInLibrary)
      let stamp = isSecondName ? nil : reading.stamp
      let isStillListed = try files.noteReading(
        of: reading.id, stamp: stamp, isAudio: true, skippedFor: file.sheetProblem)
      guard isStillListed, !isSecondName else { return }
      if file.sheetProblem != nil { counts.skipped += 1 }

      let known = try knownSongs(of: file, draft: new[0], here: here, kinship: kinship)
      if known.isEmpty {
        for draft in new { admit(draft) }
      } else {
        try refresh(known, from: file)
      }
    }
  }

  /// The songs that a file is. `here` are those that the library has at its path.
  private mutating func knownSongs(
    of file: SongFile, draft: SongDraft, here: [Song], kinship: SongIdentity.Kinship?
  ) throws -> [Song] {
    if case .moved(let asset) = kinship, here.first?.asset.fingerprint != file.fingerprint {
      let moved = try database.songs.songs(of: asset)
      try makeWay(here, for: moved)
      return moved
    }
    let staying = try database.songs.keepOrMarkMissing(here, replacedBy: file)
    guard staying.isEmpty else { return staying }
    if !here.isEmpty { mayAnyBeMissing = true }

    let returning = try goneSong(thatIs: file, draft: draft, kinship: kinship)
    return try returning.map { try database.songs.songs(of: $0.asset.id) } ?? []
  }

  /// The song whose file has gone, and has turned up retagged or ripped anew.
  private func goneSong(thatIs file: SongFile, draft: SongDraft, kinship: SongIdentity.Kinship?)
    throws -> Song?
  {
    var alike =
      try mayAnyBeMissing ? SongQuery.missingBySoundprint.fetch(file.soundprint, in: database) : []
    if case .soundsLike(let asset) = kinship, !alike.contains(where: { $0.asset.id == asset }) {
      alike += try database.songs.songs(of: asset).prefix(1)
    }
    if let song = SongIdentity.song(retaggedAs: file, among: alike.filter(isUnclaimed)) {
      return song
    }

    guard mayAnyBeMissing, let duration = file.audio.duration else { return nil }
    let tolerance = SongIdentity.ripToleranceSeconds
    return try SongQuery.missingByTitle
      .fetch(draft.titleOrder, duration - tolerance, duration + tolerance, in: database)
      .first { isUnclaimed($0) && SongIdentity.isNewRip(file, of: $0) }
  }

  /// Deals with the songs at a path that a known file has been moved to.
  private mutating func makeWay(_ here: [Song], for moved: [Song]) throws {
    guard let former = here.first, let song = moved.first else { return }
    guard here.count == 1, SongIdentity.isUnfinishedCopy(former, of: song) else {
      return try markMissing(here)
    }
    drafts.append(SongDraft(try database.heirs.merge(former, into: song.id)))
  }

  private func isUnclaimed(_ song: Song) -> Bool {
    !claimed.contains(song.asset.id)
  }

  private mutating func refresh(_ known: [Song], from file: SongFile) throws {
    let asset = known[0].asset
    claimed.insert(asset.id)
    if asset.isOffline { try database.files.forgetReading(at: asset.location) }
    let isSameFile = file.fingerprint == asset.fingerprint && asset.location == .file(file.path)
    for song in try database.divisions.update(known, from: file) {
      if song.isInLibrary {
        let old = known.first { $0.id == song.id }
        if isSameFile, song.tags == old?.tags, song.span == old?.span {
          counts.unchanged += 1
        } else {
          counts.updated += 1
        }
      }
      admit(SongDraft(song))
    }
  }

  /// Puts a song into this source, and into the library unless the listener has removed it.
  private mutating func admit(_ draft: SongDraft) {
    draft.song.asset.source = source
    if draft.song.membership == .outside {
      draft.song.membership = .library
      draft.song.added = 0
      counts.added += 1
    }
    drafts.append(draft)
  }

  private func unclaimedSongs(at path: FilePath) throws -> [Song] {
    try database.songs.songs(at: .file(path)).filter(isUnclaimed)
  }

  private func markMissing(_ songsOfOneAsset: [Song]) throws {
    guard let asset = songsOfOneAsset.first?.asset else { return }
    try database.assets.markMissing(asset.id)
  }
}
