/// An account on a Subsonic server.
package struct Server: Equatable, Sendable {
  /// How the secret is sent. The raw values are stored.
  package enum LoginMethod: String, Sendable {
    case key, token, password
  }

  /// Starts the paths of servers and of their songs.
  static let scheme: String = "subsonic://"

  package var id: ServerID = .unsaved
  /// Without a login, a query or a last slash.
  package var address: WebAddress
  /// Nil for an API key, which names its user itself.
  package var user: String?
  package var loginMethod: LoginMethod
  /// Whether it has OpenSubsonic's extensions.
  package var isOpenSubsonic: Bool = false
  /// Whether songs are fetched as downloads, since streams would count as plays.
  package var usesDownloads: Bool = false

  package init(address: WebAddress, user: String?) {
    self.address = address
    self.user = user
    loginMethod = user == nil ? .key : .token
  }

  /// The path of its source, below which its songs lie, as in `subsonic://ana@nas:4533`.
  package var root: FilePath {
    let account = user.map { URLSyntax.escaped($0) + "@" } ?? ""
    return FilePath(Self.scheme + account + address.withoutScheme)
  }

  package var secretPrompt: String { user.map { "Password of \($0)" } ?? "API key" }

  package var warning: String? { address.loginWarning }
}

// MARK: - As a listener names it

extension Server {
  package init(typed text: String, user typedUser: String?) throws {
    guard typedUser?.count ?? 0 <= Limits.addressCharacters else {
      throw Failure.usage("A name has at most \(Limits.addressCharacters) characters")
    }
    let typed = try WebAddress(ofService: text)
    let user = typedUser?.trimmed.nonEmpty ?? typed.login
    self.init(address: WebAddress(Self.base(of: typed.redacted)) ?? typed, user: user)
  }

  /// An address is often copied from Navidrome's web page, or from another player's settings.
  private static func base(of address: String) -> String {
    var base = address.replacing("/app/#", with: "#").prefix { $0 != "?" && $0 != "#" }
    while base.hasSuffix("/") { base.removeLast() }
    let apiFolder = "/rest"
    if base.hasSuffix(apiFolder), !base.hasSuffix("/" + apiFolder) {
      base.removeLast(apiFolder.count)
    }
    return String(base)
  }
}

extension FilePath {
  /// Whether it is a server's root, or lies below one.
  package var isOnServer: Bool { bytes.starts(with: Server.scheme.utf8) }
}

/// What it takes to ask a server for a song's file and its cover.
package struct ServerFile: Equatable, Sendable {
  package let server: Server
  package let id: String
  package let cover: String?

  package init(server: Server, id: String, cover: String?) {
    self.server = server
    self.id = id
    self.cover = cover
  }
}

extension Failure {
  package static let notOnServer: Failure = Failure("Its server no longer has it", kind: .notFound)
}
