import SegueCore

/// The first message from a caller to the player.
package enum Request: Equatable, Sendable {
  /// Carry out the command that was typed in `folder`.
  case run(words: [CommandWord], folder: FilePath)
  /// The same for a command that takes a secret.
  case runWithSecret(Secret, words: [CommandWord], folder: FilePath)
  /// Show the screen on the terminal whose input and output come with the message.
  case attach(ScreenRequest)
  /// Another process has changed the library.
  case refresh
  /// This one is obeyed whatever the caller's version.
  case quit
}

/// What the player must know of a launcher to show the screen on its terminal.
package struct ScreenRequest: Equatable, Sendable {
  /// The variables that say what a terminal can do. Their values travel without their names, so
  /// this list is part of the protocol. Only older players read the last four.
  package static let variables: [String] = [
    "TERM", "TERMINFO", "TERMINFO_DIRS", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE",
    "TMUX", "TERM_PROGRAM", "LC_TERMINAL", "KITTY_WINDOW_ID",
  ]

  /// What was typed after `segue`, which makes an `Opening`.
  package let words: [CommandWord]
  /// The launcher's working folder.
  package let folder: FilePath
  /// Those of `variables` that are set and not empty.
  package let environment: [String: String]

  package init(words: [CommandWord], folder: FilePath, environment: [String: String]) {
    self.words = words
    self.folder = folder
    self.environment = environment
  }
}

// MARK: - Fields

// Each has its kind and the sender's version first.
extension Request {
  private enum Kind: String {
    case run, runWithSecret, attach, refresh, quit
  }

  var fields: MessageFields {
    switch self {
    case .run(let words, let folder):
      return Self.header(.run) + [folder.bytes] + words.map(\.bytes)
    case .runWithSecret(let secret, let words, let folder):
      return Self.header(.runWithSecret) + [Array(secret.text.utf8), folder.bytes]
        + words.map(\.bytes)
    case .attach(let screen):
      var fields = Self.header(.attach) + [screen.folder.bytes]
      fields += ScreenRequest.variables.map { Array(screen.environment[$0, default: ""].utf8) }
      return fields + screen.words.map(\.bytes)
    case .refresh:
      return Self.header(.refresh)
    case .quit:
      return Self.header(.quit)
    }
  }

  /// Nil for a kind that is not known. A request from another version throws advice for its sender.
  init?(fields: MessageFields) throws {
    var reader = FieldReader(fields)
    let kind = Kind(rawValue: reader.text())
    let version = reader.text()
    guard version == segueVersion || kind == .quit else { throw Self.advice(toVersion: version) }

    switch kind {
    case .run:
      let folder = reader.folder()
      self = .run(words: reader.remainingWords(), folder: folder)
    case .runWithSecret:
      let secret = try Secret(reader.text())
      let folder = reader.folder()
      self = .runWithSecret(secret, words: reader.remainingWords(), folder: folder)
    case .attach:
      let folder = reader.folder()
      var environment: [String: String] = [:]
      for name in ScreenRequest.variables { environment[name] = reader.text().nonEmpty }
      let words = reader.remainingWords()
      self = .attach(ScreenRequest(words: words, folder: folder, environment: environment))
    case .refresh:
      self = .refresh
    case .quit:
      self = .quit
    case nil:
      return nil
    }
  }

  private static func header(_ kind: Kind) -> MessageFields {
    MessageFields(texts: kind.rawValue, segueVersion)
  }

  private static func advice(toVersion version: String) -> Failure {
    let clash = "A Segue \(segueVersion) player is still running, and this is Segue \(version)."
    return Failure("\(clash) Run \"segue quit\", then start again.")
  }
}
