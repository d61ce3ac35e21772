import SegueCore
import SegueSystem

/// Keeps the token for scrobbling as a server's secret is kept: in a private file, or not at all if
/// the config's command prints it.
package struct ScrobbleTokens: Sendable {
  private let folder: FilePath
  private let command: String?

  package init(in folders: Folders, config: Config) {
    folder = folders.secrets
    command = config.tokenCommand
  }

  package func token(for service: ListenService) throws -> Secret {
    try file(for: service).read() ?? answerOfCommand(for: service)
  }

  /// Nil leaves it to the command.
  package func store(_ token: Secret?, for service: ListenService) throws {
    try file(for: service).write(token)
  }

  package func answerOfCommand(for service: ListenService) throws -> Secret {
    guard let command else {
      let advice = "\"segue scrobble login\" takes it, or set token_command and restart Segue"
      throw Failure("The token is not stored. \(advice)", kind: .login)
    }
    do {
      return try Secret(printedBy: command, for: service.address)
    } catch {
      throw Failure("token_command gave no token: \(error)", kind: .login)
    }
  }

  /// Each service has its own, so that a restored library cannot send one's token to another.
  private func file(for service: ListenService) -> SecretFile {
    SecretFile(path: folder / FilePath("scrobble-" + service.address.bytes.stableName()))
  }
}
