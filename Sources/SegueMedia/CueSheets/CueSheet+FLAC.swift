import SegueCore

/// Reads a FLAC file's own block.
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
