import SegueCore
import SegueSystem

/// The listener's passwords and keys. Each is in a file that only they can read, or else comes from
/// their command.
package struct Secrets: Equatable, Sendable {
  /// What the command has printed for each root, so that it is asked once. It runs under this lock,
  /// so that it never asks for a passphrase twice at a time.
  private static let answers: Monitor<[FilePath: Secret]> = Monitor([:])

  private static let serverPrefix: String = "server-"

  private let folder: FilePath
  private let command: String?

  package init(folder: FilePath, command: String?) {
    self.folder = folder
    self.command = command
  }

  package init(in folders: Folders, config: Config) {
    self.init(folder: folders.secrets, command: config.passwordCommand)
  }

  package func secret(of server: Server) throws -> Secret {
    try stored(for: server.root) ?? answerOfCommand(for: server)
  }

  package func stored(for root: FilePath) throws -> Secret? {
    do {
      return try file(for: root).read()
    } catch {
      throw Failure("Cannot read its password: \(error)", kind: .login)
    }
  }

  /// Nil leaves it to the command.
  package func store(_ secret: Secret?, for root: FilePath) throws {
    try file(for: root).write(secret)
  }

  package func forgetServers(but roots: [FilePath]) throws {
    let kept = roots.map { file(for: $0).path.name }
    for child in try FileSystem.childrenIfPresent(of: folder) ?? [] {
      guard child.name.text.hasPrefix(Self.serverPrefix), !kept.contains(child.name) else {
        continue
      }
      FileSystem.remove(folder / child.name)
    }
  }

  package func answerOfCommand(for server: Server, afresh: Bool = false) throws -> Secret {
    if afresh { forgetAnswer(for: server) }
    guard let command else {
      let advice = "\"segue server add\" takes it, or set password_command and restart Segue"
      throw Failure("Its password is not stored. \(advice)", kind: .login)
    }
    return try Self.answers.withLock { answers in
      let secret = try answers[server.root] ?? Self.run(command, for: server)
      answers[server.root] = secret
      return secret
    }
  }

  /// For when the server has refused what the command printed.
  func forgetAnswer(for server: Server) {
    Self.answers.withLock { $0[server.root] = nil }
  }

  private static func run(_ command: String, for server: Server) throws -> Secret {
    do {
      return try Secret(printedBy: command, for: server.address, user: server.user)
    } catch {
      throw Failure("password_command gave no password: \(error)", kind: .login)
    }
  }

  private func file(for root: FilePath) -> SecretFile {
    SecretFile(path: folder / FilePath(Self.serverPrefix + root.bytes.stableName()))
  }
}
