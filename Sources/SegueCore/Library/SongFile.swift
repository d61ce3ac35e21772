/// All that reading one file tells.
package struct SongFile: Equatable, Sendable {
  /// One of the songs that a cue sheet divides a file into.
  package struct Part: Equatable, Sendable {
    package var span: Span
    package var tags: Tags
    package var loudness: Loudness = Loudness()

    package init(span: Span, tags: Tags) {
      self.span = span
      self.tags = tags
    }
  }

  package var path: FilePath
  package var tags: Tags
  /// In order. A file that is one song has none.
  package var parts: [Part] = []
  package var chapters: [Chapter] = []
  /// Why the cue sheet in its tags is of no use, if it has such a one.
  package var sheetProblem: String?
  /// Whether it has moving pictures too. Only MP4 files are asked.
  package var isVideo: Bool = false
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

  /// Fills in what its tags leave out, from its titles and from its path below the folder that it
  /// is imported from. The names of that folder and those above it say nothing of the music.
  package mutating func guessMissingTags(below root: FilePath?) {
    PathGuess.fill(&tags, from: path, below: root)
    tags.guessWorkFromTitle()
    for index in parts.indices {
      PathGuess.fill(&parts[index].tags, fromPathOfDisc: path, below: root)
      parts[index].tags.guessWorkFromTitle()
    }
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
