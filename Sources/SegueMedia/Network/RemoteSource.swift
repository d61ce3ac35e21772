import SegueCore
import SegueSystem

/// A URL's bytes. Reading waits until a `Download` has brought them.
package final class RemoteSource: ByteSource {
  private let download: Download
  private let onWait: (WaitingReason?) throws -> Void
  private var version: Int = 0
  private var offset: Int = 0

  /// `onWait` hears why reading waits, and nil when it no longer does. It may throw to give up.
  package init(
    _ url: WebAddress, options: NetworkOptions, cache: StreamCache?,
    onWait: @escaping (WaitingReason?) throws -> Void = { _ in }
  ) throws {
    download = Download.joining(
      FilePath(bytes: url.bytes), options: options, cache: options.cache == .off ? nil : cache)
    self.onWait = onWait
    version = try wait { state in
      let isReady =
        options.cache != .download || state.isLive || !state.isOnDisk || state.contents.isComplete
      return state.isConfirmed && isReady ? state.version : nil
    }
  }

  deinit { download.state.update { $0.readers -= 1 } }

  package var length: Int? { download.state.withLock { $0.contents.length } }
  package var isSlow: Bool { download.state.withLock { !$0.contents.isComplete } }
  package var isLive: Bool { download.state.withLock { $0.isLive } }
  package var liveTitle: String? {
    download.state.withLock { $0.titles.last { $0.offset <= offset }?.title }
  }

  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    self.offset = offset
    return try wait(at: offset) { state in
      guard state.version == version else {
        throw Failure("The file changed on the server while it played", kind: .network)
      }
      if let length = state.contents.length, offset >= length { return 0 }
      let count = min(buffer.count, state.contents.held.gap(from: offset).lowerBound - offset)
      return count > 0
        ? try state.file.read(
          into: UnsafeMutableRawBufferPointer(rebasing: buffer[..<count]), at: offset) : nil
    }
  }

  private func wait<Value>(at wanted: Int? = nil, for take: (Download.State) throws -> Value?)
    throws -> Value
  {
    var hasWaited = false
    while true {
      // Said anew after each wait, since a reader that is on its way out may have asked for another place meanwhile.
      if let wanted { download.state.update { $0.wanted = wanted } }
      let value = try download.state.wait(seconds: hasWaited ? 0.1 : 0) { state -> Value? in
        if let value = try take(state) { return value }
        if let failure = state.failure { throw failure }
        return nil
      }
      if let value {
        if hasWaited { try onWait(nil) }
        return value
      }
      hasWaited = true
      try onWait(download.state.withLock { $0.activity })
    }
  }
}

extension NetworkOptions {
  static var uncached: NetworkOptions {
    var options = NetworkOptions()
    (options.cache, options.retries) = (.off, 1)
    return options
  }
}
