import CLibav
import Glibc
import SegueCore

/// One audio or video stream opened by libav.
final class LibavInput {
  private let cursor: Cursor
  private let handle: OpaquePointer

  static func missingLibrary(forVideo: Bool) -> Failure? {
    segue_av_load(forVideo).map {
      Failure(
        "This format needs libav. Install the package \(String(cString: $0)).", kind: .unreadable)
    }
  }

  /// The surround format that some samples, given as 16-bit words, are really the data of.
  static func bitstreamFormat(of bytes: [UInt8]) -> Container? {
    let name = segue_av_recognise(bytes, Int32(bytes.count)).map { String(cString: $0) }
    return [.dts, .spdif].first { $0.demuxer == name }
  }

  init(_ source: any ByteSource, container: Container, video: Bool = false, maySeek: Bool = true)
    throws
  {
    if let missing = Self.missingLibrary(forVideo: video) { throw missing }
    cursor = Cursor(source)
    var input = segue_av_input(
      context: cursor.pointer, read: { Int32(Cursor.read($0, into: $1, count: Int($2))) },
      seek: nil,
      length: Int64(source.length ?? -1))
    if maySeek, !source.isLive, source.length != nil || container == .mp4 {
      input.seek = { Int64(Cursor.seek($0, by: Int($1), whence: $2)) }
    }
    var error: Int32 = 0
    guard let opened = segue_av_open(input, container.demuxer, video, &error) else {
      let reason =
        error == 0
        ? "It has no \(video ? "picture" : "sound")"
        : container == .other ? "It is not audio in any known format" : Self.damage(error)
      throw cursor.failure ?? Failure(reason, kind: .unsupported)
    }
    handle = opened
  }

  static func video(in source: any ByteSource, container: Container) throws -> LibavInput? {
    try? LibavInput(source, container: container, video: true)
  }

  deinit { segue_av_close(handle) }

  var audio: AudioProperties {
    let stated = segue_av_information(handle)
    var audio = AudioProperties()
    audio.duration = stated.duration > 0 && stated.duration < Limits.seconds ? stated.duration : nil
    audio.codec = String(cString: stated.codec).uppercased()
    (audio.bitRate, audio.sampleRate, audio.channels) = (
      stated.bit_rate.positive, stated.rate.positive, stated.channels.positive
    )
    return audio
  }

  /// Whether the codec can give back exactly the samples that it was given.
  var isLossless: Bool { segue_av_information(handle).is_lossless }

  var metadata: [(name: String, value: String)] {
    var found: [(name: String, value: String)] = []
    withUnsafeMutablePointer(to: &found) { pointer in
      segue_av_visit_tags(
        handle,
        { context, name, value in
          guard let name, let value else { return }
          context?.assumingMemoryBound(to: [(name: String, value: String)].self).pointee.append(
            (String(cString: name), String(cString: value)))
        }, pointer)
    }
    return found
  }

  var tags: RawTags {
    var tags = RawTags()
    for (name, value) in metadata {
      // libav puts a field's language after its name.
      if let key = TagKey(named: name.cut(at: "-")?.before ?? name) { tags.add(key, value) }
    }
    return tags
  }

  func measure() -> Double? {
    let seconds = segue_av_measure(handle)
    return seconds > 0 && seconds < Limits.seconds ? seconds : nil
  }

  /// The next sound, with its time on the stream's own clock if that is known.
  func read() throws -> (sound: Sound, time: Double?)? {
    var audio = segue_av_audio()
    let result = segue_av_read(handle, &audio)
    if result <= 0, let failure = cursor.failure { throw failure }
    guard result >= 0 else { throw Failure(Self.damage(result), kind: .unsupported) }
    guard result > 0 else { return nil }
    let format = AudioFormat(
      rate: Int(audio.rate), channels: Int(audio.channels), layout: audio.layout)
    let samples = Array(
      UnsafeBufferPointer(start: audio.samples, count: Int(audio.frames) * format.channels))
    return (Sound(format: format, samples: samples), abs(audio.time) < 1e12 ? audio.time : nil)
  }

  func seek(toOrBefore time: Double) -> Bool { segue_av_seek(handle, time) >= 0 }

  func frame(at time: Double) throws -> Picture {
    var (width, height) = (Int32(0), Int32(0))
    guard let pixels = segue_av_frame(handle, time, Int64(Limits.picturePixels), &width, &height)
    else {
      throw cursor.failure ?? Failure("Its picture could not be decoded", kind: .unsupported)
    }
    return Picture(taking: pixels, width: width, height: height)
  }

  private static func damage(_ error: Int32) -> String {
    var text = [CChar](repeating: 0, count: 200)
    segue_av_describe(error, &text, text.count)
    return "The file is damaged (\(String(nulTerminated: text)))"
  }
}
