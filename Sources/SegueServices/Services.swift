import SegueCore
import SegueMedia
import SegueSources
import SegueStore
import SegueSystem

/// Wires the parts together over one library, and hands each command to the part that owns it.
package final class Services: Sendable {
  /// How long a key of the transport waits for the position that it leads to to be stored.
  private static let transportSaveSeconds: Double = 0.03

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
  private let analyst: Analyst
  private let accounts: ServerAccounts
  private let servers: ServerSchedule
  private let backups: BackupSchedule
  private let scrobbling: Scrobbling
  private let milestones: MilestoneWatch?
  private let editor: Editor
  private let dispatcher: Dispatcher = Dispatcher()
  private let config: Config
  private let role: Role

  package init(folders: Folders, config: Config, helperProgram: FilePath?, role: Role) throws {
    self.folders = folders
    self.config = config
    self.role = role

    library = try Library(path: folders.library)

    let secrets = Secrets(in: folders, config: config)
    let access = SourceAccess(library: library, helperProgram: helperProgram, secrets: secrets)
    jobs = JobRunner(notices: notices)
    backups = BackupSchedule(library: library, notices: notices)
    copies = OfflineCopies(
      library: library, folders: folders, access: access, jobs: jobs, notices: notices)
    let followed = FollowedPlaylists(
      library: library, home: folders.home, helperProgram: helperProgram)
    importer = ImportActor(
      library: library, access: access, playlists: followed, jobs: jobs, copies: copies,
      notices: notices)
    accounts = ServerAccounts(library: library, secrets: secrets)
    servers = ServerSchedule(
      importer: importer, jobs: jobs, notices: notices, syncsUnasked: config.watchesSources)

    analyst = Analyst(
      library: library, folders: folders, helperProgram: helperProgram, jobs: jobs, notices: notices
    )

    queue = try QueueActor(
      engine: .toSoundServer(cachingIn: folders.streams),
      library: library,
      folders: folders,
      config: config,
      notices: notices,
      role: role,
      recheck: { [importer] path in importer.send { $0.noteChanges(at: [path]) } },
      mix: { [library, analyst] order in
        try library.read { try analyst.mixer(in: $0).mix(order) }
      })

    scrobbling = Scrobbling(
      library: library, tokens: ScrobbleTokens(in: folders, config: config), notices: notices)
    milestones =
      role == .player
      ? MilestoneWatch(of: queue, scrobbling: scrobbling, hooks: config.hooks, notices: notices)
      : nil

    let lists = ListLoader(queue: { [queue] in queue.status.queue })
    search = SearchActor(library: library, lists: lists, notices: notices)
    artwork = ArtworkActor(folders: folders, helperProgram: helperProgram, secrets: secrets)
    finder = SongFinder(
      library: library, lists: lists, home: folders.home, helperProgram: helperProgram,
      playing: { [queue] in queue.status.song?.id })
    editor = Editor(
      library: library,
      queue: queue,
      jobs: jobs,
      notices: notices,
      history: History(),
      helperProgram: helperProgram,
      offersUndo: role == .player)
  }

  /// Starts what the player does unasked, once the first screen is out of the way.
  package func startBackgroundWork() {
    guard !library.isReadOnly else { return }
    importer.send("start", after: 0.3) { [config, copies, analyst, servers, notices] importer in
      importer.start(watching: config.watchesSources)
      servers.start()
      do { try copies.catchUp() } catch { notices.report(error) }
      analyst.keepUp(on: importer.thread)
    }
    do { try scrobbling.start() } catch { notices.report(error) }
    backups.start(on: importer.thread)
  }

  /// Saves where the listener was and fades the music out.
  package func shutDown() {
    milestones?.noteQuitting()
    defer { milestones?.finish() }
    do {
      try jobs.cancelAll()
      try queue.ask { $0.shutDown() }
      try queue.keeper.flush()
      try accounts.forgetRemovedOnes()
    } catch {
      Log.write("While quitting: \(error)")
    }
  }

  /// Those that the listener could move in from.
  package var otherPlayers: [OtherPlayer] { OtherPlayer.present(in: folders) }

  /// Keeps a small setting of the screen's until the next start.
  package func remember(_ name: String, _ value: String) {
    queue.keeper.save(settings: [name: value])
  }
}

