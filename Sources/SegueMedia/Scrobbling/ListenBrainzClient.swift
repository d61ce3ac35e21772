import SegueCore
import SegueSystem

/// Speaks ListenBrainz's API. It belongs to one thread.
///
/// A failure's kind says what to do: `.login` is a bad token, `.unsupported` a listen that will
/// never be taken, and anything else may pass.
package final class ListenBrainzClient {
  package static let listensPerRequest: Int = 1000
  private static let bytesPerListen: Int = 10_240
  private static let refusals: Set<Int> = [400, 413, 422]
  /// For a server that asks for a pause and does not say how long.
  private static let usualPauseSeconds: Double = 10
  private static let pauses: ClosedRange<Double> = 1...(24 * 60 * 60)

  /// The server wants no request before this time on the monotonic clock.
  package private(set) var quietUntil: Double = 0

  private let service: ListenService
  private let authorization: Secret
  private let http: HTTPClient

  package init(of service: ListenService, token: Secret) throws {
    let text = token.text.trimmed
    guard text.isPlainASCII, text == text.withoutControls else {
      throw Failure("A token has only plain letters, digits and signs", kind: .login)
    }
    self.service = service
    authorization = try Secret("Token \(text)")
    http = try HTTPClient()
  }

  /// False if the server has no way to tell. It throws if the token is bad.
  package func checkToken() throws -> Bool {
    let answer: String
    do {
      answer = try ask("validate-token", posting: nil).filter { !$0.isWhitespace }
    } catch let failure as Failure where failure.kind == .notFound {
      return false
    }
    if answer.contains(#""valid":false"#) { throw Self.badToken }
    guard answer.contains(#""valid":true"#) else { throw Self.notTheAPI }
    return true
  }

  package func submit(_ listens: [Scrobble]) throws {
    try submit(listens, as: listens.count == 1 ? "single" : "import")
  }

  package func announce(_ playing: Scrobble) throws {
    try submit([playing], as: "playing_now")
  }

  private static let badToken: Failure = Failure("The server has refused the token", kind: .login)
  private static let notTheAPI: Failure = Failure(
    "What answers there is not ListenBrainz's API", kind: .network)

  private func submit(_ listens: [Scrobble], as type: String) throws {
    guard listens.allSatisfy({ $0.json.text.utf8.count <= Self.bytesPerListen }) else {
      throw Failure("Its tags are longer than the server allows", kind: .unsupported)
    }
    _ = try ask("submit-listens", posting: JSON(["listen_type": type, "payload": listens]))
  }

  private func ask(_ endpoint: String, posting json: JSON?) throws -> String {
    var request = HTTPRequest(address: service.address.appending("/1/\(endpoint)"))
    request.authorization = authorization
    request.json = json

    let body = LimitedBody(limit: Limits.replyBytes, refusal: Self.notTheAPI)
    var handlers = HTTPHandlers()
    handlers.onHeaders = check
    // A network's own login page says "OK" to anything.
    handlers.onResponse = { if $0.contentType == "text/html" { throw Self.notTheAPI } }
    handlers.onBody = body.append
    do {
      try http.fetch(request, handlers: handlers)
    } catch let interruption as Interruption {
      throw Failure(interruption.reason, kind: .network)
    }
    return String(decoding: body.bytes, as: UTF8.self)
  }

  private static func pauseSeconds(askedBy response: HTTPResponse) -> Double? {
    let retryAfter: Double? = response.retryAfter.map { Double($0) }
    guard response.isRationUsed else { return retryAfter }
    return response.secondsToNextRation ?? retryAfter ?? usualPauseSeconds
  }

  private func check(_ response: HTTPResponse) throws {
    if let pause = Self.pauseSeconds(askedBy: response) {
      quietUntil = Clock.now + pause.clamped(to: Self.pauses)
    }

    // Following it could hand the token to a stranger, or turn the POST into an empty GET.
    guard response.redirect == nil else {
      throw Failure(
        "The server redirects. Log in with the address that it leads to", kind: .network)
    }
    if response.status == 401 { throw Self.badToken }
    if Self.refusals.contains(response.status) {
      throw Failure("The server answered \(response.status)", kind: .unsupported)
    }
  }
}
