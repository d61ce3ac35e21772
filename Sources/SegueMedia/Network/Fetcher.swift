import SegueCore
import SegueSystem

/// The work of a download's thread: fills the gaps that its readers come near, and tries again when
/// the connection fails.
///
/// It asks for ranges of about half a second's transfer and lets each finish. A seek so waits
/// little, and no byte that the server has sent is thrown away.
final class Fetcher {
  private static let requestSeconds: Double = 0.5
  private static let smallestRequest: Int = 1 << 14
  /// One quick answer proves little, so a request is at most this many times the last.
  private static let mostRequestGrowth: Int = 4
  /// A file that is cached whole plays after this long, whatever has become of its server.
  private static let confirmationSeconds: Double = 1.5
  /// A seek closes one reader just before it opens the next, so having none counts only if it
  /// lasts.
  private static let graceSeconds: Double = 0.5
  /// The pause doubles with each retry, between these.
  private static let retrySeconds: ClosedRange<Double> = 0.5...15

  private let address: WebAddress
  private let state: Monitor<DownloadState>
  private let options: NetworkOptions
  private let cache: StreamCache?
  private let client: HTTPClient

  private var requestSize: Int = smallestRequest
  /// Since the last request that brought anything.
  private var retryCount: Int = 0
  private var hasLoggedCacheFault: Bool = false

  init(_ address: WebAddress, into state: Monitor<DownloadState>, cache: StreamCache?) throws {
    self.address = address
    self.state = state
    self.cache = cache
    options = state.withLock { $0.options }
    client = try HTTPClient()
  }

  /// Returns when nobody is reading any more.
  func run() throws {
    if state.withLock({ $0.contents.isComplete }) { try confirmCachedFile() }
    while let gap = nextGap() {
      do {
        try fill(gap.prefix(requestSize))
      } catch let interruption as Interruption {
        try waitToRetry(after: interruption)
      }
    }
  }
}

// MARK: - When to fetch

extension Fetcher {
  /// Waits until there is something to fetch. Nil once the download is abandoned.
  private func nextGap() -> Range<Int>? {
    while true {
      state.wait { $0.readerCount == 0 || $0.gapToFetch != nil }
      if isAbandoned() { return nil }
      if let gap = state.withLock({ $0.gapToFetch }) { return gap }
    }
  }

  /// If there is no reader, waits a moment for one.
  private func isAbandoned() -> Bool {
    state.wait(seconds: Self.graceSeconds) { $0.readerCount > 0 }
    return state.withLock { state in
      state.isAbandoned = state.readerCount == 0
      return state.isAbandoned
    }
  }

  /// Throws when the retries are used up.
  private func waitToRetry(after interruption: Interruption) throws {
    // What is held may play while the server is away.
    state.update { state in
      if !state.contents.held.isEmpty { state.isConfirmed = true }
    }
    guard retryCount < options.retries else {
      let effort = options.retries > 0 ? ", after \(Wording.count(options.retries, "retry"))" : ""
      throw Failure(interruption.reason + effort, kind: .network)
    }
    let doubled = Double(
      sign: .plus, exponent: retryCount, significand: Self.retrySeconds.lowerBound)
    retryCount += 1
    state.update { state in
      state.activity = .retrying(
        attempt: retryCount, of: options.retries, cause: interruption.reason)
    }
    state.wait(seconds: doubled.clamped(to: Self.retrySeconds)) { $0.readerCount == 0 }
  }
}

// MARK: - Requests

extension Fetcher {
  /// Asks whether a file that is cached whole is still the server's. No answer counts as yes.
  private func confirmCachedFile() throws {
    let response = responseAboutFile()
    try state.update { state in
      if let response { try state.accept(response) }
      state.isConfirmed = true
    }
  }

