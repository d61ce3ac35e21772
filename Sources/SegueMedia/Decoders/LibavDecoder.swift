import SegueCore

/// Every format but MP3, through libav, with seeks and ends made exact to the sample.
final class LibavDecoder: Decoder {
  /// No codec pads its end by more frames than this.
  private static let mostPadding: Int = 8192

  private(set) var input: LibavInput
  private(set) var duration: Double?
  private let source: any ByteSource
  private let container: Container
  /// The time of the first sample on the stream's own clock.
  private let origin: Double
  let rate: Int
  /// Ogg keeps its length at its end. Fetching that from a slow server waits until the sound has
  /// started.
  private var isLengthPutOff: Bool
  /// How many frames there are, where libav would give padding too.
  private var frameLimit: Int?
  private var pending: [Sound]
  private var position: Int = 0
  /// The frame that a seek asked for, until it is reached.
  private var target: Int?

  init(_ source: any ByteSource, container: Container) throws {
    (self.source, self.container) = (source, container)
    isLengthPutOff = container.demuxer == "ogg" && source.isSlow && source.length != nil
    input = try LibavInput(source, container: container, maySeek: !isLengthPutOff)
    guard let first = try input.read() else { throw Failure("It has no sound", kind: .unsupported) }
    (pending, origin, rate) = ([first.sound], first.time ?? 0, first.sound.format.rate)
    if !source.isLive, !isLengthPutOff { try learnLength(from: input) }
  }

  func seek(to seconds: Double) throws {
    target = Int((seconds * Double(rate)).rounded())
    guard seconds > 1 else { return }
    let seekable = isLengthPutOff ? try LibavInput(source, container: container) : input
    if isLengthPutOff { try learnLength(from: seekable) }
    // Lossy codecs need a run-up to settle. If the container cannot seek, decoding on gets there
    // too.
    if seekable.seek(toOrBefore: origin + min(seconds, duration ?? seconds) - 0.5) {
      (input, pending) = (seekable, [])
    }
  }

  func read() throws -> Sound? {
    if isLengthPutOff, !source.isSlow || position > 5 * rate {
      try learnLength(from: LibavInput(source, container: container))
    }
    while var sound = try next() {
      let (start, channels) = (position, sound.format.channels)
      position += sound.frames
      if let limit = frameLimit, position > limit, try isAtEnd() {
        sound.samples.removeLast(min(sound.frames, position - limit) * channels)
      }
      if let target {
        sound.samples.removeFirst((target - start).clamped(to: 0...sound.frames) * channels)
      }
      guard !sound.samples.isEmpty else { continue }
      target = nil
      return sound
    }
    return nil
  }

  private func next() throws -> Sound? {
    guard pending.isEmpty else { return pending.removeFirst() }
    guard let (sound, time) = try input.read() else { return nil }
    if target != nil, let time { position = Int(((time - origin) * Double(rate)).rounded()) }
    return sound
  }

  /// Whether only padding is left, which is then dropped. Streams chained end to end go on past the
  /// first one's length.
  private func isAtEnd() throws -> Bool {
    while container == .mp4 || pending.reduce(0, { $0 + $1.frames }) <= Self.mostPadding {
      guard let (sound, _) = try input.read() else {
        pending = []
        return true
      }
      if container != .mp4 { pending.append(sound) }
    }
    frameLimit = nil
    return false
  }

  private func learnLength(from stated: LibavInput) throws {
    (duration, isLengthPutOff) = (stated.audio.duration, false)
    if container == .mp4, stated.audio.codec == "AAC" {
      // iTunSMPB has the encoder's delay, its padding and then the true count of samples, in
      // hexadecimal.
      let summary = stated.metadata.first { $0.name.lowercased() == "itunsmpb" }?.value.split(
        separator: " ")
      let counted = summary?[safe: 3].flatMap { Int($0, radix: 16) }.map {
        Double($0) / Double(rate)
      }
      guard
        let exact = try counted.flatMap({ $0 > 0 && abs($0 - (duration ?? 0)) < 1 ? $0 : nil })
          ?? MP4Box.editedDuration(of: source)
      else { return }
      duration = exact
    } else if container != .vorbis {
      return
    }
    frameLimit = duration.map { Int(($0 * Double(rate)).rounded()) }
  }
}
