import SegueCore

/// A server has answered with a message where a file should be.
struct ErrorInPlaceOfFile: Error {}

extension WebFile {
  /// The original of an asset on a server. Nil for any other.
  package init?(_ asset: Asset, secrets: Secrets) {
    guard let file = asset.onServer else { return nil }
    let login = Login(to: file.server, secret: .kept(secrets))
    self.init(
      address: login.address(ofFile: file.id),
      login: login,
      // Its id may be another song's tomorrow.
      cacheKey: asset.location.bytes + " \(asset.fingerprint)".utf8)
  }

  func requireFile(in response: HTTPResponse) throws {
    let isText = ["xml", "json", "html"].contains { response.contentType.hasSuffix($0) }
    if login != nil, isText { throw ErrorInPlaceOfFile() }
  }

  func requireFile(startingWith bytes: [UInt8]) throws {
    if login != nil, ReplyReader.isMarkup(bytes) { throw ErrorInPlaceOfFile() }
  }

  /// Asks again, to read what the server has to say.
  func explainError() -> Failure {
    let subject = "The server sent a message in place of the song"
    do {
      if let login {
        let client = try SubsonicClient(login)
        try client.requireSuccess(of: client.reply(to: HTTPRequest(address: address, login: login)))
      }
      return Failure(subject, kind: .network)
    } catch {
      return Failure(error) == .notSubsonic ? Failure(subject, kind: .network) : Failure(error)
    }
  }
}
