import Glibc
import SegueCore
import SegueRemote
import SegueScreens
import SegueServices
import SegueSystem
import SegueTerminal

/// The time that one terminal is attached: events in, frames out. This is the only thread that the terminal can block.
final class ScreenSession {
  struct Ending: Sendable {
    var message: String = ""
    var status: Int = 0
    var quitsPlayer: Bool = false

    static let quit: Ending = Ending(quitsPlayer: true)
    static let detached: Ending = Ending(
      message: "Segue plays on. \"segue\" brings it back, and \"segue quit\" ends it.")
    static let takenOver: Ending = Ending(message: "Segue is now on another terminal.")
  }

  /// What other threads hold of a session.
  final class Handle: Sendable {
    fileprivate let inbox: ScreenInbox = ScreenInbox()
    fileprivate let input: Int32
    fileprivate let output: Int32
    private let thread: pthread_t = pthread_self()
    private let state: Monitor<(isOpen: Bool, isOver: Bool, wasCutOff: Bool)> = Monitor(
      (true, false, false))

    init(input: File, output: File) {
      (self.input, self.output) = (dup(input.descriptor), dup(output.descriptor))
    }

    var wasCutOff: Bool { state.current.wasCutOff }

    /// Returns when the session is over. One that is stuck writing has its terminal swapped for /dev/null.
    func dismiss(_ ending: Ending) {
      inbox.end(ending)
      while !state.wait(seconds: 0.5, until: \.isOver) {
        state.withLock { state in
          guard state.isOpen, let null = try? File("/dev/null", flags: O_RDWR) else { return }
          for descriptor in [input, output] { dup2(null.descriptor, descriptor) }
          state.wasCutOff = true
          pthread_kill(thread, ScreenSession.interruption)
        }
      }
    }

    /// After this the descriptors' numbers may be given to other files.
    fileprivate func willClose() { state.withLock { $0.isOpen = false } }
    func finish() { state.update { $0.isOver = true } }
  }

  /// The signal that breaks a blocked write.
  static let interruption: Int32 = SIGUSR1
  /// How long a frame waits for the answer to a key, so that the two are drawn as one.
  private static let patience: Double = 0.04

  private let services: Services
  private let channel: Channel
  private let inbox: ScreenInbox
  private let terminal: Terminal
  private let environment: [String: String]
  private let config: Config
  private let effects: ScreenEffects
  private var state: ScreenState
  private var pictureAskedFor: (place: CellGrid.PicturePlace, style: PictureStyle)?

  static func run(_ handle: Handle, player: PlayerProcess, channel: Channel, request: ScreenRequest)
    -> Ending
  {
    do {
      let session = try ScreenSession(handle, player: player, channel: channel, request: request)
      defer {
        session.terminal.suspend()
        handle.willClose()
      }
      return session.run()
    } catch {
      handle.willClose()
      return Ending(
        message: Failure(error).message, status: 1,
        quitsPlayer: player.services.queue.status.state != .playing)
    }
  }

  private init(_ handle: Handle, player: PlayerProcess, channel: Channel, request: ScreenRequest)
    throws
  {
    (services, self.channel, inbox) = (player.services, channel, handle.inbox)
    environment = request.environment
    config = Config(readingFrom: player.folders.configFile)
    var setup = ScreenState.Setup()
    (setup.config, setup.place) = (
      config, PathResolver(folder: request.folder, home: player.folders.home)
    )
    (setup.settings, setup.isLibraryEmpty) = try services.library.read {
      (try $0.session.settings(), try $0.songs.isEmpty())
    }
    setup.musicFolder = setup.isLibraryEmpty ? player.folders.music : nil
    terminal = try Terminal(
      input: handle.input, output: handle.output, environment: environment,
      usesMouse: config.usesMouse)
    (setup.hasColour, setup.isUnicode, setup.showsPictures) = (
      terminal.colours > 0, terminal.isUnicode, terminal.colours > 0 && config.covers != .off
    )
    if terminal.colours < 256 { setup.config.themes = config.themes.map(\.forBasicColours) }
    // The Linux console would print the questions.
    if setup.hasColour, !["linux", "vt"].contains(where: (environment["TERM"] ?? "").hasPrefix) {
      terminal.askAboutItself()
    }
    state = ScreenState(setup)
    effects = ScreenEffects(services: services, inbox: inbox, place: setup.place)
    if let problem = Failure(summarising: config.problems.map { Failure($0) }) {
      inbox.post(.message(problem.message, isError: true))
    }
    if let play = try Opening(request.words, resolver: setup.place)?.playCommand() {
      effects.perform(.run(play))
      inbox.post(.open(.playing))
    }
  }

