import SegueCore

/// Cuts short stretches from a song, spread evenly over it, and reads no more of it than those.
struct Excerpts {
  private static let count: Int = 6
  private static let seconds: Double = 3
  /// An excerpt of a lossy file is about twice this.
  private static let blockSize: Int = 1 << 15

  private let song: SongSound
  private let source: FileSource

  init(of song: SongSound) throws {
    self.song = song
    source = try FileSource(song.path, blockSize: Self.blockSize)
  }

  /// One channel at `Spectrogram.rate`. There is at least one, and none is empty.
  func all() throws -> [[Float]] {
    let spread = try starts.uniqued().map(samples).filter { !$0.isEmpty }
    if !spread.isEmpty { return spread }
    // A file that has been cut short is shorter than it says.
    let opening = try samples(from: 0)
    guard !opening.isEmpty else { throw Failure.noSound }
    return [opening]
  }

  private var starts: [Double] {
    let duration = song.duration ?? Self.seconds * Double(Self.count + 1)
    let lastStart = max(0, duration - Self.seconds)
    return (1...Self.count).map { lastStart * Double($0) / Double(Self.count + 1) }
  }

  private func samples(from time: Double) throws -> [Float] {
    let start = song.span.start + time
    let span = Span(start: start, end: min(start + Self.seconds, song.span.end ?? .infinity))
    var mono: Sound?
    try Decoders.open(source, seeksExactly: false).forEachPiece(in: span) { sound in
      let format = AudioFormat(rate: sound.format.rate, channels: 1)
      if mono?.format != format { mono = Sound(format: format, samples: []) }
      mono?.samples += sound.mixedToMono
    }
    guard let mono else { return [] }
    guard mono.format.rate != Spectrogram.rate else { return mono.samples }
    let resampler = try Resampler(from: mono.format.rate, to: Spectrogram.rate, channels: 1)
    return try resampler.process(mono).samples + resampler.finish().samples
  }
}

extension Sound {
  fileprivate var mixedToMono: [Float] {
    let channels = format.channels
    return (0..<frames).map { frame in
      var sum: Float = 0
      for channel in 0..<channels { sum += samples[frame * channels + channel] }
      return sum / Float(channels)
    }
  }
}
