import CSystem
import Glibc
import SegueCore
import SegueRemote
import SegueServices
import SegueSystem

/// The one process that plays. It has the services, the sound, the socket, MPRIS and whichever
/// terminal is attached.
final class PlayerProcess: Sendable {
  /// The argument that makes the program the player.
  static let argument: String = "--player"

  private static let endingSignals: [Int32] = [SIGTERM, SIGINT, SIGHUP]
  /// These are caught only to do nothing. ncurses would install handlers of its own for the first
  /// two if they had none.
  private static let harmlessSignals: [Int32] = [SIGTSTP, SIGWINCH, ScreenSession.interruption]
  /// How long quitting waits for commands that are under way to send their answers.
  private static let lastAnswerSeconds: Double = 0.3

  let services: Services
  let folders: Folders
  private let socket: ControlSocket
  private let quitting: Doorbell = Doorbell()
  private let screen: Monitor<ScreenSession.Handle?> = Monitor(nil)
  /// Held while one terminal takes over from another, so that a third waits its turn.
  private let takeover: Monitor<Void> = Monitor(())
  private let unansweredCallers: Monitor<Int> = Monitor(0)

  /// The player's whole life: it takes the lock, starts, serves until it is told to end, and ends.
  static func main() -> Never {
    segue_limit_idle_memory()
    let launcher = takeLaunchersChannel()
    let signals = CaughtSignals(endingSignals + harmlessSignals)
    let folders = Folders()
    let socket = ControlSocket(folders: folders)
    do {
      guard let lock = try socket.claim() else {
        launcher.send(report: .busy)
        _exit(ExitStatus.success)
      }
      Log.open(folders.log)
      let player = try PlayerProcess(folders: folders, socket: socket)
      try player.start()
      launcher.send(report: .ready)
      player.waitUntilToldToEnd(signals: signals)
      player.shutDown()
      withExtendedLifetime(lock) { _exit(ExitStatus.success) }
    } catch {
      let failure = Failure(error)
      let isLibraryDamaged = failure.kind == .damagedLibrary
      launcher.send(report: .failed(reason: failure.message, isLibraryDamaged: isLibraryDamaged))
    }
    _exit(ExitStatus.failure)
  }

  private init(folders: Folders, socket: ControlSocket) throws {
    self.folders = folders
    self.socket = socket
    let config = Config(readingFrom: folders.configFile)
    for problem in config.problems { Log.write(problem) }
    services = try Services(
      folders: folders, config: config, helperProgram: Subprocess.ownProgram, role: .player)
  }

  /// Asks the main thread to end the process. Any thread may call it.
  func quit() { quitting.ring() }
}

// MARK: - Starting and ending

extension PlayerProcess {
  /// The channel arrives as standard input and output, where a library's stray print would spoil
  /// it. So it moves to a descriptor of its own.
  private static func takeLaunchersChannel() -> Channel {
    let channel = Channel(File(owning: dup(STDIN_FILENO)))
    let null = File(owning: open("/dev/null", O_RDWR | O_CLOEXEC))
    dup2(null.descriptor, STDIN_FILENO)
    dup2(null.descriptor, STDOUT_FILENO)
    return withExtendedLifetime(null) { channel }
  }

  private func start() throws {
    try socket.listen { self.serve($0) }
    watchForLogout()
    let desktop = DesktopLink(services: services) { self.quit() }
    Thread.detach("mpris") { desktop.serve() }
    services.startBackgroundWork()
  }

  private func watchForLogout() {
    guard let login = folders.login, FileSystem.isWritable(login.parent) else { return }
    do {
      try FileSystem.makePrivateFolder(login)
      try socket.linkFromLogin()
      try LoginSession.watch(login) { self.handleLogout() }
    } catch {
      Log.write("A logout will go unnoticed: \(error)")
    }
  }

