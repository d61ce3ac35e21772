import SegueCore
import SegueSystem

/// A URL's bytes. Reading waits until a `Download` has brought them.
package final class RemoteSource: ByteSource {
  /// Hears why reading waits, and nil when it no longer does. It may throw to give up.
  package typealias WaitObserver = (WaitingReason?) throws -> Void

  /// How often the observer hears during a wait.
  static let reportSeconds: Double = 0.1

  private let download: Download
  private let onWait: WaitObserver
  /// The version of the file that reading began on.
  private var version: Int = 0
  private var lastOffset: Int = 0

  /// Returns once reading can begin, which in the cache mode `download` is when all has come.
  package init(
    _ file: WebFile,
    options: NetworkOptions,
    cache: StreamCache?,
    onWait: @escaping WaitObserver = { _ in }
  ) throws {
    self.onWait = onWait
    let usedCache = options.cache == .off ? nil : cache
    download = try Download.join(file, options: options, cache: usedCache)
    version = try wait { $0.isReadyToRead ? $0.version : nil }
  }

  deinit { download.leave() }

  package var length: Int? { download.state.withLock { $0.contents.length } }
  package var isSlow: Bool { download.state.withLock { !$0.contents.isComplete } }
  package var broadcast: Broadcast? { download.state.withLock { $0.broadcast(at: lastOffset) } }

  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    lastOffset = offset
    return try wait(wanting: offset) { state in
      guard state.version == version else {
        throw Failure("The file changed on the server while it played", kind: .network)
      }
      return try state.read(into: buffer, at: offset)
    }
  }

  /// Waits until `take` gives something, or the download has failed without it.
  private func wait<Value>(
    wanting offset: Int? = nil,
    for take: (DownloadState) throws -> Value?
  ) throws -> Value {
    func attempt(within seconds: Double) throws -> Value? {
      // Said anew each time: a reader on its way out may have asked for other bytes meanwhile.
      if let offset { download.state.update { $0.wanted = offset } }
      return try download.state.wait(seconds: seconds) { state -> Value? in
        if let value = try take(state) { return value }
        if let failure = state.failure { throw failure }
        return nil
      }
    }

    if let value = try attempt(within: 0) { return value }
    while true {
      try onWait(download.state.withLock { $0.activity })
      guard let value = try attempt(within: Self.reportSeconds) else { continue }
      try onWait(nil)
      return value
    }
  }
}
