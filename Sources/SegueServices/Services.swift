import SegueCore
import SegueSources
import SegueStore
import SegueSystem

/// Wires the parts together over one library, and hands each command to the part that owns it.
package final class Services: Sendable {
  /// How long a playback command waits for its effect to be stored, when the player is there to
  /// store it later. A long edit can keep the library's writer for seconds.
  private static let playbackSaveSeconds: Double = 0.05

  package let library: Library
  package let folders: Folders
  package let notices: Notices = Notices()
  package let queue: QueueActor
  package let search: SearchActor
  package let artwork: ArtworkActor
  package let finder: SongFinder

  let jobs: JobRunner
  private let importer: ImportActor
  private let copies: OfflineCopies
  private let backups: BackupSchedule
  private let editor: Editor
  private let dispatcher: Dispatcher = Dispatcher()
  private let config: Config
  private let isPlayer: Bool

  /// Without `isPlayer`, it is only here to carry out one command and end.
  package init(folders: Folders, config: Config, helperProgram: FilePath?, isPlayer: Bool) throws {
    self.folders = folders
    self.config = config
    self.isPlayer = isPlayer
    library = try Library(path: folders.library)

    let catalogs = Catalogs(library: library, helperProgram: helperProgram)
    jobs = JobRunner(notices: notices)
    backups = BackupSchedule(library: library)
    copies = OfflineCopies(
      library: library, folders: folders, catalogs: catalogs, jobs: jobs, notices: notices)
    importer = ImportActor(
      library: library, catalogs: catalogs, jobs: jobs, copies: copies, notices: notices)

    queue = try QueueActor(
      engine: .toSoundServer(cachingIn: folders.streams),
      library: library,
      folders: folders,
      config: config,
      notices: notices,
      isRunning: isPlayer,
      recheck: { [importer] path in importer.send { $0.noteChanges(at: [path]) } })

    let lists = ListLoader(queue: { [queue] in queue.status.queue })
    search = SearchActor(library: library, lists: lists, notices: notices)
    artwork = ArtworkActor(folders: folders, helperProgram: helperProgram)
    finder = SongFinder(
      library: library, lists: lists, home: folders.home, helperProgram: helperProgram)
    editor = Editor(
      library: library,
      queue: queue,
      jobs: jobs,
      notices: notices,
      history: History(),
      helperProgram: helperProgram,
      offersUndo: isPlayer)
  }

  /// Starts what the player does unasked, once the first screen is out of the way.
  package func startBackgroundWork() {
    guard !library.isReadOnly else { return }
    importer.send("start", after: 0.3) { [config, copies] importer in
      importer.start(watching: config.watchesSources)
      copies.copyWhatIsDue()
    }
    backups.start(on: importer.thread)
  }

  /// Saves where the listener was and fades the music out.
  package func shutDown() {
    do {
      try jobs.cancelAll()
      try queue.ask { $0.shutDown() }
      try queue.keeper.flush()
    } catch {
      Log.write("While quitting: \(error)")
    }
  }

  /// Keeps a small setting of the screen's until the next start.
  package func remember(_ name: String, _ value: String) {
    queue.keeper.save(settings: [name: value])
  }
}

// MARK: - Commands

extension Services {
  /// Carries out a command and returns when it is done. Call it from any thread but an actor's.
  package func run(_ command: Command, console: Console) throws -> Reply {
    try run(command, console: console, editor: editor)
  }

  private func run(_ command: Command, console: Console, editor: Editor) throws -> Reply {
    let reply = try route(command, console: console, editor: editor)
    if case .report = command { return reply }
    if console.waits {
      let mayBeStoredLater = isPlayer && command.onlyControlsPlayback
      try queue.keeper.flush(within: mayBeStoredLater ? Self.playbackSaveSeconds : nil)
    }
    if !isPlayer { backups.backUpIfQuick() }
    return reply
  }

  /// Carries out a command in its turn, and returns at once. Warnings come as notices.
  package func submit(
    _ command: Command,
    then finish: @escaping @Sendable (Result<Reply, Failure>) -> Void = { _ in }
  ) {
    var editor = editor
    // One that waits for files takes its turn later, or a hung mount would hold up every undo.
    if command.pace != .files { editor.reservedTurn = editor.history.openTurn() }
    let pace: @Sendable () -> Dispatcher.Pace = { [editor] in Self.pace(of: command, by: editor) }
    dispatcher.dispatch(pace: pace) { [self, editor] in
      var console = Console()
      console.waits = false
      console.warn = { [notices] in notices.post(.message($0, isError: true)) }
      let result = Result { try run(command, console: console, editor: editor) }
      editor.reservedTurn.map(editor.history.close)
      finish(result.mapError(Failure.init))
    }
  }

  /// Taking back an edit of the queue is one too, and waits for nothing.
  private static func pace(of command: Command, by editor: Editor) -> Dispatcher.Pace {
    guard command == .undo || command == .redo, let turn = editor.reservedTurn else {
      return command.pace
    }
    let direction: History.Direction = command == .undo ? .back : .forward
    return editor.history.isQueueEditNext(going: direction, in: turn) ? .immediate : .edit
  }

  private func route(_ command: Command, console: Console, editor: Editor) throws -> Reply {
    let playback = PlaybackCommands(queue: queue, library: library, editor: editor, finder: finder)
    let undo = UndoCommands(editor: editor, importer: importer)
    switch command {
    case .playback(let command):
      return try playback.run(command, console: console)
    case .queue(let command):
      return try playback.run(command, console: console)
    case .playlist(let command):
      let playlists = PlaylistCommands(
        library: library, editor: editor, finder: finder, playback: playback)
      return try playlists.run(command, console: console)
    case .song(let command):
      let songs = SongCommands(
        library: library, editor: editor, finder: finder, copies: copies, jobs: jobs)
      return try songs.run(command, console: console)
    case .source(let command):
      let sources = SourceCommands(
        library: library, folders: folders, editor: editor, importer: importer, copies: copies,
        jobs: jobs, notices: notices)
      return try sources.run(command, console: console)
    case .report(let command):
      let reports = ReportCommands(
        library: library, lists: search.lists, queue: queue, notices: notices)
      return try reports.run(command, console: console)
    case .undo:
      return try undo.run(.back, console: console)
    case .redo:
      return try undo.run(.forward, console: console)
    case .quit, .tool, .screen:
      throw Failure.usage("That command does not work from here")
    }
  }
}
