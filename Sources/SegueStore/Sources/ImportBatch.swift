import SegueCore

/// Works out which songs some readings are.
struct ImportBatch {
  let database: Database
  let source: SourceID
  var mayAnyBeMissing: Bool
  /// The assets that a file of this batch has been found to be.
  var claimed: Set<AssetID>
  /// The songs that have left their file for another, as when a disc is split, by the file left.
  var emigrants: [AssetID: Set<SongID>] = [:]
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

      let known = try knownSongs(of: file, here: here, kinship: kinship)
      if known.isEmpty {
        try admit(new, from: file)
      } else {
        try refresh(known, from: file)
      }
    }
  }

  /// The songs that a file is. `here` are those that the library has at its path.
  private mutating func knownSongs(
    of file: SongFile, here: [Song], kinship: SongIdentity.Kinship?
  ) throws -> [Song] {
    if case .moved(let asset) = kinship, here.first?.asset.fingerprint != file.fingerprint {
      let moved = try database.songs.songs(of: asset)
      try makeWay(here, for: moved)
      return moved
    }
    let staying = try database.songs.keepOrMarkMissing(here, replacedBy: file)
    guard staying.isEmpty else { return staying }
    if !here.isEmpty { mayAnyBeMissing = true }

    let returning = try goneSong(retaggedAs: file, kinship: kinship)
    return try returning.map { try database.songs.songs(of: $0.asset.id) } ?? []
  }

  /// A song whose file has gone, and has turned up with other tags.
  private func goneSong(retaggedAs file: SongFile, kinship: SongIdentity.Kinship?) throws -> Song? {
    var alike =
      try mayAnyBeMissing ? SongQuery.missingBySoundprint.fetch(file.soundprint, in: database) : []
    if case .soundsLike(let asset) = kinship, !alike.contains(where: { $0.asset.id == asset }) {
      alike += try database.songs.songs(of: asset)
    }
    return SongIdentity.song(retaggedAs: file, among: alike.filter(isUnclaimed))
  }

  /// The song whose file has gone, and of which this is a new rip.
  private func goneSong(rippedAs draft: SongDraft) throws -> Song? {
    guard let duration = draft.song.audio.duration else { return nil }
    let tolerance = SongIdentity.ripToleranceSeconds
    return try SongQuery.missingByTitle
      .fetch(draft.titleOrder, duration - tolerance, duration + tolerance, in: database)
      .filter { !claimed.contains($0.asset.id) && emigrants[$0.asset.id]?.contains($0.id) != true }
      .first { SongIdentity.isNewRip(draft.song, of: $0) }
  }

  /// Takes in a file that the library has never seen, though it may have had its songs.
  private mutating func admit(_ new: [SongDraft], from file: SongFile) throws {
    guard mayAnyBeMissing else {
      for draft in new { admit(draft) }
      return
    }
    let gone = try new.map(goneSong(rippedAs:))
    let found = gone.compactMap(\.self)
    let isOneFile = Set(found.map(\.asset.id)).count == 1
    if isOneFile, isUnclaimed(found[0]), found[0].isPart == new[0].song.isPart {
      return try refresh(database.songs.songs(of: found[0].asset.id), from: file)
    }
    for (index, draft) in new.enumerated() {
      if let song = gone[index], emigrants[song.asset.id, default: []].insert(song.id).inserted {
        try rehouse(song, in: file, as: file.parts[safe: index])
      } else {
        admit(draft)
      }
    }
  }

  private mutating func rehouse(_ gone: Song, in file: SongFile, as part: SongFile.Part?) throws {
    var song = gone
    song.asset = Asset(location: .file(file.path))
    song.update(from: file, part: part, edits: try database.tagEdits.edits(of: song.id))
    try database.copies.markUncopied(song.id)
    counts.updated += 1
    admit(SongDraft(song))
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
    !claimed.contains(song.asset.id) && emigrants[song.asset.id] == nil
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
