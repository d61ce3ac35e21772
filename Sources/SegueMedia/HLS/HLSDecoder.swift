import SegueCore
import SegueSystem

/// Plays an HLS stream. Segments that adjoin are decoded as one file, so nothing is heard of their
/// joins. libav gets only their bytes, and so can be led to no other address.
final class HLSDecoder: Decoder {
  let duration: Double?

  private let stream: HLSStream
  private let options: NetworkOptions
  private let onWait: RemoteSource.WaitObserver
  /// Nil if a seek has gone past the end.
  private var firstSegment: Int?
  private var secondsToSkip: Double = 0
  private var segments: SegmentSource?
  private var input: LibavInput?

  init(_ stream: HLSStream, options: NetworkOptions, onWait: @escaping RemoteSource.WaitObserver) {
    self.stream = stream
    self.options = options
    self.onWait = onWait
    duration = stream.playlist.duration
    let playlist = stream.playlist
    firstSegment = playlist.isFinished ? playlist.segments.first?.number : stream.numberToJoinAt
  }

  var broadcast: Broadcast? { duration == nil ? Broadcast(title: segments?.title) : nil }

  func seek(to seconds: Double) {
    let landing = stream.segment(at: max(0, seconds - LibavDecoder.runUpSeconds))
    firstSegment = landing?.number
    secondsToSkip = seconds - (landing?.start ?? 0)
  }

  func read() throws -> Sound? {
    while var sound = try decode() {
      let seconds = sound.seconds
      if secondsToSkip > 0 { sound.trimStart(by: sound.format.frame(at: secondsToSkip)) }
      secondsToSkip -= seconds
      if sound.frames > 0 { return sound }
    }
    return nil
  }

  private func decode() throws -> Sound? {
    guard let firstSegment else { return nil }
    let source =
      segments
      ?? SegmentSource(SegmentFetcher.start(stream, at: firstSegment, options: options), onWait)
    segments = source
    while true {
      if let decoded = try input?.read() { return decoded.sound }
      guard let container = try source.beginNextRun() else { return nil }
      input = try LibavInput(source, container: container, maySeek: false)
    }
  }
}

/// A run of adjoining segments as one file, which can be read only in order.
private final class SegmentSource: ByteSource {
  private let queue: Monitor<SegmentQueue>
  private let onWait: RemoteSource.WaitObserver
  private var unread: ArraySlice<UInt8> = []
  private(set) var title: String?

  init(_ queue: Monitor<SegmentQueue>, _ onWait: @escaping RemoteSource.WaitObserver) {
    self.queue = queue
    self.onWait = onWait
  }

  deinit { queue.update { $0.isAbandoned = true } }

  var length: Int? { nil }

  /// Gives the kind of its segments, or nil at the end of the stream.
  func beginNextRun() throws -> Container? {
    // What is left of the last run is of no use without its header.
    while try awaitPiece()?.startsAnew == false { takePiece() }
    guard try awaitPiece() != nil else { return nil }
    takePiece()
    return unread.dropFirst(4).has("ftyp") ? .mp4 : .other
  }

  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    while unread.isEmpty {
      guard try awaitPiece()?.startsAnew == false else { return 0 }
      takePiece()
    }
    return unread.moveStart(into: buffer)
  }

  private func takePiece() {
    let piece = queue.update { $0.pieces.removeFirst() }
    unread = piece.bytes[...]
    title = piece.title
  }

  /// The next piece, which stays in the queue. Nil at the end.
  private func awaitPiece() throws -> SegmentQueue.Piece? {
    let hasNews: (SegmentQueue) -> Bool = { !$0.pieces.isEmpty || $0.ending != nil }
    if !queue.withLock({ hasNews($0) }) {
      repeat {
        try onWait(queue.withLock { $0.activity })
      } while !queue.wait(seconds: RemoteSource.reportSeconds, until: hasNews)
      try onWait(nil)
    }
    let now = queue.current
    if now.pieces.isEmpty { try now.ending?.get() }
    return now.pieces.first
  }
}
