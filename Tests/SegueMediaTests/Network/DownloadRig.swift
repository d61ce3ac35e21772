import SegueCore
import SegueSystem
import TestSupport
import Testing

@testable import SegueMedia

/// A server with one file, and a cache to download it into.
final class DownloadRig {
  let file: [UInt8]
  let server: LoopbackServer
  let cache: StreamCache
  var options: NetworkOptions = NetworkOptions()
  /// Every reason to wait that a reader has heard.
  private(set) var reasons: [WaitingReason] = []
  private let scratch: Scratch

  init(fileSize: Int = 100_000) throws {
    file = noise(fileSize)
    server = try LoopbackServer(serving: file)
    scratch = try Scratch()
    cache = StreamCache(folder: scratch.path / "streams")
  }

  /// The numbers of the retries that readers heard of.
  var retries: [Int] {
    let attempts = reasons.compactMap { reason -> Int? in
      guard case .retrying(let attempt, _, _) = reason else { return nil }
      return attempt
    }
    return attempts.uniqued()
  }

  func open() throws -> RemoteSource {
    let deadline = Clock.now + 60
    return try RemoteSource(WebFile(server.address()), options: options, cache: cache) {
      [self] reason in
      if let reason { reasons.append(reason) }
      guard Clock.now < deadline else { throw Failure("The test waited too long") }
    }
  }

  func readAll() throws -> [UInt8] { try open().bytes(file.count + 1, at: 0) }

  /// Waits until the download has ended and let go of its stream, as when the player has quit.
  @discardableResult
  func savedContents() throws -> StreamContents {
    let deadline = Clock.now + 20
    while Clock.now < deadline {
      if let stream = try cache.open(WebFile(server.address())) {
        return try stream.savedContents()
      }
      Clock.sleep(0.02)
    }
    throw Failure("The download never ended")
  }

  /// Leaves the cache with the start of the file, by a download that broke off for good.
  func cacheStart(_ count: Int) throws {
    let usualOptions = options
    defer { options = usualOptions }
    options.retries = 0
    server.state.update { $0.faults = [.cut(after: count)] }
    #expect(throws: Failure.self) { try readAll() }
    #expect(try savedContents().held == RangeSet(0..<count))
  }
}

/// Bytes in which no stretch is like another.
func noise(_ count: Int, seed: UInt64 = 1) -> [UInt8] {
  var random = SeededRandom(seed: seed)
  let words = (0...(count / 8)).map { _ in random.next() }
  return words.withUnsafeBytes { Array($0.prefix(count)) }
}
