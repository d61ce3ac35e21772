import SegueCore
import SegueSystem

/// Fetches one URL, on a thread of its own, ahead of wherever it is being read.
///
/// It asks for ranges of about half a second's transfer and lets each finish. A seek so waits little, and no byte that
/// the server has sent is thrown away. Readers of one URL share it, so that a seek keeps the connection.
final class Download: Sendable {
  struct State {
    var file: File
    var contents: StreamCache.Contents
    var isOnDisk: Bool
    /// Whether the server has vouched for what is held, or cannot be reached to say otherwise.
    var isConfirmed: Bool = false
    /// Counts the times that the file turned out to have changed.
    var version: Int = 0
    var isLive: Bool = false
    var titles: [(offset: Int, title: String)] = []
    var wanted: Int = 0
    var readers: Int = 1
    var isFinished: Bool = false
    var activity: WaitingReason = .connecting
    var failure: Failure?
  }

  let state: Monitor<State>
  private let url: FilePath
  private let options: NetworkOptions
  private let cache: StreamCache?

  private static let running: Monitor<[Download]> = Monitor([])
  /// How far ahead of the reader, and behind it, bytes are kept when they are only in memory.
  private static let window: Int = 4 << 20

  static func joining(_ url: FilePath, options: NetworkOptions, cache: StreamCache?) -> Download {
    running.withLock { running in
      let shared = running.first { download in
        download.url == url && download.options == options
          && download.state.update { state in
            guard !state.isFinished, !state.isLive, state.failure == nil else { return false }
            state.readers += 1
            return true
          }
      }
      if let shared { return shared }
      let download = Download(url, options: options, cache: cache)
      running.append(download)
      Thread.detach("download") { download.run() }
      return download
    }
  }

  private init(_ url: FilePath, options: NetworkOptions, cache: StreamCache?) {
    (self.url, self.options, self.cache) = (url, options, cache)
    let stored = cache?.open(url)
    state = Monitor(
      State(
        file: stored?.file ?? File.inMemory(), contents: stored?.contents ?? StreamCache.Contents(),
        isOnDisk: stored != nil))
  }

  private func run() {
    do {
      try fetchAll(with: HTTPClient())
    } catch {
      state.update { $0.failure = Failure(error) }
    }
    let (isOnDisk, isEmpty) = state.withLock { ($0.isOnDisk, $0.contents.held.count == 0) }
    if isOnDisk, isEmpty { cache?.forget(url, withData: true) }
    Self.running.withLock { $0.removeAll { $0 === self } }
  }

  private func fetchAll(with client: HTTPClient) throws {
    var (failures, chunk) = (0, 1 << 14)
    if state.withLock({ $0.contents.isComplete }) { try confirmCached(with: client) }
    while let gap = nextGap() {
      let (started, before) = (
        Clock.now, state.withLock { $0.contents.held.gap(from: gap.lowerBound).lowerBound }
      )
      defer { save() }
      do {
        let asked = gap.prefix(chunk)
        try fetch(asked, with: client)
        chunk = Int(Double(asked.count) * 0.5 / max(0.01, Clock.now - started)).clamped(
          to: (1 << 14)...min(chunk * 4, Self.window))
        guard
          state.withLock({
            $0.contents.held.gap(from: gap.lowerBound).lowerBound > before
              || $0.contents.length ?? .max <= before
              || $0.wanted > before
          })
        else {
          throw HTTPClient.Interruption(reason: "The server sent nothing")
        }
        failures = 0
      } catch let interruption as HTTPClient.Interruption {
        if state.withLock({ $0.contents.held.gap(from: gap.lowerBound).lowerBound > before }) {
          failures = 0
        }
        failures += 1
        state.update { $0.isConfirmed = $0.isConfirmed || $0.contents.held.count > 0 }
        guard failures <= options.retries else {
          throw Failure(
            interruption.reason
              + (options.retries > 0 ? ", after \(Wording.count(options.retries, "retry"))" : ""),
            kind: .network)
        }
        state.update {
          $0.activity = .retrying(
            attempt: failures, of: options.retries, cause: interruption.reason)
        }
        state.wait(seconds: min(15, 0.25 * Double(1 << min(failures, 8)))) { $0.readers == 0 }
      }
    }
  }

  /// Asks whether a file that is cached whole is still the server's. No answer counts as yes.
  private func confirmCached(with client: HTTPClient) throws {
    let check: (HTTPClient.Response) throws -> Void = { [self] in
      accept($0)
      throw Failure.cancelled
    }
    for headersOnly in [true, false] where !state.withLock({ $0.isConfirmed }) {
      do {
        try client.fetch(
          url, range: headersOnly ? nil : "0-0", headersOnly: headersOnly, stallSeconds: 1.5,
          onResponse: check
        ) { _ in }
      } catch is HTTPClient.Interruption {
        break
      } catch {
        // Some servers refuse HEAD, and are asked again with GET.
        continue
      }
    }
    state.update { $0.isConfirmed = true }
  }

