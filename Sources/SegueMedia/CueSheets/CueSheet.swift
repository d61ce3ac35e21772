import SegueCore

/// Says where the tracks of a disc lie in one file or several, and what they are called.
struct CueSheet: Equatable {
  struct Track: Equatable {
    var number: Int
    var isAudio: Bool = true
    /// Its INDEX 01, in seconds from the start of its file.
    var start: Double = 0
    /// Its INDEX 00, if that is in the same file.
    var gapStart: Double?
    /// The line that gives its start, for messages.
    var line: Int = 0
    var tags: RawTags = RawTags()
  }

  struct File: Equatable {
    /// As it was written, perhaps on another system and for a format that has been converted since.
    var name: String
    var line: Int = 0
    /// Those whose INDEX 01 is in it, in order.
    var tracks: [Track] = []
  }

  /// What it says of the whole disc.
  var tags: RawTags = RawTags()
  var files: [File] = []

  var audioTracks: [Track] { files.flatMap(\.tracks).filter(\.isAudio) }

  static func failure(_ message: String, line: Int) -> Failure {
    Failure("Cue sheet, line \(line): \(message)", kind: .unsupported)
  }
}
