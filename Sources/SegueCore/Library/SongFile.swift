/// All that reading one file tells.
package struct SongFile: Equatable, Sendable {
  package var path: FilePath
  package var tags: Tags
  package var audio: AudioProperties = AudioProperties()
  package var stamp: FileStamp = FileStamp(size: 0, modified: 0)
  /// See `Asset.fingerprint`.
  package var fingerprint: Int = 0
  /// See `Asset.soundprint`.
  package var soundprint: Int = 0
  /// Whether no other recording would have that soundprint, which is not so of silence.
  package var isSoundDistinctive: Bool = false

  package init(path: FilePath, tags: Tags = Tags()) {
    self.path = path
    self.tags = tags
  }
}

/// Tells whether a file has changed since it was read.
package struct FileStamp: Equatable, Sendable {
  package var size: Int
  /// In nanoseconds since 1970.
  package var modified: Int

  package init(size: Int, modified: Int) {
    self.size = size
    self.modified = modified
  }
}
