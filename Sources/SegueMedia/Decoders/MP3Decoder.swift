import CMpg123
import Glibc
import SegueCore
import SegueSystem

/// MPEG audio through libmpg123. Here a frame is one sample of each channel, and a block is what
/// MPEG calls a frame.
final class MP3Decoder: Decoder {
  /// The frames in one block.
  private static let blockFrames: Int = 1152
  /// How many bytes of damage are searched for the next block.
  private static let resyncLimit: Int = 1 << 20
  /// Layer III borrows bits from earlier blocks, so several are decoded before a seek's target.
  private static let runUpBlocks: Int = 10
  /// Reading through so many blocks, about a minute of them, costs no more than avoiding it.
  private static let nearBlocks: Int = 2000
  /// How many offsets libmpg123 holds. It drops every other one when it has more.
  private static let indexSize: Int = 1000

  private(set) var duration: Double?
  private let cursor: Cursor
  private let handle: OpaquePointer
  /// Of the samples that come next. It is read from the file before there are any.
  private var format: AudioFormat = AudioFormat(rate: 44100, channels: 2)
  /// The file whose index is kept as it grows. Nil where there is no use for one.
  private var indexedFile: FileStatus?
  /// Where the reading was when the index was last kept.
  private var lastKeptBlock: Int = 0

  init(_ source: any ByteSource, seeksExactly: Bool = true) throws {
    cursor = Cursor(source)
    indexedFile = seeksExactly ? (source as? FileSource)?.status : nil
    guard let made = mpg123_new(nil, nil) else { throw Failure("libmpg123 could not start") }
    handle = made
    configure(for: source)
    if !seeksExactly { set(MPG123_ADD_FLAGS, to: Int(MPG123_FUZZY.rawValue)) }
    try check(mpg123_open_handle(handle, cursor.context))
    if source.isSlow, let length = source.length { mpg123_set_filesize(handle, length) }
    try readFormat()
    let frames = mpg123_length(handle)
    if frames > 0, source.length != nil { duration = Double(frames) / Double(format.rate) }
  }

  deinit { mpg123_delete(handle) }

  func read() throws -> Sound? {
    keepIndex()
    while true {
      let (sound, result) = decodePiece()
      let hasNewFormat = result == MPG123_NEW_FORMAT.rawValue
      if hasNewFormat { try readFormat() }
      if !sound.samples.isEmpty { return sound }
      if let failure = cursor.failure { throw failure }
      if isEnd(result) { return nil }
      if !hasNewFormat { try check(result) }
    }
  }

  /// A time past the end is no fault: reading then gives nothing.
  func seek(to seconds: Double) throws {
    let frame = format.frame(at: seconds)
    try prepareIndex(toReach: frame)
    let landed = mpg123_seek(handle, frame, SEEK_SET)
    if landed < 0, let failure = cursor.failure { throw failure }
    keepIndex()
  }

  private func configure(for source: any ByteSource) {
    var flags = [MPG123_QUIET, MPG123_GAPLESS, MPG123_FORCE_FLOAT, MPG123_SKIP_ID3V2]
    if source.isSlow {
      // An exact seek reads every frame on the way, which over a network would fetch them all.
      flags += [MPG123_FUZZY, MPG123_NO_PEEK_END]
      if source.length != nil { flags.append(MPG123_FORCE_SEEKABLE) }
    }
    for flag in flags { set(MPG123_ADD_FLAGS, to: Int(flag.rawValue)) }
    set(MPG123_RESYNC_LIMIT, to: Self.resyncLimit)
    set(MPG123_PREFRAMES, to: Self.runUpBlocks)
    mpg123_replace_reader_handle(
      handle,
      { context, buffer, count in Cursor.read(context, into: buffer, count: count) },
      { context, distance, whence in Cursor.seek(context, by: distance, whence: whence) },
      nil)
  }

  private func set(_ parameter: mpg123_parms, to value: Int) {
    mpg123_param2(handle, Int32(parameter.rawValue), value, 0)
  }

  private func decodePiece() -> (sound: Sound, result: Int32) {
    // From a slow server, smaller pieces start to sound sooner.
    let blockCount = cursor.source.isSlow ? 2 : 8
    let capacity = blockCount * Self.blockFrames * format.channels
    let sampleSize = MemoryLayout<Float>.size
    var result = MPG123_OK.rawValue
    let samples = [Float](unsafeUninitializedCapacity: capacity) { buffer, count in
      var byteCount = 0
      result = mpg123_read(handle, buffer.baseAddress, capacity * sampleSize, &byteCount)
      count = byteCount / sampleSize
    }
    return (Sound(format: format, samples: samples), result)
  }

  /// A last frame that is cut short is the end, not a fault.
  private func isEnd(_ result: Int32) -> Bool {
    if result == MPG123_DONE.rawValue { return true }
    let wantsMore = result == MPG123_NEED_MORE.rawValue
    return wantsMore || mpg123_errcode(handle) == MPG123_ERR_READER.rawValue
  }

  private func readFormat() throws {
    var rate = 0
    var channels: Int32 = 0
    var encoding: Int32 = 0
    try check(mpg123_getformat(handle, &rate, &channels, &encoding))
    format = AudioFormat(rate: rate, channels: Int(channels))
  }

  private func check(_ result: Int32) throws {
    if result == MPG123_OK.rawValue { return }
    if let failure = cursor.failure { throw failure }
    let cause = String(cString: mpg123_strerror(handle))
    throw Failure("The MP3 is damaged (\(cause))", kind: .unsupported)
  }
}

// MARK: - The index

extension MP3Decoder {
  private func prepareIndex(toReach frame: Int) throws {
    guard let indexedFile, let start = index?.offsets.first else { return }
    let block = frame / max(1, Int(mpg123_spf(handle))) - Self.runUpBlocks
    guard block > Self.nearBlocks else { return }
    if let direct = try MP3Index(toBlock: block, in: cursor.source, start: start) {
      use(direct)
      self.indexedFile = nil
      return
    }
    if let kept = MP3Index.kept(for: indexedFile) { use(kept) }
    try extendIndex(toward: block)
  }

  /// It goes in strides and keeps each, so that a seek that replaces this one goes on from there.
  private func extendIndex(toward block: Int) throws {
    let firstStop = (index?.reach ?? 0) + Self.nearBlocks
    for stop in stride(from: firstStop, to: block, by: Self.nearBlocks) {
      mpg123_seek_frame(handle, stop, SEEK_SET)
      if let failure = cursor.failure { throw failure }
      keepIndex()
    }
  }

  private func use(_ index: MP3Index) {
    var offsets = index.offsets
    mpg123_set_index(handle, &offsets, index.step, offsets.count)
    set(MPG123_INDEX_SIZE, to: Self.indexSize)
  }

  private func keepIndex() {
    let block = mpg123_tellframe(handle)
    guard let indexedFile, block >= lastKeptBlock + Self.nearBlocks else { return }
    lastKeptBlock = block
    index?.keep(for: indexedFile)
  }

  /// libmpg123's own, which it fills as it reads.
  private var index: MP3Index? {
    var offsets: UnsafeMutablePointer<Int>?
    var step = 0
    var count = 0
    guard mpg123_index(handle, &offsets, &step, &count) == MPG123_OK.rawValue else { return nil }
    return MP3Index(offsets: Array(UnsafeBufferPointer(start: offsets, count: count)), step: step)
  }
}
