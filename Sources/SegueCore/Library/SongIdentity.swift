/// Decides when a file that turns up is a song that the library already knows.
package enum SongIdentity {
  /// How a file relates to a known asset that has the same content under another path.
  package enum Kinship: Equatable, Sendable {
    /// It is that asset, which goes by this path from now on.
    case moved(AssetID)
    /// It is a second name for that asset, through a link, and no song of its own.
    case link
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
    /// Whether it is in another source than the file, and that source is offline.
    package var isInOfflineSource: Bool = false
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
    let hasSameTime = file.stamp.modified == asset.modified
    switch twin.oldPath {
    case .vacant:
      // A song on an unplugged drive has not moved merely because a copy of it turns up.
      let isOnlyAway = twin.isInOfflineSource && !hasSameTime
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

  /// Whether a missing song that sounds like a file is that file, moved and retagged at once. It
  /// must have kept its title, or else all that tells it from the others of its album.
  package static func isRetagged(_ song: Song, as file: SongFile) -> Bool {
    if song.tags.title == file.tags.title { return true }
    return song.location.filePath?.name == file.path.name
      && song.tags.artists == file.tags.artists
      && song.tags.album == file.tags.album
      && song.tags.track == file.tags.track
  }
}
