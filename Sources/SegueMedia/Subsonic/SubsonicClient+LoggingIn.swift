import SegueCore

extension SubsonicClient {
  package func ping() throws {
    try requireSuccess(of: replyToPing())
  }

  /// Finds the safest way in that the server takes, and how to get originals from it.
  package func logIn() throws -> Server {
    var reply = try replyToPing()
    if login.server.loginMethod == .token, reply.refusesTokens {
      reply = try replyToPing(by: .password)
    }
    // What was given as a user's password may be their key.
    if login.server.loginMethod == .password, reply.refusal?.code == .noSuchLoginMethod {
      reply = try replyToPing(by: .key)
    }
    guard !reply.isOlder(than: Server.LoginMethod.password.oldestVersion) else {
      throw reply.tooOld
    }
    if login.server.user == nil, reply.refusal != nil, reply.refusal?.code != .wrongKey {
      throw Failure("The server takes no API key. Name a user, for a password", kind: .login)
    }
    try requireSuccess(of: reply)

    login.server.isOpenSubsonic = reply.isOpenSubsonic
    // OpenSubsonic forbids counting a stream as a play. Other servers do it.
    login.server.usesDownloads = try !reply.isOpenSubsonic && mayDownload()
    return login.server
  }

  private func replyToPing(by method: Server.LoginMethod? = nil) throws -> SubsonicReply {
    if let method { login.server.loginMethod = method }
    do {
      return try reply(to: request("ping"))
    } catch let failure as Failure where failure.kind == .notFound {
      throw Failure.notSubsonic
    }
  }

  private func mayDownload() throws -> Bool {
    var isAllowed = true
    try unlessRefused {
      try call("getUser", ["username": login.server.user ?? ""]) { element in
        if element["downloadrole"] == "false" { isAllowed = false }
      }
    }
    return isAllowed
  }

  /// For what a server need not offer. Nil if it does not, or has no such thing.
  @discardableResult
  package func unlessRefused<Value>(_ ask: () throws -> Value) throws -> Value? {
    do {
      return try ask()
    } catch let failure as Failure where failure.kind == .other || failure.kind == .notFound {
      return nil
    }
  }
}

extension SubsonicReply {
  fileprivate var refusesTokens: Bool {
    guard let refusal else { return false }
    let signs: [Refusal.Code] = [.noTokens, .noSuchLoginMethod, .missingParameter, .serverTooOld]
    return signs.contains(refusal.code) || isOlder(than: Server.LoginMethod.token.oldestVersion)
  }
}
