import CMpg123
import SegueCore

/// MPEG audio through libmpg123.
final class MP3Decoder: Decoder {
  private let cursor: Cursor
  private let handle: OpaquePointer
  private var format: AudioFormat = AudioFormat(rate: 44100, channels: 2)
  private(set) var duration: Double?

  init(_ source: any ByteSource) throws {
    cursor = Cursor(source)
    guard let made = mpg123_new(nil, nil) else { throw Failure("libmpg123 could not start") }
    handle = made
    var flags = [MPG123_QUIET, MPG123_GAPLESS, MPG123_FORCE_FLOAT, MPG123_SKIP_ID3V2]
    // An exact seek reads every frame on the way, which over a network would fetch them all.
    if source.isSlow {
      flags +=
        [MPG123_FUZZY, MPG123_NO_PEEK_END] + (source.length == nil ? [] : [MPG123_FORCE_SEEKABLE])
    }
    for flag in flags {
      mpg123_param2(handle, Int32(MPG123_ADD_FLAGS.rawValue), Int(flag.rawValue), 0)
    }
    mpg123_param2(handle, Int32(MPG123_RESYNC_LIMIT.rawValue), 1 << 20, 0)
    // Layer III borrows bits from earlier frames, so several must be decoded before a seek's
    // target.
    mpg123_param2(handle, Int32(MPG123_PREFRAMES.rawValue), 10, 0)
    mpg123_replace_reader_handle(
      handle, { Cursor.read($0, into: $1, count: $2) }, { Cursor.seek($0, by: $1, whence: $2) }, nil
    )
    try check(mpg123_open_handle(handle, cursor.pointer))
    if source.isSlow, let length = source.length { mpg123_set_filesize(handle, length) }
    try readFormat()
    let frames = mpg123_length(handle)
    duration = frames > 0 && source.length != nil ? Double(frames) / Double(format.rate) : nil
  }

  deinit { mpg123_delete(handle) }

  func read() throws -> Sound? {
    while true {
      var result: Int32 = 0
      let format = format
      let count = (cursor.source.isSlow ? 2304 : 9216) * format.channels
      let samples = [Float](unsafeUninitializedCapacity: count) { buffer, filled in
        var bytes = 0
        result = mpg123_read(handle, buffer.baseAddress, count * 4, &bytes)
        filled = bytes / 4
      }
      if result == MPG123_NEW_FORMAT.rawValue { try readFormat() }
      if !samples.isEmpty { return Sound(format: format, samples: samples) }
      if let failure = cursor.failure { throw failure }
      // A last frame that is cut short is the end, not a fault.
      if result == MPG123_DONE.rawValue || result == MPG123_NEED_MORE.rawValue
        || mpg123_errcode(handle) == MPG123_ERR_READER.rawValue
      {
        return nil
      }
      if result != MPG123_NEW_FORMAT.rawValue { try check(result) }
    }
  }

  func seek(to seconds: Double) throws {
    if mpg123_seek(handle, Int((seconds * Double(format.rate)).rounded()), 0) < 0,
      let failure = cursor.failure
    {
      throw failure
    }
  }

  private func readFormat() throws {
    var (rate, channels, encoding) = (0, Int32(0), Int32(0))
    try check(mpg123_getformat(handle, &rate, &channels, &encoding))
    format = AudioFormat(rate: rate, channels: Int(channels))
  }

  private func check(_ result: Int32) throws {
    guard result != MPG123_OK.rawValue else { return }
    throw cursor.failure
      ?? Failure(
        "The MP3 is damaged (\(String(cString: mpg123_strerror(handle))))", kind: .unsupported)
  }
}
