import CCurl
import SegueCore
import SegueSystem

/// What hears of a request as it goes. Each may throw to stop it.
struct HTTPHandlers {
  /// Hears of every response, also of a redirect or a refusal, before anything is made of it.
  var onHeaders: (HTTPResponse) throws -> Void = { _ in }
  /// Hears of the final response, if that is a success, before any of its body.
  var onResponse: (HTTPResponse) throws -> Void = { _ in }
  var onBody: ([UInt8]) throws -> Void = { _ in }
  /// Called at least once a second, whether or not anything comes.
  var onPulse: () throws -> Void = {}
}

/// One connection's worth of libcurl. It belongs to one thread.
///
/// A request throws an `Interruption`, a `Failure` that will not pass, or whatever one of its
/// handlers threw to stop it.
package final class HTTPClient {
  /// How often a document is asked for again because the server has said when to.
  private static let mostPostponements: Int = 3
  private static let pulseSeconds: Double = 0.1

  private let curl: OpaquePointer

  package init() throws {
    try Libcurl.load()
    guard let opened = segue_curl_open("Segue/\(segueVersion)") else {
      throw Failure("libcurl could not start", kind: .network)
    }
    curl = opened
  }

  deinit { segue_curl_close(curl) }

  /// Fetches something that is of use only whole. It tries again only if the server says when, and
  /// turns an `Interruption` into a `Failure`.
  func fetchDocument(_ request: HTTPRequest, handlers: HTTPHandlers) throws {
    for postponements in 0... {
      do {
        return try fetch(request, handlers: handlers)
      } catch let interruption as Interruption {
        guard let seconds = interruption.retryAfter, postponements < Self.mostPostponements else {
          throw Failure(interruption.reason, kind: .network)
        }
        let end = Clock.now + seconds
        while Clock.now < end {
          try handlers.onPulse()
          Clock.sleep(Self.pulseSeconds)
        }
      }
    }
  }

  /// Hangs up as soon as the headers have come.
  func response(to request: HTTPRequest) throws -> HTTPResponse {
    struct Answered: Error {
      let response: HTTPResponse
    }
    do {
      try fetch(request, handlers: HTTPHandlers(onResponse: { throw Answered(response: $0) }))
    } catch let answered as Answered {
      return answered.response
    }
    throw Interruption(reason: "The server sent nothing")
  }

  func fetch(_ request: HTTPRequest, handlers: HTTPHandlers) throws {
    /// A redirect that must not be followed as it stands.
    struct Detour: Error {
      let address: WebAddress
    }
    guard let signature = try request.login?.signature() else {
      return try perform(request, handlers: handlers) { _ in }
    }
    var signed = request
    signed.address = signature.added(to: request.address)
    do {
      try perform(signed, handlers: handlers) { target in
        guard !request.address.mayShareLogin(with: target) else { return }
        throw Detour(address: try signature.removed(from: target))
      }
    } catch let detour as Detour {
      signed.address = detour.address
      try perform(signed, handlers: handlers) { _ in }
    }
  }

  private func perform(
    _ request: HTTPRequest,
    handlers: HTTPHandlers,
    onRedirect: @escaping (WebAddress) throws -> Void
  ) throws {
    let transfer = Transfer(of: request, on: curl, handlers: handlers, onRedirect: onRedirect)
    let result = request.withCRequest { segue_curl_fetch(curl, $0, transfer.listener) }
    if let error = transfer.error { throw error }

    let reason = String(cString: result.reason)
    switch result.outcome {
    case .done: return
    case .stopped, .passingFault: throw Interruption(reason: reason)
    case .cutOff: throw Interruption(reason: "The server's answer was cut off")
    case .lastingFault: throw Failure(reason, kind: .network)
    case .badCertificate: throw Failure("The server's certificate is not trusted", kind: .network)
    case .forbiddenProtocol: throw Failure.notHTTP
    }
  }
}

extension Failure {
  static let notHTTP: Failure = Failure(
    "The server redirected to, or spoke, something other than http or https", kind: .network)
}
