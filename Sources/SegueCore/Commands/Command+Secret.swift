/// A secret is never among a command's words. Whoever has read the words asks for it, and adds it.
extension Command {
  package struct SecretQuestion: Equatable, Sendable {
    /// What is asked for, as in "Password of ana".
    package let subject: String
    /// What the listener should know before answering.
    package let warning: String?
    fileprivate let isForScrobbling: Bool

    /// False if one of the config's commands gives the answer.
    package func needsAnswer(under config: Config) -> Bool {
      (isForScrobbling ? config.tokenCommand : config.passwordCommand) == nil
    }
  }

  /// Nil unless it takes a secret and lacks it.
  package var secretQuestion: SecretQuestion? {
    switch self {
    case .source(.addServer(let server, secret: nil)):
      SecretQuestion(subject: server.secretPrompt, warning: server.warning, isForScrobbling: false)
    case .scrobble(.logIn(let service, token: nil)):
      SecretQuestion(
        subject: "Your token for \(service.address.host)", warning: service.address.loginWarning,
        isForScrobbling: true)
    default: nil
    }
  }

  package func adding(_ secret: Secret?) -> Command {
    switch self {
    case .source(.addServer(let server, secret: nil)): .source(.addServer(server, secret: secret))
    case .scrobble(.logIn(let service, token: nil)): .scrobble(.logIn(service, token: secret))
    default: self
    }
  }
}
