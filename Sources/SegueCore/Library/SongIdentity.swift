/// Decides when a file that turns up is a song that the library already knows.
package enum SongIdentity {
  /// How a file relates to a known asset that has the same content under another path.
  package enum Kinship: Equatable, Sendable {
    /// It is that asset, which goes by this path from now on.
    case moved(AssetID)
    /// It is a second name for that asset, through a link, and no song of its own.
    case link
    /// That asset sounds like it, and has gone, though no scan has noticed yet.
    case soundsLike(AssetID)
  }

  /// What a look at the known asset's path found.
  package enum OldPath: Equatable, Sendable {
    case vacant
    /// It leads to the very file that has turned up.
    case sameFile
    /// Another file is there, last changed at this time.
    case otherFile(modified: Int)
  }

  /// A known song whose asset has the fingerprint of a file that has turned up.
  package struct Twin: Sendable {
    package var song: Song
    package var oldPath: OldPath

    /// Whether it is in another source, while the file really lies in the one being scanned.
    package var wasReachedThroughLink: Bool = false

    package init(_ song: Song, oldPath: OldPath) {
      self.song = song
      self.oldPath = oldPath
    }
  }

  /// Nil if the file is a copy, and so a song of its own.
  package static func kinship(of file: SongFile, with twin: Twin) -> Kinship? {
    let asset = twin.song.asset
    // A move keeps a file's time, and a plain copy does not.
    let hasSameTime = isTime(file.stamp.modified, keptFrom: asset.modified)
    switch twin.oldPath {
    case .vacant:
      // A song on an unplugged drive has not moved merely because a copy of it turns up.
      let isOnlyAway = asset.isOffline && !hasSameTime
      return isOnlyAway ? nil : .moved(asset.id)
    case .otherFile(let modified):
      let hasMadeWay = hasSameTime && modified != asset.modified
      return hasMadeWay ? .moved(asset.id) : nil
    case .sameFile:
      // Scans follow no link into a source, so a song that came in through one takes its own name.
      let isReturning = twin.song.membership == .outside || asset.isMissing
      return isReturning || twin.wasReachedThroughLink ? .moved(asset.id) : .link
    }
  }

  /// Whether a file has another's time, as nearly as NTFS, exFAT, SFTP or FAT can store it. Both
  /// are in nanoseconds.
  package static func isTime(_ time: Int, keptFrom original: Int) -> Bool {
    let steps = [1, 100, 1_000, 1_000_000, 10_000_000, 1_000_000_000, 2_000_000_000]
    return steps.contains { time.isMultiple(of: $0) && (time &- original).magnitude < $0 }
  }
}

// MARK: - Files that have changed

extension SongIdentity {
  package enum Likeness: Sendable {
    case same, other
    /// The sound differs, and no tag tells whether it is another song.
    case unclear
  }

  /// Two rips of one song differ in length by less than this.
  package static let ripToleranceSeconds: Double = 3

  /// Whether the file that is now at a song's path is that song: retagged, or ripped anew. `edits`
  /// are the listener's own values in the song's tags.
  package static func likeness(of file: SongFile, inPlaceOf song: Song, edits: TagEdits) -> Likeness
  {
    let wasNeverRead = song.asset.fingerprint == 0 || file.fingerprint == 0
    if wasNeverRead || hasSameSound(file, as: song) { return .same }
    if song.isPart { return likeness(ofDisc: file, inPlaceOf: song, edits: edits) }

    let tags = TagComparison(file, song, edits: edits)
    let isAsLong = lengthDifference(file.audio, song) < ripToleranceSeconds
    switch tags.title {
    case .differs:
      return .other
    case .agrees, .resembles:
      // Many albums have an "Intro", and the movements of a symphony differ only in a remark.
      if tags.artist == .differs && !tags.album.isAlike { return .other }
      let hasOtherTags = tags.all.contains { $0 == .differs || $0 == .resembles }
      return hasOtherTags && !isAsLong ? .other : .same
    case .unknown:
      if tags.artist == .differs || tags.album == .differs { return .other }
      return isAsLong ? .same : .unclear
    }
  }

  /// A disc that has been ripped anew still has the track, wherever its sheet puts that.
  private static func likeness(ofDisc file: SongFile, inPlaceOf part: Song, edits: TagEdits)
    -> Likeness
  {
    let track = file.parts.first { $0.tags.track == part.tags.track }?.tags ?? Tags()
    let tags = TagComparison(track, at: .file(file.path), part, edits: edits)
    return tags.title == .differs || tags.album == .differs ? .other : .same
  }

  /// Which of some songs whose files have gone is this file, moved and retagged at once. All of
  /// them have its soundprint.
  package static func song(retaggedAs file: SongFile, among alike: [Song]) -> Song? {
    // The first track that is cut from a disc starts with the disc's sound.
    let length = (file.audio.duration ?? 0) + ripToleranceSeconds
    let longerDiscs = alike.filter { $0.isPart && $0.endInFile > length }.map(\.asset.id)
    let songs = alike.filter { !longerDiscs.contains($0.asset.id) }

    let titles = [file.tags.title] + file.parts.map(\.tags.title)
    let byTags = songs.first { song in
      let tags = TagComparison(file, song)
      let hasSameName = song.location.filePath?.name == file.path.name
      let hasSamePlace =
        tags.artist != .differs && song.tags.album == file.tags.album
        && song.tags.track == file.tags.track
      return titles.contains(song.tags.title) || (hasSameName && hasSamePlace)
    }
    if let byTags { return byTags }
    let isOneFile = Set(songs.map(\.asset.id)).count == 1
    return file.isSoundDistinctive && isOneFile ? songs[0] : nil
  }

  /// Whether a song in a file of any name is a new rip of one whose file has gone.
  package static func isNewRip(_ new: Song, of old: Song) -> Bool {
    let isNamedAlike = TagComparison(new.tags, at: new.location, old).all.allSatisfy(\.isAlike)
    let hasSameTrack = old.tags.track == new.tags.track
    return isNamedAlike && hasSameTrack && lengthDifference(new.audio, old) < ripToleranceSeconds
  }

  /// Whether a song is only the start of another's file, which a scan saw while it was being moved.
  package static func isUnfinishedCopy(_ copy: Song, of song: Song) -> Bool {
    let isLater = copy.id > song.id && copy.asset.modified > song.asset.modified
    let isNoLonger = (copy.audio.duration ?? 0) <= (song.audio.duration ?? 0)
    let hasSameName = copy.location.filePath?.name == song.location.filePath?.name
    // Tags that stand at a file's end had not come yet.
    let isNamedAlike =
      copy.tags.title == song.tags.title || (hasSameName && copy.tags.stated(.artist) == nil)
    return isLater && isNoLonger && isNamedAlike
  }

  private static func hasSameSound(_ file: SongFile, as song: Song) -> Bool {
    let asset = song.asset
    if asset.fingerprint == file.fingerprint || asset.soundprint == file.soundprint { return true }
    // An earlier Segue may have made the soundprint in another way.
    return asset.reader != .current && lengthDifference(file.audio, song) == 0
  }

  private static func lengthDifference(_ audio: AudioProperties, _ song: Song) -> Double {
    abs((audio.duration ?? 0) - (song.audio.duration ?? 0))
  }
}
