import CCurl
import SegueCore
import SegueSystem

/// Joins libcurl's callbacks to the closures of one request, whose errors C cannot carry.
final class Transfer {
  /// The first thing that a closure threw.
  private(set) var error: (any Error)?

  private let curl: OpaquePointer
  private let stallSeconds: Double
  private let handlers: HTTPHandlers
  private let onRedirect: (WebAddress) throws -> Void
  /// That of the latest request, which each redirect changes.
  private var address: WebAddress
  /// Noted after a closure returns, so that time spent waiting in one is not held against the
  /// server.
  private var lastHeard: Double = Clock.now

  /// `onRedirect` is called before the new address is asked.
  init(
    of request: HTTPRequest,
    on curl: OpaquePointer,
    handlers: HTTPHandlers,
    onRedirect: @escaping (WebAddress) throws -> Void
  ) {
    self.curl = curl
    self.handlers = handlers
    self.onRedirect = onRedirect
    address = request.address
    stallSeconds = request.stallSeconds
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
    let response = HTTPResponse(latestOf: curl, from: address)
    try handlers.onHeaders(response)
    if let redirect = response.redirect {
      guard let target = try address.resolving(Array(redirect.utf8)) else { throw Failure.notHTTP }
      try onRedirect(target)
      address = target
    } else if !response.isInterim {
      try response.requireSuccess()
      try handlers.onResponse(response)
    }
    lastHeard = Clock.now
  }

  private func receive(_ bytes: UnsafeRawBufferPointer) throws {
    try handlers.onBody(Array(bytes))
    lastHeard = Clock.now
  }

  private func pulse() throws {
    try handlers.onPulse()
    guard Clock.now - lastHeard <= stallSeconds else {
      throw Interruption(reason: "The server stopped answering")
    }
  }
}
