import SegueCore

/// Every format but MP3, through libav, with seeks and ends made exact to the sample.
final class LibavDecoder: Decoder {
  let input: LibavInput
  private(set) var duration: Double?
  /// The time of the first sample on the stream's own clock.
  private let origin: Double
  private let rate: Int
  /// How many frames there are, where libav would give more.
  private var frameLimit: Int?
  private var pending: Sound?
  private var position: Int = 0
  /// The frame that a seek asked for, until it is reached.
  private var target: Int?

  init(_ source: any ByteSource, container: Container) throws {
    input = try LibavInput(source, container: container)
    guard let first = try input.read() else { throw Failure("It has no sound", kind: .unsupported) }
    (pending, origin, rate) = (first.sound, first.time ?? 0, first.sound.format.rate)
    duration = source.isLive ? nil : input.audio.duration
    guard container == .mp4, input.audio.codec == "AAC" else { return }
    // iTunSMPB has the encoder's delay, its padding and then the true count of samples, in hexadecimal.
    let summary = input.metadata.first { $0.name.lowercased() == "itunsmpb" }?.value.split(separator: " ").map {
      Int($0, radix: 16) ?? 0
    }
    if let count = summary?[safe: 3], count > 0, abs(Double(count) / Double(rate) - (duration ?? 0)) < 1 {
      frameLimit = count
    } else {
      frameLimit = try MP4Box.editedDuration(of: source).map { Int(($0 * Double(rate)).rounded()) }
    }
    duration = frameLimit.map { Double($0) / Double(rate) } ?? duration
  }

  func seek(to seconds: Double) throws {
    target = Int((seconds * Double(rate)).rounded())
    // Lossy codecs need a run-up to settle. If the container cannot seek, decoding on gets there too.
    if seconds > 1, input.seek(toOrBefore: origin + min(seconds, duration ?? seconds) - 0.5) { pending = nil }
  }

  func read() throws -> Sound? {
    while true {
      var sound: Sound
      if let first = pending {
        (sound, pending) = (first, nil)
      } else {
        guard let next = try input.read() else { return nil }
        sound = next.sound
        if target != nil, let time = next.time { position = Int(((time - origin) * Double(rate)).rounded()) }
      }
      let (start, channels) = (position, sound.format.channels)
      position += sound.frames
      if let frameLimit {
        guard start < frameLimit else { return nil }
        sound.samples.removeLast(max(0, position - frameLimit) * channels)
      }
      if let target { sound.samples.removeFirst((target - start).clamped(to: 0...sound.frames) * channels) }
      guard !sound.samples.isEmpty else { continue }
      target = nil
      return sound
    }
  }
}
