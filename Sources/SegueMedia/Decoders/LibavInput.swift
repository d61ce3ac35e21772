import CLibav
import SegueCore

/// One audio or video stream opened by libav.
final class LibavInput {
  struct Tag {
    let name: String
    let value: String
  }

  struct TimedSound {
    let sound: Sound
    /// In seconds on the stream's own clock, if that is known.
    let time: Double?
  }

  /// Only a damaged file has later times, and counting their frames could overflow.
  private static let latestTime: Double = 1e12

  private let cursor: Cursor
  private let handle: OpaquePointer

  /// Without `maySeek`, libav reads the source in order and leaves its end alone.
  init(
    _ source: any ByteSource,
    container: Container,
    stream kind: Libav.StreamKind = .audio,
    maySeek: Bool = true
  ) throws {
    if let problem = Libav.loadingProblem(for: kind) { throw problem }
    cursor = Cursor(source)
    // An MP4 may keep its index at its end, so it has to be sought even when its length is unknown.
    let canSeek = !source.isLive && (source.length != nil || container == .mp4)
    let input = Self.input(reading: cursor, seeks: maySeek && canSeek)
    var error: Int32 = 0
    guard let opened = segue_av_open(input, container.demuxer, kind == .video, &error) else {
      throw cursor.failure ?? Self.failureToOpen(kind, in: container, error: error)
    }
    handle = opened
  }

  /// Nil if the source has no video that libav can open, or there is no libav to tell.
  static func video(in source: any ByteSource, container: Container) throws -> LibavInput? {
    guard Libav.loadingProblem(for: .video) == nil else { return nil }
    do {
      return try LibavInput(source, container: container, stream: .video)
    } catch let failure as Failure where failure.kind == .unsupported {
      return nil
    }
  }

  deinit { segue_av_close(handle) }

  private static func input(reading cursor: Cursor, seeks: Bool) -> segue_av_input {
    var input = segue_av_input()
    input.context = cursor.context
    input.length = Int64(cursor.source.length ?? -1)
    input.read = { context, buffer, size in
      Int32(Cursor.read(context, into: buffer, count: Int(size)))
    }
    if seeks {
      input.seek = { context, distance, whence in
        Int64(Cursor.seek(context, by: Int(distance), whence: whence))
      }
    }
    return input
  }

  private static func failureToOpen(
    _ kind: Libav.StreamKind,
    in container: Container,
    error: Int32
  ) -> Failure {
    let lacksStream = error == 0
    if lacksStream {
      return kind == .audio ? .noSound : Failure("It has no picture", kind: .unsupported)
    }
    guard container == .other else { return Libav.damage(error) }
    return Failure("It is not audio in any known format", kind: .unsupported)
  }
}

// MARK: - What it says of itself

extension LibavInput {
  var audio: AudioProperties {
    let stated = segue_av_information(handle)
    var audio = AudioProperties()
    audio.duration = Self.plausibleDuration(stated.seconds)
    audio.codec = String(cString: stated.codec).uppercased()
    audio.bitRate = stated.kilobits_per_second.positive
    audio.sampleRate = stated.rate.positive
    audio.channels = stated.channels.positive
    return audio
  }

  /// Whether the codec can give back exactly the samples that it was given.
  var isLossless: Bool { segue_av_information(handle).is_lossless }

  /// Every tag, under libav's own name for it.
  var metadata: [Tag] {
    let append: segue_av_tag_visitor = { list, name, value in
      guard let list, let name, let value else { return }
      let tag = Tag(name: String(cString: name), value: String(cString: value))
      list.assumingMemoryBound(to: [Tag].self).pointee.append(tag)
    }
    var list: [Tag] = []
    withUnsafeMutablePointer(to: &list) { segue_av_visit_tags(handle, append, $0) }
    return list
  }

  var tags: RawTags {
    var tags = RawTags()
    for tag in metadata {
      tags.add(tag.value, named: Self.withoutLanguage(tag.name))
    }
    return tags
  }

  /// As the file has them, which may be out of order and without titles.
  var chapters: [Chapter] {
    let append: segue_av_chapter_visitor = { list, start, title in
      let chapter = Chapter(start: start, title: title.map { String(cString: $0) } ?? "")
      list?.assumingMemoryBound(to: [Chapter].self).pointee.append(chapter)
    }
    var list: [Chapter] = []
    withUnsafeMutablePointer(to: &list) { segue_av_visit_chapters(handle, append, $0) }
    return list
  }

  /// libav puts a field's language after its name, as in "title-eng". "artist-sort" has none.
  private static func withoutLanguage(_ name: String) -> String {
    guard let parts = name.cut(at: "-"), parts.after.count <= "eng".count else { return name }
    return parts.before
  }

  /// The length in seconds, by reading to the end.
  func measure() -> Double? { Self.plausibleDuration(segue_av_measure(handle)) }

  private static func plausibleDuration(_ seconds: Double) -> Double? {
    seconds > 0 && seconds < Limits.seconds ? seconds : nil
  }
}

// MARK: - Decoding

extension LibavInput {
  /// The next sound, or nil at the end.
  func read() throws -> TimedSound? {
    var rate: Int32 = 0
    var channels: Int32 = 0
    let result = segue_av_decode(handle, &rate, &channels)
    guard result > 0 else {
      if let failure = cursor.failure { throw failure }
      if result < 0 { throw Libav.damage(result) }
      return nil
    }
    // A stream may change its format at any frame.
    try AudioFormat.requireWithinLimits(rate: Int(rate), channels: Int(channels))
    return try convertedSound()
  }

  private func convertedSound() throws -> TimedSound {
    var audio = segue_av_audio()
    let error = segue_av_convert(handle, &audio)
    guard error == 0 else { throw Libav.damage(error) }

    let format = AudioFormat(
      rate: Int(audio.rate), channels: Int(audio.channels), layout: audio.layout)
    let sampleCount = Int(audio.frames) * format.channels
    let samples = Array(UnsafeBufferPointer(start: audio.samples, count: sampleCount))
    let time = abs(audio.time) < Self.latestTime ? audio.time : nil
    return TimedSound(sound: Sound(format: format, samples: samples), time: time)
  }

  /// Takes a time on the stream's own clock, and says whether the container could seek.
  func seek(toOrBefore time: Double) -> Bool { segue_av_seek(handle, time) }
}

// MARK: - Video

/// Times count from the start of the file's sound.
extension LibavInput {
  var isStill: Bool { segue_av_is_still(handle) }

  /// Goes to a key frame at or before a time, and says whether the container could.
  func seekFrame(at seconds: Double) -> Bool { segue_av_seek_frame(handle, seconds) }

  /// Nil where the container has no index.
  func timeOfKeyFrame(atOrBefore seconds: Double) -> Double? {
    let time = segue_av_key_frame_time(handle, seconds)
    return time.isNaN ? nil : time
  }

  /// Steps to the next frame, and says whether there was one.
  func step(_ frame: inout segue_av_frame, hurrying: Bool) throws -> Bool {
    let hasStepped = segue_av_step(handle, hurrying, Int64(Limits.picturePixels), &frame)
    if let failure = cursor.failure { throw failure }
    return hasStepped
  }

  /// The frame that was stepped to last.
  func picture(of size: PixelSize) -> Picture? {
    let pixels = segue_av_pixels(handle, Int32(size.width), Int32(size.height))
    return pixels.map { Picture(taking: $0, width: size.width, height: size.height) }
  }
}

extension Failure {
  static let noSound: Failure = Failure("It has no sound", kind: .unsupported)
}
