import SegueCore
import SegueSystem

/// The segments that have come and are yet to be decoded.
struct SegmentQueue {
  struct Piece: Sendable {
    let bytes: [UInt8]
    let title: String?
    /// Whether it cannot be read as more of the piece before. Any header is then part of it.
    let startsAnew: Bool
  }

  var pieces: [Piece] = []
  /// Set once no more will come.
  var ending: Result<Void, Failure>?
  var activity: WaitingReason = .buffering
  var isAbandoned: Bool = false
}

/// Fetches an HLS stream's segments, on a thread of its own and a little ahead of their decoding.
final class SegmentFetcher {
  private static let piecesAhead: Int = 3
  /// A live stream that adds nothing for this many segments' time has stopped.
  private static let silentSegmentsAtMost: Double = 6

  private let queue: Monitor<SegmentQueue>
  private let options: NetworkOptions
  private let client: HTTPClient
  private var stream: HLSStream
  private var previous: HLSPlaylist.Segment?

  /// Begins with the segment of a number, and goes on until the queue is abandoned.
  static func start(_ stream: HLSStream, at number: Int, options: NetworkOptions)
    -> Monitor<SegmentQueue>
  {
    let queue = Monitor(SegmentQueue())
    Thread.detach("segments") {
      let result = Result {
        try SegmentFetcher(stream, into: queue, options: options).run(from: number)
      }
      queue.update { $0.ending = result.mapError(Failure.init) }
    }
    return queue
  }

  private init(_ stream: HLSStream, into queue: Monitor<SegmentQueue>, options: NetworkOptions)
    throws
  {
    self.stream = stream
    self.queue = queue
    self.options = options
    client = try HTTPClient()
  }

  private func run(from first: Int) throws {
    var number = first
    var failureCount = 0
    while let segment = try awaitSegment(from: number) {
      number = segment.number + 1
      do {
        let piece = try piece(of: segment)
        queue.update { $0.pieces.append(piece) }
        previous = segment
        failureCount = 0
      } catch let failure as Failure where failure.kind == .notFound {
        // A live stream drops its oldest segments, as it does during a pause.
        failureCount += 1
        guard !stream.playlist.isFinished, failureCount <= Self.piecesAhead else { throw failure }
        try reload()
      }
      queue.wait { $0.pieces.count < Self.piecesAhead || $0.isAbandoned }
    }
  }

  /// The first segment that has this number or a later one. Nil at the end of the stream.
  private func awaitSegment(from number: Int) throws -> HLSPlaylist.Segment? {
    var wanted = number
    var pause = 0.0
    let deadline = Clock.now + stream.playlist.targetSeconds * Self.silentSegmentsAtMost
    while true {
      let segments = stream.playlist.segments
      if let segment = segments[safe: segments.partitionPoint { $0.number >= wanted }] {
        return segment
      }
      if stream.playlist.isFinished { return nil }
      guard Clock.now < deadline + options.stallSeconds else {
        throw Failure("The broadcast broke off", kind: .network)
      }
      try rest(seconds: pause)
      pause = stream.playlist.targetSeconds / 2
      try reload()
      let latest = stream.playlist.segments.last?.number ?? wanted
      let hasBegunAgain = latest < (segments.first?.number ?? 0)
      if hasBegunAgain { wanted = stream.numberToJoinAt }
    }
  }

  private func reload() throws {
    let request = HTTPRequest(address: stream.address, stallSeconds: options.stallSeconds)
    let bytes = try retrying { try contents(of: request, limit: Limits.hlsPlaylistBytes) }
    stream = try HLSStream(WebPlaylist(address: stream.address, bytes: bytes))
  }

  private func piece(of segment: HLSPlaylist.Segment) throws -> SegmentQueue.Piece {
    let adjoins = previous?.number == segment.number - 1 && previous?.header == segment.header
    let startsAnew = !adjoins || segment.followsBreak
    var header: [UInt8] = []
    if startsAnew, let resource = segment.header { header = try contents(of: resource) }
    var body = try contents(of: segment.resource)
    // Bare AAC and MP3 begin with the segment's time, in a tag that would interrupt the sound.
    while let tag = ID3v2Header(body) {
      body.removeFirst(min(tag.tagSize, body.count))
    }
    return SegmentQueue.Piece(bytes: header + body, title: segment.title, startsAnew: startsAnew)
  }
}

// MARK: - Requests

extension SegmentFetcher {
  private func contents(of resource: HLSPlaylist.Resource) throws -> [UInt8] {
    let request = HTTPRequest(
      address: try stream.address(of: resource.reference),
      part: resource.range.map(HTTPRequest.Part.range) ?? .whole,
      stallSeconds: options.stallSeconds)
    return try retrying { try contents(of: request, limit: Limits.hlsSegmentBytes) }
  }

  private func contents(of request: HTTPRequest, limit: Int) throws -> [UInt8] {
    let body = LimitedBody(limit: limit, subject: "A part of it")
    var isPartial = false
    let handlers = HTTPHandlers(
      onResponse: { isPartial = $0.isPartial },
      onBody: body.append,
      onPulse: { [self] in try rest(seconds: 0) })
    try client.fetch(request, handlers: handlers)
    guard case .range(let range) = request.part, !isPartial else { return body.bytes }
    return Array(body.bytes.dropFirst(range.lowerBound).prefix(range.count))
  }

  private func retrying(_ attempt: () throws -> [UInt8]) throws -> [UInt8] {
    var retries = Retries(limit: options.retries)
    defer { queue.withLock { $0.activity = .buffering } }
    while true {
      do {
        try rest(seconds: 0)
        return try attempt()
      } catch let interruption as Interruption {
        let retry = try retries.next(after: interruption)
        queue.update { $0.activity = retry.reason }
        try rest(seconds: retry.seconds)
      }
    }
  }

  /// Throws as soon as nobody wants the stream.
  private func rest(seconds: Double) throws {
    if queue.wait(seconds: seconds, until: \.isAbandoned) { throw Failure.cancelled }
  }
}
