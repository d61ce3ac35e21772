import CSystem
import Glibc
import SegueCore
import SegueRemote
import SegueServices
import SegueSystem

/// The one process that plays: it has the actors, the sound, the socket, MPRIS and whichever terminal is attached.
final class PlayerProcess: Sendable {
  /// The argument that makes the program the player.
  static let argument: String = "--player"

  let services: Services
  let folders: Folders
  private let socket: ControlSocket
  private let quitting: Doorbell = Doorbell()
  private let screen: Monitor<ScreenSession.Handle?> = Monitor(nil)
  private let attaching: Monitor<Void> = Monitor(())
  /// How many callers are owed an answer.
  private let callers: Monitor<Int> = Monitor(0)

  static func main() -> Never {
    segue_limit_idle_memory()
    let (starter, folders) = (Channel(File(owning: dup(STDIN_FILENO))), Folders())
    if let null = try? File("/dev/null", flags: O_RDWR) {
      for stream in [STDIN_FILENO, STDOUT_FILENO] { dup2(null.descriptor, stream) }
    }
    // ncurses installs handlers of its own for those that have none.
    let signals = [SIGTERM, SIGINT, SIGHUP, SIGTSTP, SIGWINCH, ScreenSession.interruption].map(
      segue_catch_signal)[0]
    do {
      let socket = ControlSocket(folders: folders)
      guard let lock = try socket.claim() else {
        try starter.send(.busy)
        _exit(0)
      }
      Log.open(folders.log)
      let player = try PlayerProcess(folders: folders, socket: socket)
      try? starter.send(.ready)
      player.waitForEnd(signals: signals)
      withExtendedLifetime(lock) { _exit(0) }
    } catch {
      try? starter.send(
        .exit, Failure(error).kind == .damagedLibrary ? "damaged" : "", Failure(error).message)
    }
    _exit(1)
  }

  private init(folders: Folders, socket: ControlSocket) throws {
    (self.folders, self.socket) = (folders, socket)
    let config = Config(readingFrom: folders.configFile)
    for problem in config.problems { Log.write(problem) }
    services = try Services(
      folders: folders, config: config, helperProgram: Subprocess.ownProgram, isPlayer: true)
    try socket.listen { self.serve($0) }
    followLogin()
    Thread.detach("mpris") { self.serveBus() }
    services.startBackgroundWork()
  }

  func quit() { quitting.ring() }

  private func followLogin() {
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

  private func waitForEnd(signals: Int32) {
    var number: UInt8 = 0
    while !waitForInput([quitting.descriptor, signals], seconds: nil)[0].isReady {
      if read(signals, &number, 1) == 1, [SIGTERM, SIGINT, SIGHUP].contains(Int32(number)) {
        break
      }
    }
    socket.stopListening()
    screen.current?.dismiss(.quit)
    services.shutDown()
    callers.wait(seconds: 0.3) { $0 == 0 }
    services.library.close()
  }

  private func serve(_ channel: Channel) {
    do {
      guard let request = try channel.receive() else { return }
      guard request.word != .quit else { return hold(channel) }
      guard request.text(1) == segueVersion else {
        let advice =
          "A Segue \(segueVersion) player is still running, and this is Segue \(request.text(1)). Run \"segue quit\", then start again."
        return try channel.send(.exit, "1", advice)
      }
      switch request.word {
      case .run: run(request.requestFields, for: channel)
      case .attach: attach(request, from: channel)
      case .refresh: services.notices.post(.libraryChanged(.everything))
      default: break
      }
    } catch {
      try? channel.send(.exit, "1", Failure(error).message)
    }
  }

  /// Quits, keeping the channel open so that its closing tells the caller that the process has gone.
  private func hold(_ channel: Channel) {
    quit()
    withExtendedLifetime(channel) { while true { Clock.sleep(60) } }
  }

  private func run(_ fields: [FilePath], for channel: Channel) {
    callers.update { $0 += 1 }
    defer { callers.update { $0 -= 1 } }
    var console = Console()
    console.write = { try channel.send(.output, $0) }
    console.warn = { try? channel.send(.warning, $0) }
    let shown = Monitor("")
    console.showProgress = { line in
      if shown.withLock({ last in
        defer { last = line }
        return last != line
      }) {
        try? channel.send(.progress, line)
      }
    }
    console.hasLeft = { channel.hasInput(within: 0) }
    let call = Result {
      try CommandTable.parse(
        Array(fields.dropFirst()),
        place: Arguments.Place(folder: fields.first ?? "/", home: folders.home))
    }
    console.wantsJSON = (try? call.get().wantsJSON) ?? false
    let status = console.conclude { try services.run(call.get().command, console: console) }
    try? channel.send(.exit, String(status))
  }

  private func attach(_ request: Channel.Message, from channel: Channel) {
    guard request.files.count == 2 else { return }
    let handle = ScreenSession.Handle(input: request.files[0], output: request.files[1])
    attaching.withLock { _ in
      screen.current?.dismiss(.takenOver)
      screen.withLock { $0 = handle }
    }
    let ending = ScreenSession.run(
      handle, player: self, channel: channel, request: request.requestFields)
    Thread.releaseFreeMemory()
    if ending.quitsPlayer { quit() }
    try? channel.send(
      .exit, String(ending.status), ending.message, handle.wasCutOff ? "cut off" : "")
    handle.finish()
    // Not before: a player that is quitting waits only for the screen it knows of to have its last word.
    screen.withLock { if $0 === handle { $0 = nil } }
    if ending.quitsPlayer { hold(channel) }
  }

  private func serveBus() {
    let (changes, found) = (Doorbell(), Monitor<(song: Int, cover: FilePath?)?>(nil))
    let player = MPRISService.Player(
      status: { [services] in services.queue.status },
      cover: { [services] song in
        if let known = found.current, known.song == song.id { return known.cover }
        found.withLock { $0 = (song.id, nil) }
        services.artwork.send { artwork in
          guard found.current?.song == song.id, let cover = artwork.cover(of: song) else { return }
          found.withLock { if $0?.song == song.id { $0 = (song.id, cover) } }
          changes.ring()
        }
        return nil
      },
      perform: { [self] command in
        guard command != .quit else { return quit() }
        let done = Promise<Reply>()
        services.submit(command) { done.resolve($0.mapError { $0 }) }
        _ = try done.wait(seconds: 2)
      })
    guard let bus = MPRISService(player) else { return }
    withExtendedLifetime(services.notices.subscribe { if $0 == .playerChanged { changes.ring() } })
    {
      bus.run(changes: changes)
    }
  }
}
