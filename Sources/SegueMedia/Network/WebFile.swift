import SegueCore

/// A file on the web, and what it takes to ask for it.
package struct WebFile: Equatable, Sendable {
  let address: WebAddress
  /// It signs each request anew, so the address has no part of it.
  let login: Login?
  /// What the stream cache knows the file by.
  let cacheKey: [UInt8]

  func request(for part: HTTPRequest.Part, stallSeconds: Double) -> HTTPRequest {
    HTTPRequest(address: address, part: part, stallSeconds: stallSeconds, login: login)
  }
}

extension WebFile {
  package init(_ address: WebAddress) {
    self.init(address: address, login: nil, cacheKey: address.bytes)
  }
}
