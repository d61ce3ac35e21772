import SegueCore

/// Every format but MP3, through libav, with seeks and ends made exact to the sample.
final class LibavDecoder: Decoder {
  /// No codec pads its end by more frames than this.
  private static let mostPadding: Int = 8192
  /// After a jump, lossy codecs need this much sound before their output is right.
  static let runUpSeconds: Double = 0.5
  /// A time as early as this is reached by decoding from the start.
  private static let nearStartSeconds: Double = 1
  /// How long the sound plays before a length that was put off is fetched.
  private static let putOffSeconds: Double = 5

  private(set) var input: LibavInput
  private(set) var duration: Double?
  /// The format of the first sound, by which frames are counted.
  let format: AudioFormat

  private let source: any ByteSource
  private let container: Container
  /// The time of the first sample on the stream's own clock.
  private let origin: Double
  /// Ogg keeps its length at its end. Fetching that from a slow server waits until sound has
  /// started.
  private var isLengthPutOff: Bool
  /// How many frames there are, where libav would give padding too.
  private var frameLimit: Int?
  /// What has been decoded and not passed on.
  private var pending: [Sound]
  /// The number of the next frame.
  private var position: Int = 0
  /// The frame that a seek asked for, until it is reached.
  private var target: Int?

  init(_ source: any ByteSource, container: Container) throws {
    self.source = source
    self.container = container
    isLengthPutOff = container.isOgg && source.isSlow && source.length != nil
    input = try LibavInput(source, container: container, maySeek: !isLengthPutOff)
    guard let first = try input.read() else { throw Failure.noSound }
    pending = [first.sound]
    origin = first.time ?? 0
    format = first.sound.format
    if !source.isLive, !isLengthPutOff { try learnLength(from: input) }
  }

  /// An Ogg station names each song in the stream itself. Of Opus, libav would tell only the first.
  var titleInStream: String? {
    guard container == .vorbis else { return nil }
    let tags = input.metadata
    let names = ["artist", "title"].compactMap { name in
      tags.last { $0.name.lowercased() == name }?.value.tidied
    }
    return names.joined(separator: " - ").nonEmpty
  }

  func seek(to seconds: Double) throws {
    target = format.frame(at: seconds)
    guard seconds > Self.nearStartSeconds else { return }
    let seekable = isLengthPutOff ? try openForLength() : input
    let landing = origin + min(seconds, duration ?? seconds) - Self.runUpSeconds
    // If the container cannot seek, decoding on gets there too.
    guard seekable.seek(toOrBefore: landing) else { return }
    input = seekable
    pending = []
  }

  func read() throws -> Sound? {
    if isTimeToFetchLength { try openForLength() }
    while var sound = try next() {
      let start = position
      position += sound.frames
      if let limit = frameLimit, position > limit, try dropsRestAsPadding() {
        sound.trimEnd(by: position - limit)
      }
      if let target, target > start { sound.trimStart(by: target - start) }
      if sound.samples.isEmpty { continue }
      target = nil
      return sound
    }
    return nil
  }

  private func next() throws -> Sound? {
    if !pending.isEmpty { return pending.removeFirst() }
    guard let decoded = try input.read() else { return nil }
    // Only the stream's clock can tell where a seek has landed.
    if target != nil, let time = decoded.time { position = format.frame(at: time - origin) }
    return decoded.sound
  }

  /// Drops what lies past the limit, unless it is too much to be padding. That happens with Ogg
  /// streams that are chained end to end, which go on past the first one's length.
  private func dropsRestAsPadding() throws -> Bool {
    if container == .mp4 {
      while try input.read() != nil {}
      pending = []
      return true
    }
    while pending.totalFrames <= Self.mostPadding {
      guard let decoded = try input.read() else {
        pending = []
        return true
      }
      pending.append(decoded.sound)
    }
    frameLimit = nil
    return false
  }
}

// MARK: - The length

extension LibavDecoder {
  private var isTimeToFetchLength: Bool {
    guard isLengthPutOff else { return false }
    return !source.isSlow || position > format.frame(at: Self.putOffSeconds)
  }

  /// Opens the source a second time, now free to seek, and learns the length that was put off.
  @discardableResult
  private func openForLength() throws -> LibavInput {
    let seekable = try LibavInput(source, container: container)
    try learnLength(from: seekable)
    return seekable
  }

  private func learnLength(from stated: LibavInput) throws {
    let audio = stated.audio
    duration = audio.duration
    isLengthPutOff = false
    if container == .vorbis {
      frameLimit = duration.map(format.frame)
    } else if container == .mp4, audio.codec == "AAC" {
      let exact = try durationByITunes(in: stated.metadata) ?? MP4Box.editedDuration(of: source)
      guard let exact else { return }
      duration = exact
      frameLimit = format.frame(at: exact)
    }
  }

  /// The tag iTunSMPB has hexadecimal numbers: a zero, the encoder's delay, its padding, and then
  /// the true count of frames. One that is out by a second or more is not believed.
  private func durationByITunes(in tags: [LibavInput.Tag]) -> Double? {
    guard let tag = tags.first(where: { $0.name.lowercased() == "itunsmpb" }) else { return nil }
    let numbers = tag.value.split(separator: " ")
    guard let frames = numbers[safe: 3].flatMap({ Int($0, radix: 16) }), frames > 0 else {
      return nil
    }
    let seconds = Double(frames) / Double(format.rate)
    return abs(seconds - (duration ?? 0)) < 1 ? seconds : nil
  }
}
