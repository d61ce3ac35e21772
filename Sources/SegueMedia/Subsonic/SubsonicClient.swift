import SegueCore

/// Asks one Subsonic server, over one connection. It belongs to one thread.
package final class SubsonicClient {
  typealias Visitor = (XMLReader.Element) throws -> Void

  package internal(set) var login: Login
  let http: HTTPClient
  private let onPulse: () throws -> Void

  /// `onPulse` is called at least once a second during a request, and may throw to stop it.
  package init(_ login: Login, onPulse: @escaping () throws -> Void = {}) throws {
    self.login = login
    self.onPulse = onPulse
    http = try HTTPClient()
  }

  /// Calls `visit` at the end of each element of the answer.
  @discardableResult
  func call(
    _ method: String,
    _ parameters: KeyValuePairs<String, String> = [:],
    stallSeconds: Double = HTTPRequest.usualStallSeconds,
    limit: Int = Limits.replyBytes,
    visit: @escaping Visitor = { _ in }
  ) throws -> SubsonicReply {
    var request = request(method, parameters)
    request.stallSeconds = stallSeconds
    let reply = try reply(to: request, limit: limit, visit: visit)
    try requireSuccess(of: reply)
    return reply
  }

  func request(_ method: String, _ parameters: KeyValuePairs<String, String> = [:]) -> HTTPRequest {
    HTTPRequest(address: login.address(of: method, parameters), login: login)
  }

  func requireSuccess(of reply: SubsonicReply) throws {
    guard let failure = reply.failure else { return }
    if failure.kind == .login, case .kept(let secrets) = login.origin {
      secrets.forgetAnswer(for: login.server)
    }
    throw failure
  }

  /// A refusal is a reply like any other.
  func reply(
    to request: HTTPRequest, limit: Int = Limits.replyBytes, visit: @escaping Visitor = { _ in }
  ) throws -> SubsonicReply {
    let reader = try ReplyReader(limit: limit, visit: visit)
    let refuseOtherHost: (HTTPResponse) throws -> Void = { response in
      guard !request.address.mayShareLogin(with: response.address) else { return }
      let advice = "If that is your server, add it by that address"
      let cause = "It redirects to \(response.address.host), which is not given your login"
      throw Failure("\(cause). \(advice)", kind: .network)
    }
    let handlers = HTTPHandlers(onResponse: refuseOtherHost, onBody: reader.read, onPulse: onPulse)
    try http.fetchDocument(request, handlers: handlers)
    return try reader.finish()
  }

  /// A small file, such as a cover.
  func contents(of request: HTTPRequest, limit: Int) throws -> [UInt8] {
    let body = LimitedBody(limit: limit, subject: "It")
    try http.fetchDocument(request, handlers: HTTPHandlers(onBody: body.append, onPulse: onPulse))
    let bytes = body.bytes
    if ReplyReader.isMarkup(bytes) {
      let reader = try ReplyReader(limit: limit) { _ in }
      try reader.read(bytes)
      try requireSuccess(of: reader.finish())
    }
    return bytes
  }
}
