import SegueCore
import SegueSystem

/// The work of a download's thread: fills the gaps that its readers come near, and tries again when
/// the connection fails.
///
/// It lets each request finish, so that no byte that the server has sent is thrown away. Only the
/// long requests to a slow server give way to a seek.
final class Fetcher {
  /// Why a request was stopped, to be made in another way at once.
  private enum ChangeOfPlan: Error {
    /// Icecast-KH grants a range of a broadcast, so only an answer without one tells what it is.
    case askForWhole
    case followReader
  }

  /// A file that is cached whole plays after this long, whatever has become of its server.
  private static let confirmationSeconds: Double = 1.5
  /// A seek closes one reader just before it opens the next, so having none counts only if it
  /// lasts.
  private static let graceSeconds: Double = 0.5

  private let file: WebFile
  private let state: Monitor<DownloadState>
  private let options: NetworkOptions
  private let cache: StreamCache?
  private let client: HTTPClient

  private var pace: RequestPace = RequestPace()
  private var retries: Retries
  private var hasAskedForWhole: Bool = false
  private var hasLoggedCacheFault: Bool = false

  init(_ file: WebFile, into state: Monitor<DownloadState>, cache: StreamCache?) throws {
    self.file = file
    self.state = state
    self.cache = cache
    options = state.withLock { $0.options }
    retries = Retries(limit: options.retries)
    client = try HTTPClient()
  }

  /// Returns when nobody is reading any more.
  func run() throws {
    if state.withLock({ $0.contents.isComplete }) { try confirmCachedFile() }
    while let gap = nextGap() {
      do {
        try fill(gap.prefix(pace.size))
      } catch is ErrorInPlaceOfFile {
        throw file.explainError()
      } catch let refusal as RangeRefusal {
        try state.update { try $0.accept(refusal, ofBytesFrom: gap.lowerBound) }
      } catch let interruption as Interruption {
        try waitToRetry(after: interruption)
      } catch let failure as Failure where failure.kind == .notFound && state.current.isLive {
        // Icecast has no such station for as long as its encoder is away.
        try waitToRetry(after: Interruption(reason: failure.message))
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
      state.isHeldBack = false
    }
    let retry = try retries.next(after: interruption)
    state.update { $0.activity = retry.reason }
    state.wait(seconds: retry.seconds) { $0.readerCount == 0 }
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
      let request = file.request(for: part, stallSeconds: Self.confirmationSeconds)
      do {
        let response = try client.response(to: request)
        try file.requireFile(in: response)
        return response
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
      if hasAdvanced { retries.reset() }
      saveToCache()
    }

    do {
      try fetch(range, asWhole: state.withLock { $0.isLive })
    } catch ChangeOfPlan.askForWhole {
      hasAskedForWhole = true
      try fetch(range, asWhole: true)
    } catch ChangeOfPlan.followReader {
      return
    }

    let isStillNeeded = state.withLock { !$0.contents.isAtEnd(start) && $0.wanted <= start }
    if isStillNeeded, !hasAdvanced { throw Interruption(reason: "The server sent nothing") }
    retries.reset()
  }

  private func fetch(_ range: Range<Int>, asWhole: Bool) throws {
    let request = file.request(
      for: asWhole ? .whole : .range(range), stallSeconds: options.stallSeconds)
    var body = IncomingBody(offset: range.lowerBound)
    let handlers = HTTPHandlers(
      onResponse: { [self] in try accept($0, for: &body) },
      onBody: { [self] in try store($0, of: &body) },
      onPulse: { [self] in try stopIfUnwanted(body) })
    try client.fetch(request, handlers: handlers)
    pace.noteTransfer(ofBytes: range.count, in: Clock.now - body.answerTime)

    if body.response?.isBroadcast == true { throw Interruption(reason: "The broadcast broke off") }
    let fellShort = body.response?.totalLength == nil && body.offset < range.upperBound
    if !body.isPartial || fellShort { state.update { $0.noteEnd(at: body.offset) } }
  }

  private func accept(_ response: HTTPResponse, for body: inout IncomingBody) throws {
    try file.requireFile(in: response)
    if response.isPartial, response.isFromStation, !hasAskedForWhole {
      throw ChangeOfPlan.askForWhole
    }
    let isFirstAnswer = !pace.hasHeardServer
    pace.noteAnswer(after: Clock.now - body.requestTime)
    try state.update { state in
      try state.accept(response)
      state.isHeldBack = isFirstAnswer && pace.isServerSlow && response.isPartial
    }
    body.begin(response)
  }

  private func store(_ received: [UInt8], of body: inout IncomingBody) throws {
    let (bytes, title) = body.titleFilter?.filter(received) ?? (received, nil)
    let offset = body.offset
    if offset == 0 { try file.requireFile(startingWith: bytes) }
    // A server without ranges sends everything, and is held back by not being read.
    if !body.isPartial { state.wait { $0.hasRoom(at: offset) || $0.readerCount == 0 } }
    try state.update { try $0.store(bytes, at: offset, title: title) }
    body.offset += bytes.count
    try stopIfUnwanted(body)
  }

  private func stopIfUnwanted(_ body: IncomingBody) throws {
    let isShort = body.isPartial && !pace.isServerSlow
    guard !isShort else { return }
    if isAbandoned() { throw Failure.cancelled }
    let comingSoon = body.offset...(body.offset + pace.bytesPerDelay)
    if body.isPartial, state.withLock({ $0.isReaderWaiting(outside: comingSoon) }) {
      throw ChangeOfPlan.followReader
    }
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
  let requestTime: Double = Clock.now
  private(set) var answerTime: Double = Clock.now

  init(offset: Int) { self.offset = offset }

  var isPartial: Bool { response?.isPartial ?? false }

  mutating func begin(_ response: HTTPResponse) {
    self.response = response
    answerTime = Clock.now
    // A broadcast has no offsets of its own, and goes on from where it broke off.
    if !response.isBroadcast { offset = response.start }
    titleFilter = response.titleInterval.flatMap(IcyFilter.init)
  }
}
