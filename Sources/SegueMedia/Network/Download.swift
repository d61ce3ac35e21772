import SegueCore
import SegueSystem

/// One URL being fetched, on a thread of its own, ahead of wherever it is being read. Readers of
/// one URL share a download, so that a seek keeps the connection.
final class Download: Sendable {
  private static let running: Monitor<[Download]> = Monitor([])

  let state: Monitor<DownloadState>
  private let file: WebFile
  private let options: NetworkOptions

  /// Adds a reader to the file's download, which is started if need be. The reader must `leave`.
  static func join(
    _ file: WebFile,
    options: NetworkOptions,
    cache: StreamCache?
  ) throws -> Download {
    try running.withLock { running in
      for download in running where download.file == file && download.options == options {
        if download.admitsReader() { return download }
      }
      let download = try Download(file, options: options, cache: cache)
      running.append(download)
      Thread.detach("download") { download.run(cache: cache) }
      return download
    }
  }

  func leave() {
    state.update { $0.readerCount -= 1 }
  }

  private init(_ file: WebFile, options: NetworkOptions, cache: StreamCache?) throws {
    self.file = file
    self.options = options
    let resumed = cache.flatMap { Self.resume(file, from: $0, options: options) }
    state = Monitor(try resumed ?? DownloadState(options: options))
  }

  /// Nil if another player has the stream or the cache is out of order. Music plays without it.
  private static func resume(
    _ file: WebFile,
    from cache: StreamCache,
    options: NetworkOptions
  ) -> DownloadState? {
    do {
      guard let cached = try cache.open(file) else { return nil }
      return try DownloadState(resuming: cached, options: options)
    } catch {
      Log.write("Cannot use the stream cache in \(cache.folder): \(error)")
      return nil
    }
  }

  /// Counts one more reader, if it can take one.
  private func admitsReader() -> Bool {
    state.update { state in
      guard state.takesMoreReaders else { return false }
      state.readerCount += 1
      return true
    }
  }

  private func run(cache: StreamCache?) {
    do {
      try Fetcher(file, into: state, cache: cache).run()
    } catch {
      state.update { $0.failure = Failure(error) }
    }
    let last = state.current
    if last.contents.held.isEmpty { last.cached?.remove() }
    Self.running.withLock { running in
      running.removeAll { $0 === self }
    }
  }
}
