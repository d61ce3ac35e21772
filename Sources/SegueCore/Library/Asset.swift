/// Something that holds sound: a file, a URL or a song on a server. Each song is a span of one.
package struct Asset: Equatable, Sendable {
  package var id: AssetID = .unsaved
  package var location: Location
  /// Nil for one that was only ever played, queued or listed.
  package var source: SourceID?
  /// Whether it had gone, or was no longer audio, when its source was last scanned.
  package var isMissing: Bool = false
  /// Whether its source, or the drive in its source that it is on, cannot be reached.
  package var isOffline: Bool = false
  /// When it had last changed as it was read, in nanoseconds since 1970.
  package var modified: Int = 0
  /// A hash of its size and both its ends, by which it is known after a move.
  package var fingerprint: Int = 0
  /// A hash of its length and a little of its sound, which retagging leaves alone.
  package var soundprint: Int = 0
  package var reader: ReaderVersion = .current
  /// Nil unless a server lists it. Storing a song leaves this alone.
  package var onServer: ServerFile?

  package init(location: Location) {
    self.location = location
  }

  /// Whether reading the file again, now that it has this stamp, would tell nothing new.
  package func isUpToDate(with stamp: FileStamp?) -> Bool {
    !isMissing && reader == .current && modified == stamp?.modified
  }

  /// Takes what has just been read, and stays the same asset.
  mutating func update(from file: SongFile) {
    location = .file(file.path)
    isMissing = false
    modified = file.stamp.modified
    fingerprint = file.fingerprint
    soundprint = file.soundprint
    reader = .current
  }
}