  /// Waits until there is something to fetch. Nil once nobody has been reading for a moment.
  private func nextGap() -> Range<Int>? {
    while true {
      let gap: Range<Int>?? = state.wait { state in
        guard state.readers > 0 else { return .some(nil) }
        let fetchesAll = state.isOnDisk && options.cache == .download
        let end = state.contents.length ?? .max
        var gap = state.contents.held.gap(from: fetchesAll ? 0 : state.wanted)
        if gap.lowerBound >= end, !state.isConfirmed { gap = state.contents.held.gap(from: 0) }
        let isNear =
          fetchesAll || !state.isConfirmed
          || gap.lowerBound - state.wanted < Self.window * (state.isOnDisk ? 16 : 1)
        return gap.lowerBound < end && isNear ? gap.clamped(to: 0..<end) : nil
      }
      if let gap = gap ?? nil { return gap }
      if isAbandoned() { return nil }
    }
  }

  /// A seek closes one reader just before it opens the next, so having none counts only if it lasts.
  private func isAbandoned() -> Bool {
    state.wait(seconds: 0.5) { $0.readers > 0 }
    return state.withLock { state in
      state.isFinished = state.readers == 0
      return state.isFinished
    }
  }

  private func fetch(_ range: Range<Int>, with client: HTTPClient) throws {
    var (offset, response, titles) = (range.lowerBound, HTTPClient.Response(), IcyFilter?.none)
    let giveUpIfAbandoned: () throws -> Void = { [self] in
      if response.status != 206, isAbandoned() { throw Failure.cancelled }
    }
    let isLive = state.withLock { $0.isLive }
    try client.fetch(
      url, range: isLive ? nil : "\(range.lowerBound)-\(range.upperBound - 1)",
      stallSeconds: options.stallSeconds,
      pulse: giveUpIfAbandoned,
      onResponse: { [self] in
        response = $0
        accept(response)
        if !response.isBroadcast { offset = response.start }
        titles = response.headers["icy-metaint"].flatMap { Int($0) }.flatMap(IcyFilter.init)
      },
      onBody: { [self] received in
        let (bytes, title) = titles?.filter(received) ?? (received, nil)
        // A server without ranges sends everything, and is held back by not being read.
        state.wait {
          $0.isOnDisk || $0.readers == 0 || response.status == 206
            || offset - $0.wanted < Self.window
        }
        try giveUpIfAbandoned()
        try store(bytes, at: offset, title: title)
        offset += bytes.count
      })
    if response.isBroadcast { throw HTTPClient.Interruption(reason: "The broadcast broke off") }
    if response.status != 206 || (response.totalLength == nil && offset < range.upperBound) {
      state.update { $0.contents.length = offset }
    }
  }

  private func accept(_ response: HTTPClient.Response) {
    state.update { state in
      let lengthDiffers =
        response.totalLength.flatMap { new in state.contents.length.map { $0 != new } } ?? false
      if !response.isBroadcast, state.contents.held.count > 0,
        response.validator != state.contents.validator || lengthDiffers
      {
        cache?.forget(url, withData: false)
        state.file.truncate()
        (state.contents, state.version) = (StreamCache.Contents(), state.version + 1)
      }
      (state.isLive, state.isConfirmed, state.activity) = (response.isBroadcast, true, .buffering)
      if !state.isLive {
        (state.contents.validator, state.contents.length) = (
          response.validator, response.totalLength ?? state.contents.length
        )
      }
      if state.isLive || state.contents.length ?? 0 > options.cacheBytes { leaveDisk(&state) }
    }
  }

  /// Goes on in memory. What was on disk stays readable through the open file, if there is any.
  private func leaveDisk(_ state: inout State) {
    guard state.isOnDisk else { return }
    cache?.forget(url, withData: true)
    state.isOnDisk = false
    if state.contents.held.count == 0 { state.file = File.inMemory() }
  }

  private func store(_ bytes: [UInt8], at offset: Int, title: String?) throws {
    try state.update { state in
      do { try state.file.write(bytes, at: offset) } catch {
        throw Failure(error).about("Cannot write to the stream cache")
      }
      state.contents.held.insert(offset..<(offset + bytes.count))
      if let title { state.titles = state.titles.suffix(20) + [(offset, title)] }
      if offset > options.cacheBytes { leaveDisk(&state) }
      if state.isOnDisk, options.cache == .download {
        let done = state.contents.held.count
        state.activity =
          .downloading(bytes: done, of: state.contents.length)
      } else if !state.isOnDisk, state.wanted > Self.window, state.wanted - offset < Self.window {
        state.contents.held.remove(before: state.wanted - Self.window)
        state.file.discard(0..<(state.wanted - Self.window))
      }
    }
  }

  private func save() {
    let now = state.current
    guard now.isOnDisk, now.contents.held.count > 0 else { return }
    cache?.save(now.contents, of: url, in: now.file)
    cache?.trim(to: options.cacheBytes)
  }
}