  /// Nil if the server is away, or will not speak of the file any more.
  private func responseAboutFile() -> HTTPResponse? {
    // Some servers refuse to send headers alone.
    for part in [HTTPRequest.Part.headers, .range(0..<1)] {
      let request = HTTPRequest(
        address: address, part: part, stallSeconds: Self.confirmationSeconds)
      do {
        return try client.response(to: request)
      } catch is Interruption {
        return nil
      } catch {
        continue
      }
    }
    return nil
  }

  /// Fetches some missing bytes. Bringing none of them is an `Interruption` too.
  private func fill(_ range: Range<Int>) throws {
    let start = range.lowerBound
    var hasAdvanced: Bool { state.withLock { $0.contents.firstMissing(from: start) > start } }
    defer {
      if hasAdvanced { retryCount = 0 }
      saveToCache()
    }

    let startTime = Clock.now
    try fetch(range)
    adaptRequestSize(toBytes: range.count, in: Clock.now - startTime)

    let isStillNeeded = state.withLock { !$0.contents.isAtEnd(start) && $0.wanted <= start }
    if isStillNeeded, !hasAdvanced { throw Interruption(reason: "The server sent nothing") }
    retryCount = 0
  }

  private func fetch(_ range: Range<Int>) throws {
    let isLive = state.withLock { $0.isLive }
    let request = HTTPRequest(
      address: address, part: isLive ? .whole : .range(range), stallSeconds: options.stallSeconds)
    var body = IncomingBody(offset: range.lowerBound)
    try client.fetch(
      request,
      onResponse: { [self] response in
        try state.update { try $0.accept(response) }
        body.begin(response)
      },
      onBody: { [self] in try store($0, of: &body) },
      onPulse: { [self] in try stopIfAbandoned(body) })

    if body.response?.isBroadcast == true { throw Interruption(reason: "The broadcast broke off") }
    let fellShort = body.response?.totalLength == nil && body.offset < range.upperBound
    if !body.isPartial || fellShort { state.update { $0.noteEnd(at: body.offset) } }
  }

  private func store(_ received: [UInt8], of body: inout IncomingBody) throws {
    let (bytes, title) = body.titleFilter?.filter(received) ?? (received, nil)
    let offset = body.offset
    // A server without ranges sends everything, and is held back by not being read.
    if !body.isPartial { state.wait { $0.hasRoom(at: offset) || $0.readerCount == 0 } }
    try stopIfAbandoned(body)
    try state.update { try $0.store(bytes, at: offset, title: title) }
    body.offset += bytes.count
  }

  /// A range is short, and is left to finish.
  private func stopIfAbandoned(_ body: IncomingBody) throws {
    if !body.isPartial, isAbandoned() { throw Failure.cancelled }
  }

  private func adaptRequestSize(toBytes count: Int, in seconds: Double) {
    let shortestMeasurable = 0.01
    let bytesPerSecond = Double(count) / max(shortestMeasurable, seconds)
    let largest = min(requestSize * Self.mostRequestGrowth, DownloadState.memoryWindow)
    requestSize = Int(bytesPerSecond * Self.requestSeconds).clamped(
      to: Self.smallestRequest...largest)
  }

  /// A fault here costs only a later download, so the music goes on.
  private func saveToCache() {
    let now = state.current
    guard let cache, let cached = now.cached, !now.contents.held.isEmpty else { return }
    do {
      try cached.save(now.contents)
      try cache.trim(to: options.cacheBytes)
    } catch {
      if !hasLoggedCacheFault { Log.write("Cannot update the stream cache: \(error)") }
      hasLoggedCacheFault = true
    }
  }
}

/// How far the body of one response has come.
private struct IncomingBody {
  /// Where in the file its next byte belongs.
  var offset: Int
  var titleFilter: IcyFilter?
  private(set) var response: HTTPResponse?

  init(offset: Int) { self.offset = offset }

  var isPartial: Bool { response?.isPartial ?? false }

  mutating func begin(_ response: HTTPResponse) {
    self.response = response
    // A broadcast has no offsets of its own, and goes on from where it broke off.
    if !response.isBroadcast { offset = response.start }
    titleFilter = response.titleInterval.flatMap(IcyFilter.init)
  }
}