// MARK: - Commands

extension Services {
  /// Carries out a command and returns when it is done. Call it from any thread but an actor's.
  package func run(_ command: Command, console: Console) throws -> Reply {
    let reply = try route(command, console: console, editor: editor)
    try confirm(command, console: console)
    if command.mayChangeMarks { try servers.sendMarksNow(cancellingLateOnes: role != .player) }
    return reply
  }

  /// Returns once what a command has done to the session is stored.
  private func confirm(_ command: Command, console: Console) throws {
    guard let part = command.partOfSession else { return }
    do {
      try queue.keeper.confirm(within: part == .position ? Self.transportSaveSeconds : nil)
    } catch {
      let failure = Failure(error).about("It is done, but could not be saved")
      // Music plays on a full disk too.
      guard part == .position || part == .music else { throw failure }
      console.warn(failure.message)
    }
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
      let result = Result { try route(command, console: unwaitingConsole, editor: editor) }
      editor.reservedTurn.map(editor.history.close)
      guard case .success = result, command.partOfSession?.isQueueEdit == true else {
        return finish(result.mapError(Failure.init))
      }
      dispatcher.confirm { [self] in
        let confirmation = Result { try confirm(command, console: unwaitingConsole) }
        finish(confirmation.flatMap { result }.mapError(Failure.init))
      }
    }
  }

  private var unwaitingConsole: Console {
    var console = Console()
    console.waits = false
    console.warn = { [notices] in notices.post(.message($0, isError: true)) }
    return console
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
    let mixes = MixCommands(
      library: library, queue: queue, editor: editor, finder: finder, analyst: analyst)
    let playback = PlaybackCommands(
      queue: queue, library: library, editor: editor, finder: finder, mixes: mixes)
    let undo = UndoCommands(editor: editor, importer: importer)
    let playlists = PlaylistCommands(
      library: library, editor: editor, finder: finder, playback: playback)
    let sources = SourceCommands(
      library: library, folders: folders, editor: editor, importer: importer, copies: copies,
      playlists: playlists, accounts: accounts, jobs: jobs, notices: notices)
    switch command {
    case .playback(let command):
      return try playback.run(command, console: console)
    case .queue(let command):
      return try playback.run(command, console: console)
    case .playlist(let command):
      return try playlists.run(command, console: console)
    case .song(let command):
      let songs = SongCommands(
        library: library, editor: editor, finder: finder, copies: copies)
      return try songs.run(command, console: console)
    case .station(let command):
      let stations = StationCommands(
        library: library, editor: editor, finder: finder, playback: playback)
      return try stations.run(command, console: console)
    case .source(let command):
      let reply = try sources.run(command, console: console)
      if role == .guest, command.dropsSource { try accounts.forgetRemovedOnes() }
      if role == .guest, command.imports { try analyst.finishFewNewSongs(console: console) }
      return reply
    case .moveIn(let move):
      let mover = Mover(
        library: library, folders: folders, editor: editor, finder: finder, sources: sources)
      return try mover.run(move, console: console)
    case .scrobble(let command):
      return try scrobbling.run(command, console: console)
    case .analysis(let command):
      return try analyst.run(command, console: console)
    case .report(let command):
      let reports = ReportCommands(
        library: library, lists: search.lists, queue: queue, finder: finder, mixes: mixes,
        artwork: artwork, notices: notices)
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

extension SourceCommand {
  fileprivate var imports: Bool {
    switch self {
    case .add, .importRows, .demo, .rescan, .relocate: true
    case .addServer, .index, .remove, .cleanUp, .cancel: false
    }
  }

  fileprivate var dropsSource: Bool {
    switch self {
    case .remove, .relocate: true
    case .add, .addServer, .importRows, .demo, .rescan, .index, .cleanUp, .cancel: false
    }
  }
}

extension Command {
  /// Whether a server may have something to hear of afterwards.
  fileprivate var mayChangeMarks: Bool {
    if case .song = self { true } else { self == .undo || self == .redo }
  }
}
