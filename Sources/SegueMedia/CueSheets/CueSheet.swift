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

// MARK: - A FLAC file's own block

extension CueSheet {
  /// Sizes and offsets in a CUESHEET block, which has times and no text.
  private enum Block {
    static let trackCount: Int = 395
    static let trackSize: Int = 36
    static let trackNumber: Int = 8
    static let trackFlags: Int = 21
    static let indexSize: Int = 12
    static let indexNumber: Int = 8
    /// Both a track and an index start with a count of samples.
    static let samples: Range<Int> = 0..<8
  }

  init(flacBlock bytes: [UInt8], sampleRate: Int) {
    var file = File(name: "")
    var rest = bytes.dropFirst(Block.trackCount + 1)
    // The last track only marks the end, and has no indexes.
    while rest.count >= Block.trackSize, file.tracks.count < Limits.cueSheetTracks {
      let header = rest.prefix(Block.trackSize)
      let indexes = rest.part(Block.trackSize, Int(header.last ?? 0) * Block.indexSize)
      rest = rest.dropFirst(header.count + indexes.count)

      func time(ofIndex number: UInt8) -> Double? {
        let index = indexes.chunks(of: Block.indexSize).first { index in
          index.dropFirst(Block.indexNumber).first == number
        }
        guard let index else { return nil }
        let samples = [header, index].map { Double($0.number(in: Block.samples)) }
        return (samples[0] + samples[1]) / Double(sampleRate)
      }
      guard let start = time(ofIndex: 1), start >= 0 else { continue }
      if let previous = file.tracks.last, start <= previous.start { continue }
      var track = Track(number: header.part(Block.trackNumber, 1).bigEndian, start: start)
      track.isAudio = !header.part(Block.trackFlags, 1).bigEndian.hasBit(7)
      track.gapStart = time(ofIndex: 0)
      file.tracks.append(track)
    }
    self.init(files: [file])
  }
}