  private func run() -> Ending {
    let subscription = services.notices.subscribe { [inbox] in inbox.pass($0) }
    defer { withExtendedLifetime(subscription) {} }
    services.queue.engine.checkServer()
    inbox.post(.progress(services.notices.progress))
    var (input, lastInput) = (
      [Event.resize(width: terminal.size.columns, height: terminal.size.rows)], Clock.now
    )
    while true {
      let mail = inbox.take()
      if let ending = mail.ending { return ending }
      var events: [Event] = [
        .tick(now: Clock.now, date: Clock.date), .status(services.queue.status),
      ]
      if mail.hasLibraryChanged {
        events.append(
          .libraryChanged(isEmpty: (try? services.library.read { try $0.songs.isEmpty() }) ?? false)
        )
      }
      for event in events + mail.events + input { handle(event) }
      let holdBack = state.expectsAnswer ? lastInput + Self.patience - Clock.now : 0
      if holdBack <= 0 { draw() }
      let untilDrawing = holdBack > 0 ? holdBack : state.nextChange
      let ready = waitForInput(
        [terminal.input, channel.socket.descriptor, inbox.doorbell.descriptor],
        seconds: [untilDrawing, terminal.inputPatience].compactMap(\.self).min())
      if ready[0].hasHungUp { return hungUp }
      input = terminal.readEvents()
      if !input.isEmpty, holdBack <= 0 { lastInput = Clock.now }
      guard ready[1].isReady else { continue }
      switch channel.receiveEvent() {
      case .resize: redraw()
      case .suspend: suspend()
      case .resume: break
      case .hangUp: return hungUp
      }
    }
  }

  private var hungUp: Ending { Ending(quitsPlayer: !config.keepsPlaying) }

  private func handle(_ event: Event) {
    for effect in update(&state, event) {
      switch effect {
      case .quit: inbox.end(.quit)
      case .detach: inbox.end(.detached)
      case .suspend: suspend()
      case .redraw: redraw()
      default: if let answer = effects.perform(effect) { handle(answer) }
      }
    }
  }

  private func draw() {
    if state.spectrumBands > 0 {
      handle(
        .spectrum(services.queue.engine.status.spectrum(at: Clock.now, bands: state.spectrumBands)))
    }
    let grid = view(state)
    let style = PictureStyle(config.covers, terminal: terminal, environment: environment)
    if let place = grid.picture, place != pictureAskedFor?.place || style != pictureAskedFor?.style
    {
      pictureAskedFor = (place, style)
      effects.render(place, style: style)
    }
    terminal.draw(grid, picture: inbox.picture.current)
  }

  private func redraw() {
    terminal.measure()
    handle(.resize(width: terminal.size.columns, height: terminal.size.rows))
  }

  /// The music goes on while the launcher is stopped.
  private func suspend() {
    terminal.suspend()
    channel.send(answer: .suspend)
    while !inbox.isEnded {
      guard
        waitForInput([channel.socket.descriptor, inbox.endBell.descriptor], seconds: nil)[0].isReady
      else {
        continue
      }
      let event = channel.receiveEvent()
      if event == .hangUp { inbox.end(hungUp) }
      guard event == .resume else { continue }
      terminal.resume()
      return redraw()
    }
  }
}