  /// The next login has another sound server and bus, and must not be met with music.
  private func handleLogout() {
    // A screen that has outlived the login, as in tmux, is still wanted.
    guard screen.current != nil else { return quit() }
    services.submit(.playback(.pause))
  }

  private func waitUntilToldToEnd(signals: CaughtSignals) {
    while true {
      let inputs = waitForInput([quitting.descriptor, signals.descriptor], seconds: nil)
      if inputs[0].isReady { return }
      if let signal = signals.next(), Self.endingSignals.contains(signal) { return }
    }
  }

  private func shutDown() {
    socket.stopListening()
    screen.current?.dismiss(.quit)
    services.shutDown()
    unansweredCallers.wait(seconds: Self.lastAnswerSeconds) { $0 == 0 }
    services.library.close()
  }
}

// MARK: - Callers, each on a thread of its own

extension PlayerProcess {
  private func serve(_ channel: Channel) {
    do {
      guard let received = try channel.receiveRequest() else { return }
      switch received.request {
      case .run(let words, let folder):
        run(words, in: folder, for: channel)
      case .runWithSecret(let secret, let words, let folder):
        run(words, secret: secret, in: folder, for: channel)
      case .attach(let request):
        attach(request, files: received.files, for: channel)
      case .refresh:
        services.notices.post(.libraryChanged(.everything))
      case .quit:
        quit()
        keepOpenUntilExit(channel)
      }
    } catch {
      channel.send(answer: .refused(reason: Failure(error).message))
    }
  }

  private func run(
    _ words: [CommandWord], secret: Secret? = nil, in folder: FilePath, for channel: Channel
  ) {
    unansweredCallers.update { $0 += 1 }
    defer { unansweredCallers.update { $0 -= 1 } }

    var console = Console(answeringThrough: channel)
    let status: Int32
    do {
      let resolver = PathResolver(folder: folder, home: folders.home)
      let call = try CommandTable.parse(words: words, resolver: resolver)
      console.wantsJSON = call.wantsJSON
      status = console.conclude { try services.run(call.command.adding(secret), console: console) }
    } catch {
      status = console.conclude(with: Failure(error))
    }
    channel.send(answer: .commandEnded(status: status))
  }

  /// Shows the screen on a terminal, whose input and output are `files`, until that is over.
  private func attach(_ request: ScreenRequest, files: [File], for channel: Channel) {
    guard files.count == 2 else { return }
    let handle = ScreenSession.Handle(input: files[0], output: files[1])
    takeover.withLock { _ in
      screen.current?.dismiss(.takenOver)
      screen.withLock { $0 = handle }
    }

    let ending = ScreenSession.run(handle, player: self, channel: channel, request: request)
    Thread.releaseFreeMemory()
    if ending.quitsPlayer {
      // Whoever hears that the screen has ended must find no player.
      socket.stopListening()
      quit()
    }

    let end = ScreenEnd(status: ending.status, message: ending.message, wasCutOff: handle.wasCutOff)
    channel.send(answer: .screenEnded(end))
    handle.finish()
    // Not before: a player that is quitting waits only for the screen that it knows of to have its
    // last word.
    screen.withLock { if $0 === handle { $0 = nil } }
    if ending.quitsPlayer { keepOpenUntilExit(channel) }
  }

  /// The channel's closing then tells the caller that the process has gone.
  private func keepOpenUntilExit(_ channel: Channel) {
    withExtendedLifetime(channel) { while true { pause() } }
  }
}

extension Console {
  fileprivate init(answeringThrough channel: Channel) {
    self.init()
    write = { try channel.deliver(answer: .output($0)) }
    warn = { channel.send(answer: .warning($0)) }
    // A caller sends nothing after its request, so any input is its leaving.
    hasLeft = { channel.hasInput(within: 0) }

    let lastLine = Monitor("")
    showProgress = { line in
      let previous = lastLine.withLock { exchange(&$0, with: line) }
      if line != previous { channel.send(answer: .progress(line)) }
    }
  }
}
