import SegueCore
import SegueRemote
import SegueSystem

/// The launcher's dealings with the player: finding or starting it, giving it a command, ending it.
struct PlayerClient {
  enum Contact {
    case player(Channel)
    /// No player can start while it is kept.
    case lock(File)
  }

  /// Together these give a player that holds the lock ten seconds or more to come or go.
  private static let startAttempts: Int = 500
  private static let startRetrySeconds: Double = 0.02
  private static let quitSeconds: Double = 20
  /// Many commands may be waiting to stand in, one after another.
  private static let standInSeconds: Double = 90
  private static let lockIsHeld: Failure = Failure(
    "Another player holds the lock but does not answer. End it, and start again.")

  private let socket: ControlSocket
  private let log: FilePath
  private let streams: StandardStreams

  init(folders: Folders, streams: StandardStreams) {
    socket = ControlSocket(folders: folders)
    log = folders.log
    self.streams = streams
  }

  /// For when the player has gone without its last word.
  var unexpectedEnd: Failure { Failure("The player ended unexpectedly. Its log is \(log)") }

  /// Nil if no player is running.
  func connect() -> Channel? { socket.connect() }

  /// Of several players that start at once, one gets the lock and the others leave. This connects
  /// to whichever that is.
  func start() throws -> Channel {
    for _ in 0..<Self.startAttempts {
      let process = try Subprocess(
        Subprocess.ownProgram, arguments: [PlayerProcess.argument], ownSession: true)
      let hasLock = try awaitStart(of: process)
      if !hasLock { Clock.sleep(Self.startRetrySeconds) }
      if let channel = connect() { return channel }
    }
    throw Self.lockIsHeld
  }

  /// Waits until there is a player, or else its lock is free, and takes that.
  func connectOrStandIn() throws -> Contact {
    let deadline = Clock.now + Self.standInSeconds
    while Clock.now < deadline {
      if let channel = connect() { return .player(channel) }
      if let lock = try socket.claim() { return .lock(lock) }
      Clock.sleep(Self.startRetrySeconds)
    }
    throw Self.lockIsHeld
  }

  /// Has the player carry out a command, and prints what it says. Gives the exit status, or nil if
  /// the player went away first.
  func run(
    _ words: [CommandWord], secret: Secret? = nil, in folder: FilePath, through channel: Channel
  ) throws -> Int32? {
    if let secret {
      channel.send(request: .runWithSecret(secret, words: words, folder: folder))
    } else {
      channel.send(request: .run(words: words, folder: folder))
    }
    while let answer = try channel.receiveAnswer() {
      switch answer {
      case .output(let text): try streams.write(text)
      case .warning(let text): streams.warn(text)
      case .progress(let line): streams.showProgress(line)
      case .commandEnded(let status): return status
      case .refused(let reason):
        streams.warn(reason)
        return ExitStatus.failure
      case .suspend, .screenEnded: continue
      }
    }
    return nil
  }

  /// Returns once there is no player, and gives whether there was one. Its end of the socket closes
  /// only as its process ends.
  func quit() throws -> Bool {
    guard let channel = connect() else { return false }
    channel.send(request: .quit)
    guard channel.hasInput(within: Self.quitSeconds) else {
      throw Failure("The player does not answer")
    }
    while try channel.receiveAnswer() != nil {}
    return true
  }

  /// Gives whether the process has become the player, rather than left that to another.
  private func awaitStart(of process: Subprocess) throws -> Bool {
    switch try process.channel.receiveReport() {
    case .ready: return true
    case .busy: return false
    case .failed(let reason, let isLibraryDamaged):
      throw Failure(reason, kind: isLibraryDamaged ? .damagedLibrary : .other)
    case nil: throw unexpectedEnd
    }
  }
}
