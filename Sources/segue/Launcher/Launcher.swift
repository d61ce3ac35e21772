import Glibc
import SegueCore
import SegueRemote
import SegueServices
import SegueStore
import SegueSystem

/// What runs when someone types `segue`: it passes the command to the player, or carries it out in place.
struct Launcher {
  private let words: [FilePath]
  private let folders: Folders = Folders()
  private let streams: StandardStreams = StandardStreams()
  private let place: Arguments.Place

  init(words: [FilePath]) {
    self.words = words
    place = Arguments.Place(folder: FileSystem.workingFolder, home: folders.home)
  }

  func run() -> Int32 {
    let console = streams.console(wantsJSON: words.prefix { $0 != "--" }.contains("--json"))
    do {
      if try opensScreen() { return try openScreen() }
      let command = try CommandTable.parse(words, place: place, among: CommandTable.commandLine)
        .command
      if case .tool(let tool) = command {
        return console.conclude { try Tools(folders: folders, console: console).run(tool) }
      }
      let socket = ControlSocket(folders: folders)
      if command == .quit { return quit(socket, console: console) }
      if case .report(.status(true, let format)) = command {
        try follow(socket, format: format, console: console)
      }
      guard let channel = try socket.connect() ?? (command.startsPlayer ? startPlayer(socket) : nil)
      else {
        defer { if !command.isReport { try? socket.connect()?.request(.refresh) } }
        return runInPlace(command, console: console)
      }
      guard let status = try relay(words, through: channel) else { throw playerGone }
      return status
    } catch {
      return console.conclude { throw error }
    }
  }

  private var playerGone: Failure {
    Failure("The player ended unexpectedly. Its log is \(folders.log)")
  }

  /// Whether the words are things to play, or nothing, rather than a command.
  private func opensScreen() throws -> Bool {
    let (plain, hasOtherOptions) = try CommandTable.plainWords(words, place: place)
    guard let first = plain.first else { return !hasOtherOptions }
    let isCommand = CommandTable.nextWords(after: [], among: CommandTable.commandLine).contains(
      first.text)
    return !isCommand && !hasOtherOptions
      && (first.bytes.contains(UInt8(ascii: "/")) || !first.fileExtension.isEmpty
        || FileSystem.exists(first))
  }

  private func openScreen() throws -> Int32 {
    guard isatty(STDIN_FILENO) == 1, isatty(STDOUT_FILENO) == 1 else {
      let names = CommandTable.nextWords(after: [], among: CommandTable.commandLine).joined(
        separator: ", ")
      throw Failure(
        "The player's screen needs a terminal. These commands need none: \(names). See \"segue --help\"."
      )
    }
    let paths = try CommandTable.plainWords(words, place: place).words.map(place.resolve)
    if let absent = paths.first(where: { $0.scheme == nil && !FileSystem.exists($0) }) {
      throw Failure.system(absent.description, code: ENOENT)
    }
    let socket = ControlSocket(folders: folders)
    let channel: Channel
    do {
      channel = try socket.connect() ?? startPlayer(socket)
    } catch let failure as Failure where failure.kind == .damagedLibrary {
      try offerBackup(after: failure)
      channel = try startPlayer(socket)
    }
    guard
      let (status, message) = try TerminalLoan(channel: channel).lend(
        folder: place.folder, playing: words)
    else {
      throw playerGone
    }
    if !message.isEmpty {
      if status == 0 { try? streams.write(message + "\n") } else { streams.warn(message) }
    }
    return status
  }

  private func offerBackup(after failure: Failure) throws {
    let backups = Backups(library: folders.library)
    guard backups.latest != nil else { throw failure }
    streams.warn(failure.message)
    try streams.write("Restore it now? [Y/n] ")
    guard let answer = readLine(), !answer.lowercased().hasPrefix("n") else {
      throw Failure("Nothing was restored")
    }
    try streams.write(backups.restore(fresh: false) + "\n")
  }

  /// Of several players that start at once, one gets the lock and the others leave.
  private func startPlayer(_ socket: ControlSocket) throws -> Channel {
    for _ in 0..<500 {
      let player = try Subprocess(
        Subprocess.ownProgram, arguments: [PlayerProcess.argument], ownSession: true)
      guard let answer = try player.channel.receive() else { throw playerGone }
      if answer.word == .exit {
        throw Failure(answer.text(2), kind: answer.text(1) == "damaged" ? .damagedLibrary : .other)
      }
      if answer.word == .busy { Clock.sleep(0.02) }
      if let channel = socket.connect() { return channel }
    }
    throw Failure("Another player holds the lock but does not answer. End it, and start again.")
  }

  /// Gives the exit status, or nil if the player went away first.
  private func relay(_ words: [FilePath], through channel: Channel) throws -> Int32? {
    try channel.request(.run, [place.folder] + words)
    while let message = try channel.receive() {
      switch message.word {
      case .output: try streams.write(message.text(1))
      case .warning: streams.warn(message.text(1))
      case .progress: streams.showProgress(message.text(1))
      case .exit:
        if !message.text(2).isEmpty { streams.warn(message.text(2)) }
        return Int32(message.text(1)) ?? 1
      default: break
      }
    }
    return nil
  }

  private func runInPlace(_ command: Command, console: Console) -> Int32 {
    console.conclude {
      let services = try Services(
        folders: folders, config: Config(readingFrom: folders.configFile),
        helperProgram: Subprocess.ownProgram,
        isPlayer: false)
      defer { services.library.close() }
      return try services.run(command, console: console)
    }
  }

  /// The player's end of the socket closes only as its process ends.
  private func quit(_ socket: ControlSocket, console: Console) -> Int32 {
    console.conclude {
      if let channel = socket.connect(), (try? channel.request(.quit)) != nil {
        guard channel.hasInput(within: 20) else { throw Failure("The player does not answer") }
        while (try? channel.receive()) != nil {}
      }
      return Reply(nil)
    }
  }

  /// A status bar outlives players, so this does too.
  private func follow(_ socket: ControlSocket, format: String?, console: Console) throws -> Never {
    while true {
      if let channel = socket.connect(), let status = try? relay(words, through: channel),
        status != 0
      {
        _exit(status)
      }
      if case let status = runInPlace(
        .report(.status(follow: false, format: format)), console: console), status != 0
      {
        _exit(status)
      }
      while socket.connect() == nil { Clock.sleep(0.5) }
    }
  }
}

extension Command {
  /// Whether it is pointless without a player that stays. Queue edits start one so that they can be undone.
  fileprivate var startsPlayer: Bool {
    switch self {
    case .queue, .playlist(.play), .playback(.resume), .playback(.toggle), .playback(.next),
      .playback(.previous),
      .playback(.seek):
      true
    default: false
    }
  }

  fileprivate var isReport: Bool { if case .report = self { true } else { false } }
}
