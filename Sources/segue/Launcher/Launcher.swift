import Glibc
import SegueCore
import SegueRemote
import SegueServices
import SegueStore
import SegueSystem

/// What runs when someone types `segue`. It opens the screen, passes a command to the player, or,
/// with no player, carries the command out itself.
struct Launcher {
  /// How often `status --follow` looks for a player while there is none.
  private static let followPollSeconds: Double = 0.5

  private let words: [CommandWord]
  private let folders: Folders = Folders()
  private let streams: StandardStreams = StandardStreams()
  private let resolver: PathResolver
  private let player: PlayerClient
  private let console: Console

  private var upgrade: LibraryUpgrade { LibraryUpgrade(library: folders.library, console: console) }

  private var backup: LibraryBackup { LibraryBackup(path: folders.library, console: console) }

  init(words: [CommandWord]) {
    self.words = words
    resolver = PathResolver(folder: FileSystem.workingFolder, home: folders.home)
    player = PlayerClient(folders: folders, streams: streams)
    // It is looked for here so that even a call that cannot be parsed is answered in JSON.
    let wantsJSON = words.prefix { $0 != "--" }.contains("--json")
    console = streams.console(wantsJSON: wantsJSON)
  }

  /// Gives the exit status.
  func run() -> Int32 {
    do {
      if let opening = try Opening(words, resolver: resolver), isMeantToOpen(opening) {
        return try openScreen(opening)
      }
      let specs = CommandTable.commandLine
      return try carryOut(
        CommandTable.parse(words: words, resolver: resolver, among: specs).command)
    } catch {
      return console.conclude(with: Failure(error))
    }
  }
}

// MARK: - Commands

extension Launcher {
  private func carryOut(_ command: Command) throws -> Int32 {
    if case .tool(let tool) = command {
      return console.conclude { try Tools(folders: folders, console: console).run(tool) }
    }
    if command == .quit {
      if try player.quit() { backup.makeIfDue() }
      return console.conclude { Reply(nil) }
    }
    if case .report(.status(follow: true, let format)) = command {
      return try followStatus(format: format)
    }
    let secret = try secret(for: command)
    if let channel = player.connect() { return try relay(secret: secret, through: channel) }
    if command.startsPlayer { return try relay(through: startPlayer()) }

    guard case .playback = command else { return runAsGuest(command.adding(secret)) }

    switch try player.connectOrStandIn() {
    case .player(let channel): return try relay(through: channel)
    case .lock(let lock): return withExtendedLifetime(lock) { runHere(command, as: .standIn) }
    }
  }

  private func startPlayer() throws -> Channel {
    try upgrade.runIfDue()
    return try player.start()
  }

  /// Nil if the command takes none, or the config's command is to give it.
  private func secret(for command: Command) throws -> Secret? {
    guard let question = command.secretQuestion else { return nil }
    if let warning = question.warning { streams.warn(warning) }
    guard question.needsAnswer(under: Config(readingFrom: folders.configFile)) else { return nil }
    return try SecretInput.read(question.subject)
  }

  private func relay(secret: Secret? = nil, through channel: Channel) throws -> Int32 {
    guard let status = try player.run(words, secret: secret, in: resolver.folder, through: channel)
    else {
      throw player.unexpectedEnd
    }
    return status
  }

  private func runAsGuest(_ command: Command) -> Int32 {
    runHere(command, as: .guest) { library in
      guard !command.isReport else { return }
      // A player that has started meanwhile may have read the library too early.
      player.connect()?.send(request: .refresh)
      backup.makeIfDue(of: library)
    }
  }

  /// `afterwards` is called when the answer has been printed.
  private func runHere(_ command: Command, as role: Role, afterwards: (Library) -> Void = { _ in })
    -> Int32
  {
    let services: Services
    do {
      try upgrade.runIfDue()
      let config = Config(readingFrom: folders.configFile)
      services = try Services(
        folders: folders, config: config, helperProgram: Subprocess.ownProgram, role: role)
    } catch {
      return console.conclude(with: Failure(error))
    }
    let status = console.conclude {
      let reply = try services.run(command, console: console)
      // No write may be left to land after the lock has gone to a player.
      try services.queue.keeper.flush()
      return reply
    }
    afterwards(services.library)
    services.library.close()
    return status
  }

  /// A status bar outlives players, so this does too. It returns only after a failure.
  private func followStatus(format: String?) throws -> Int32 {
    while true {
      if let channel = player.connect() {
        let status = try player.run(words, in: resolver.folder, through: channel)
        if let status, status != ExitStatus.success { return status }
      }
      let status = runAsGuest(.report(.status(follow: false, format: format)))
      if status != ExitStatus.success { return status }
      while player.connect() == nil { Clock.sleep(Self.followPollSeconds) }
    }
  }
}

// MARK: - The screen

extension Launcher {
  /// A first word that looks nothing like a file is more likely a command that was mistyped.
  private func isMeantToOpen(_ opening: Opening) -> Bool {
    guard let first = opening.items.first else { return true }
    let path = FilePath(bytes: first.bytes)
    let looksLikeFile = first.bytes.contains(UInt8(ascii: "/")) || !path.fileExtension.isEmpty
    return looksLikeFile || FileSystem.exists(path)
  }

  private func openScreen(_ opening: Opening) throws -> Int32 {
    try requireTerminal()
    try requireFiles(opening.items)
    let loan = TerminalLoan(channel: try playerForScreen())
    guard let end = try loan.lend(playing: words, in: resolver.folder) else {
      throw player.unexpectedEnd
    }
    defer { if player.connect() == nil { backup.makeIfDue() } }
    if end.message.isEmpty { return end.status }
    if end.status == ExitStatus.success {
      try streams.write(end.message + "\n")
    } else {
      streams.warn(end.message)
    }
    return end.status
  }

  private func requireTerminal() throws {
    if isatty(STDIN_FILENO) == 1, isatty(STDOUT_FILENO) == 1 { return }
    let commands = CommandTable.commandLineWords.joined(separator: ", ")
    let advice = "These commands need none: \(commands). See \"segue --help\"."
    throw Failure("The player's screen needs a terminal. \(advice)")
  }

  /// A mistyped name is better told in the shell than on a screen with nothing to play.
  private func requireFiles(_ items: [CommandWord]) throws {
    for item in items {
      let location = resolver.location(item)
      // A URL of a kind that Segue cannot play is the player's to explain.
      guard let path = location.filePath, location.foreignScheme == nil else { continue }
      if !FileSystem.exists(path) { throw Failure.system(path.description, code: ENOENT) }
    }
  }

  private func playerForScreen() throws -> Channel {
    do {
      return try player.connect() ?? startPlayer()
    } catch let failure as Failure where failure.kind == .damagedLibrary {
      try offerBackup(after: failure)
      return try startPlayer()
    }
  }

  private func offerBackup(after failure: Failure) throws {
    let backups = Backups(library: folders.library)
    guard try backups.newestGood().backup != nil else { throw failure }
    streams.warn(failure.message)
    try streams.write("Restore it now? [Y/n] ")
    guard let answer = readLine(), !answer.lowercased().hasPrefix("n") else {
      throw Failure("Nothing was restored")
    }
    try streams.write(backups.restore() + "\n")
  }
}
