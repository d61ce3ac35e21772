import SegueCore
import SegueSystem

/// All that the thread which fetches a file shares with those that read it.
struct DownloadState {
  /// What a broadcast said it was playing from some offset on.
  struct Title {
    let offset: Int
    let text: String
  }

  /// What had been written to the disk when the download went on in memory.
  private struct Remnant {
    let file: File
    let contents: StreamContents
  }

  /// How far ahead of the reader, and behind it, bytes are kept when they are only in memory.
  static let memoryWindow: Int = 4 << 20
  /// How far ahead of the reader bytes are fetched into the cache.
  private static let diskWindow: Int = 64 << 20
  /// Enough for all the titles between a reader and the latest bytes.
  private static let titlesKept: Int = 20

  let options: NetworkOptions
  /// The bytes, each at its own offset.
  private(set) var file: File
  /// The cache's stream that `file` belongs to, for as long as it is to be kept.
  private(set) var cached: CachedStream?
  private(set) var contents: StreamContents
  /// Counts the times that the file turned out to have changed.
  private(set) var version: Int = 0
  private(set) var isLive: Bool = false
  private var stationName: String?
  private var titles: [Title] = []
  private var remnant: Remnant?

  /// Whether the server has vouched for what is held, or cannot be reached to say otherwise.
  var isConfirmed: Bool = false
  /// Set until a slow server's second answer, since what its first brings would run out before.
  var isHeldBack: Bool = false
  /// The offset that was last asked for.
  var wanted: Int = 0
  var readerCount: Int = 1
  /// Set once it has been without readers for too long to take another.
  var isAbandoned: Bool = false
  /// Why a reader would have to wait.
  var activity: WaitingReason = .connecting
  /// Why nothing more will come.
  var failure: Failure?

  /// In memory alone.
  init(options: NetworkOptions) throws {
    self.options = options
    file = try File.inMemory()
    contents = StreamContents()
  }

  init(resuming cached: CachedStream, options: NetworkOptions) throws {
    self.options = options
    self.cached = cached
    file = cached.file
    contents = try cached.savedContents()
  }

  private var isCached: Bool { cached != nil }
  private var fetchesAllFirst: Bool { isCached && options.cache == .download }
}

// MARK: - For readers

extension DownloadState {
  /// A new reader of a broadcast wants what is on the air now, so it needs a connection of its own.
  var takesMoreReaders: Bool { !isAbandoned && !isLive && failure == nil }

  var isReadyToRead: Bool {
    guard isConfirmed else { return false }
    if fetchesAllFirst { return contents.isComplete }
    return !isHeldBack || gapToFetch == nil
  }

  func broadcast(at offset: Int) -> Broadcast? {
    guard isLive else { return nil }
    return Broadcast(station: stationName, title: titles.last { $0.offset <= offset }?.text)
  }

  /// Gives the count of bytes read: 0 at the end, and nil if the first of them has yet to come.
  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int? {
    if contents.isAtEnd(offset) { return 0 }
    if let remnant, remnant.contents.held.contains(offset) {
      return try Self.read(remnant.file, holding: remnant.contents, into: buffer, at: offset)
    }
    var inFile = contents
    if let remnant { inFile.held.subtract(remnant.contents.held) }
    return try Self.read(file, holding: inFile, into: buffer, at: offset)
  }

  private static func read(
    _ file: File, holding contents: StreamContents, into buffer: UnsafeMutableRawBufferPointer,
    at offset: Int
  ) throws -> Int? {
    let count = min(buffer.count, contents.firstMissing(from: offset) - offset)
    guard count > 0 else { return nil }
    return try file.read(
      into: UnsafeMutableRawBufferPointer(rebasing: buffer[..<count]), at: offset)
  }
}

// MARK: - For the fetcher

