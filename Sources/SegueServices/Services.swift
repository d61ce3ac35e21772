import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// The actors and the library under them, and the one place where commands are carried out.
package final class Services: Sendable {
  package let library: Library
  package let folders: Folders
  package let notices: Notices = Notices()
  package let queue: QueueActor
  package let search: SearchActor
  package let importer: ImportActor
  package let artwork: ArtworkActor
  let copier: CopyActor
  let history: Monitor<History> = Monitor(History())
  let helperProgram: FilePath?
  let isPlayer: Bool
  private let config: Config
  private let commands: SerialThread = SerialThread("commands")

  /// Without `isPlayer`, it is only here to carry out one command in place.
  package init(folders: Folders, config: Config, helperProgram: FilePath?, isPlayer: Bool) throws {
    (self.folders, self.config, self.helperProgram, self.isPlayer) = (
      folders, config, helperProgram, isPlayer
    )
    library = try Library(path: folders.library)
    let copier = CopyActor(library: library, folder: folders.offlineCopies, notices: notices)
    let importer = ImportActor(library: library, notices: notices, helperProgram: helperProgram) {
      copier.send { $0.copyWhatIsDue() }
    }
    let queue = try QueueActor(
      engine: .toSoundServer(cachingIn: folders.streams),
      library: library, folders: folders, config: config, notices: notices, isRunning: isPlayer
    ) { path in
      importer.send { $0.noteChanges(at: [path]) }
    }
    (self.copier, self.importer, self.queue) = (copier, importer, queue)
    search = SearchActor(library: library, notices: notices) { queue.status.queue }
    artwork = ArtworkActor(folders: folders, helperProgram: helperProgram)
  }

  /// Starts what the player does unasked, once the first screen is out of the way.
  package func startBackgroundWork() {
    guard !library.isReadOnly else { return }
    importer.send("start", after: 0.3) { [config] in $0.start(watching: config.watchesSources) }
    copier.send("start", after: 0.3) { $0.copyWhatIsDue() }
    scheduleBackup(after: 20)
  }

  /// Saves where the listener was and fades the music out.
  package func shutDown() {
    importer.send { $0.cancel() }
    try? queue.ask { $0.shutDown() }
    try? queue.keeper.flush()
  }

  /// Carries out a command and returns when it is done. It may be called from any thread but an actor's.
  package func run(_ command: Command, console: Console) throws -> Reply {
    let reply: Reply
    switch command {
    case .playback(let command): reply = try playback.run(command, console: console)
    case .queue(let command): reply = try playback.run(command, console: console)
    case .playlist(let command): reply = try run(command, console: console)
    case .source(let command): reply = try run(command, console: console)
    case .song(let command): reply = try run(command, console: console)
    case .report(let command): return try run(command, console: console)
    case .undo, .redo: reply = try step(back: command == .undo)
    case .quit, .tool, .screen: throw Failure.usage("That command does not work from here")
    }
    if console.waits { try queue.keeper.flush() }
    // The player backs up in the background. Without one, that is done here, unless it would be slow.
    if !isPlayer, let size = try? FileSystem.status(library.path).stamp.size, size < 32 << 20 {
      backUp()
    }
    return reply
  }

  /// Carries out commands in the order given, and tells the outcome as a notice.
  package func submit(
    _ command: Command, then finish: @escaping @Sendable (Result<Reply, Failure>) -> Void = { _ in }
  ) {
    let work: @Sendable () -> Void = { [self] in
      var console = Console()
      console.waits = false
      console.warn = { [notices] in notices.post(.message($0, isError: true)) }
      finish(Result { try run(command, console: console) }.mapError(Failure.init))
    }
    if command.mayWaitOnFiles { Thread.detach("command", work) } else { commands.perform(work) }
  }

  /// Keeps a small setting of the screen's until the next start.
  package func remember(_ name: String, _ value: String) {
    queue.keeper.save(settings: [name: value])
  }

  private func backUp() {
    guard !library.isReadOnly else { return }
    do { try Backups(library: library.path).makeIfDue() } catch {
      Log.write("No backup was made: \(error)")
    }
  }

  private func scheduleBackup(after seconds: Double) {
    commands.schedule("backup", after: seconds) { [weak self] in
      guard let self else { return }
      Thread.detach("backup", background: true) { self.backUp() }
      scheduleBackup(after: 1800)
    }
  }
}

extension Command {
  /// Whether it touches the listener's files, which may lie on a mount that hangs.
  fileprivate var mayWaitOnFiles: Bool {
    switch self {
    case .source(.cancel): false
    case .source, .playlist(.importFile), .playlist(.export), .playlist(.add(_, .paths)),
      .song(.edit(_, _, true)),
      .song(.edit(.paths, _, _)),
      .queue(.play(.paths, _, _)), .queue(.add(.paths, _)), .playback(.device):
      true
    default: false
    }
  }
}
