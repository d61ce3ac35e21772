import SegueCore
import SegueSystem

/// A run of adjoining segments as one file, which can be read only in order.
final class SegmentSource: ByteSource {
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
