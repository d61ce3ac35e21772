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
