import CCurl
import SegueCore
import SegueSystem

/// A network fault that trying again may get past.
struct Interruption: Error {
  let reason: String
}

struct HTTPRequest {
  enum Part {
    case whole
    /// A server may send the whole file all the same.
    case range(Range<Int>)
    case headers
  }

  let address: WebAddress
  let part: Part
  /// How long the server may send nothing before the request counts as interrupted.
  let stallSeconds: Double
}

/// One connection's worth of libcurl. It belongs to one thread.
///
/// A request throws an `Interruption`, a `Failure` that will not pass, or whatever one of its
/// closures threw to stop it.
package final class HTTPClient {
  private static let smallFileStallSeconds: Double = 10

  private let curl: OpaquePointer

  package init() throws {
    try Libcurl.load()
    guard let opened = segue_curl_open("Segue/\(segueVersion)") else {
      throw Failure("libcurl could not start", kind: .network)
    }
    curl = opened
  }

  deinit { segue_curl_close(curl) }

  /// A whole small file, in one try. It throws only `Failure`s.
  package func contents(of address: WebAddress, limit: Int) throws -> [UInt8] {
    let request = HTTPRequest(
      address: address, part: .whole, stallSeconds: Self.smallFileStallSeconds)
    var contents: [UInt8] = []
    let collect: ([UInt8]) throws -> Void = { bytes in
      contents += bytes
      guard contents.count <= limit else { throw Failure.overLimit("It", bytes: limit) }
    }
    do {
      try fetch(request, onBody: collect)
    } catch let interruption as Interruption {
      throw Failure(interruption.reason, kind: .network)
    }
    return contents
  }

  /// Hangs up as soon as the headers have come.
  func response(to request: HTTPRequest) throws -> HTTPResponse {
    struct Answered: Error {
      let response: HTTPResponse
    }
    do {
      try fetch(request, onResponse: { throw Answered(response: $0) })
    } catch let answered as Answered {
      return answered.response
    }
    throw Interruption(reason: "The server sent nothing")
  }

  /// `onResponse` hears of the final response, if that is a success, before any of its body.
  /// `onPulse` is called at least once a second, whether or not anything comes.
  func fetch(
    _ request: HTTPRequest,
    onResponse: @escaping (HTTPResponse) throws -> Void = { _ in },
    onBody: @escaping ([UInt8]) throws -> Void = { _ in },
    onPulse: @escaping () throws -> Void = {}
  ) throws {
    let transfer = Transfer(
      curl: curl,
      stallSeconds: request.stallSeconds,
      onResponse: onResponse,
      onBody: onBody,
      onPulse: onPulse)
    let result = request.withCRequest { segue_curl_fetch(curl, $0, transfer.listener) }
    if let error = transfer.error { throw error }

    let reason = String(cString: result.reason)
    switch result.outcome {
    case .done:
      return
    case .stopped, .passingFault:
      throw Interruption(reason: reason)
    case .lastingFault:
      throw Failure(reason, kind: .network)
    case .badCertificate:
      throw Failure("The server's certificate is not trusted", kind: .network)
    case .forbiddenProtocol:
      let message = "The server redirected to, or spoke, something other than http or https"
      throw Failure(message, kind: .network)
    }
  }
}

extension HTTPRequest {
  fileprivate func withCRequest(
    _ body: (segue_curl_request) -> segue_curl_result
  ) -> segue_curl_result {
    address.textForRequest.withCString { url in
      switch part {
      case .whole:
        body(segue_curl_request(url: url, range: nil, headers_only: false))
      case .headers:
        body(segue_curl_request(url: url, range: nil, headers_only: true))
      case .range(let range):
        "\(range.lowerBound)-\(range.upperBound - 1)".withCString { range in
          body(segue_curl_request(url: url, range: range, headers_only: false))
        }
      }
    }
  }
}

/// Joins libcurl's callbacks to the closures of one request, whose errors C cannot carry.
private final class Transfer {
  /// The first thing that a closure threw.
  private(set) var error: (any Error)?

  private let curl: OpaquePointer
  private let stallSeconds: Double
  private let onResponse: (HTTPResponse) throws -> Void
  private let onBody: ([UInt8]) throws -> Void
  private let onPulse: () throws -> Void
  /// Noted after a closure returns, so that time spent waiting in one is not held against the
  /// server.
  private var lastHeard: Double = Clock.now

  init(
    curl: OpaquePointer,
    stallSeconds: Double,
    onResponse: @escaping (HTTPResponse) throws -> Void,
    onBody: @escaping ([UInt8]) throws -> Void,
    onPulse: @escaping () throws -> Void
  ) {
    self.curl = curl
    self.stallSeconds = stallSeconds
    self.onResponse = onResponse
    self.onBody = onBody
    self.onPulse = onPulse
  }

  /// It does not keep the transfer alive.
  var listener: segue_curl_listener {
    var listener = segue_curl_listener()
    listener.context = Unmanaged.passUnretained(self).toOpaque()
    listener.response = { context in
      Transfer.goesOn(context) { try $0.receiveResponse() }
    }
    listener.body = { context, bytes, size in
      Transfer.goesOn(context) { try $0.receive(UnsafeRawBufferPointer(start: bytes, count: size)) }
    }
    listener.pulse = { context in
      Transfer.goesOn(context) { try $0.pulse() }
    }
    return listener
  }

  /// Takes a step of the transfer at `context`, and says whether libcurl is to go on.
  private static func goesOn(
    _ context: UnsafeMutableRawPointer?,
    after step: (Transfer) throws -> Void
  ) -> Bool {
    guard let context else { return false }
    let transfer = Unmanaged<Transfer>.fromOpaque(context).takeUnretainedValue()
    guard transfer.error == nil else { return false }
    do {
      try step(transfer)
      return true
    } catch {
      transfer.error = error
      return false
    }
  }

  private func receiveResponse() throws {
    let response = HTTPResponse(latestOf: curl)
    if !response.isInterim {
      try response.requireSuccess()
      try onResponse(response)
    }
    lastHeard = Clock.now
  }

  private func receive(_ bytes: UnsafeRawBufferPointer) throws {
    try onBody(Array(bytes))
    lastHeard = Clock.now
  }

  private func pulse() throws {
    try onPulse()
    guard Clock.now - lastHeard <= stallSeconds else {
      throw Interruption(reason: "The server stopped answering")
    }
  }
}