extension DownloadState {
  /// The missing bytes that matter most, unless it is too early to fetch any.
  var gapToFetch: Range<Int>? {
    if fetchesAllFirst { return contents.gap(from: 0) }
    let gapAhead = contents.gap(from: wanted)
    // Any request will do to learn whether what is held is still the server's.
    guard isConfirmed else { return gapAhead ?? contents.gap(from: 0) }
    guard let gapAhead else { return nil }
    let window = isCached ? Self.diskWindow : Self.memoryWindow
    return gapAhead.lowerBound - wanted < window ? gapAhead : nil
  }

  func isReaderWaiting(outside offsets: ClosedRange<Int>) -> Bool {
    guard isReadyToRead, contents.gap(from: wanted)?.lowerBound == wanted else { return false }
    return !offsets.contains(wanted)
  }

  /// Whether bytes at an offset can be stored now without filling memory.
  func hasRoom(at offset: Int) -> Bool {
    isCached || offset - wanted < Self.memoryWindow
  }

  /// Takes in what a response says of the file. If that has changed, all that is held is dropped.
  mutating func accept(_ response: HTTPResponse) throws {
    if isOutdated(by: response) { try startAfresh() }
    isLive = response.isBroadcast
    stationName = response.stationName
    isConfirmed = true
    activity = .buffering
    if !isLive {
      contents.validator = response.validator
      contents.length = response.totalLength ?? contents.length
    }
    let isTooLargeToKeep = (contents.length ?? 0) > options.cacheBytes
    if isLive || isTooLargeToKeep { try leaveCache() }
  }

  /// The file has ended just there, or else it has been replaced by a shorter one.
  mutating func accept(_ refusal: RangeRefusal, ofBytesFrom start: Int) throws {
    let couldEndThere = contents.length == nil && (refusal.totalLength ?? start) == start
    let followsHeldBytes = isConfirmed && contents.held.contains(start - 1)
    let isHeldSoFar = start == 0 || followsHeldBytes
    if couldEndThere, isHeldSoFar {
      isConfirmed = true
      return noteEnd(at: start)
    }
    guard !contents.held.isEmpty else { throw Failure("\(refusal)", kind: .network) }
    try startAfresh()
  }

  mutating func store(_ bytes: [UInt8], at offset: Int, title: String?) throws {
    do {
      try file.write(bytes, at: offset)
    } catch  where isCached {
      Log.write("Cannot write to the stream cache, so a stream is not kept: \(error)")
      try leaveCache()
      try file.write(bytes, at: offset)
    }
    contents.held.insert(contentsOf: offset..<(offset + bytes.count))
    if let title { titles = titles.suffix(Self.titlesKept) + [Title(offset: offset, text: title)] }
    if offset > options.cacheBytes { try leaveCache() }
    if fetchesAllFirst { activity = .downloading(bytes: contents.heldCount, of: contents.length) }
    if !isCached { discardPassedBytes(latestOffset: offset) }
  }

  /// For a server that does not state the length, once it has sent all there is.
  mutating func noteEnd(at offset: Int) { contents.length = offset }

  private func isOutdated(by response: HTTPResponse) -> Bool {
    guard !response.isBroadcast, !contents.held.isEmpty else { return false }
    if Validator.tellsOfChange(from: contents.validator, to: response.validator) { return true }
    guard let heldLength = contents.length, let newLength = response.totalLength else {
      return false
    }
    return heldLength != newLength
  }

  private mutating func startAfresh() throws {
    cached?.forgetContents()
    contents = StreamContents()
    remnant = nil
    version += 1
    try file.truncate()
  }

  /// Goes on in memory. What is held already stays readable, in a file that no longer has a name.
  private mutating func leaveCache() throws {
    guard let cached else { return }
    file = try File.inMemory()
    remnant = Remnant(file: cached.file, contents: contents)
    cached.remove()
    self.cached = nil
  }

  private mutating func discardPassedBytes(latestOffset: Int) {
    let keptStart = wanted - Self.memoryWindow
    // Nothing is dropped until the fetching has caught up with a reader that jumped ahead.
    guard keptStart > 0, latestOffset > keptStart else { return }
    contents.held.remove(contentsOf: 0..<keptStart)
    file.discard(0..<keptStart)
  }
}
