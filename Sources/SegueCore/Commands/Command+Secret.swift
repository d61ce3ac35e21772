/// A secret is never among a command's words. Whoever has read the words asks for it, and adds it.
extension Command {
  package struct SecretQuestion: Equatable, Sendable {
    /// What is asked for, as in "Password of ana".
    package let subject: String
    /// What the listener should know before answering.
    package let warning: String?

    /// False if the config's command gives the answer.
    package func needsAnswer(under config: Config) -> Bool { config.passwordCommand == nil }
  }

  /// Nil unless it takes a secret and lacks it.
  package var secretQuestion: SecretQuestion? {
    guard case .source(.addServer(let server, secret: nil)) = self else { return nil }
    return SecretQuestion(subject: server.secretPrompt, warning: server.warning)
  }

  package func adding(_ secret: Secret?) -> Command {
    guard case .source(.addServer(let server, secret: nil)) = self else { return self }
    return .source(.addServer(server, secret: secret))
  }
}
