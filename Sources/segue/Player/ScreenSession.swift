import Glibc
import SegueCore
import SegueRemote
import SegueScreens
import SegueServices
import SegueSystem
import SegueTerminal

/// The time that one terminal is attached: events in, frames out. This is the only thread that the
/// terminal can block.
final class ScreenSession {
  /// The signal that breaks a blocked write.
  static let interruption: Int32 = SIGUSR1
  /// The themes that are built in need this many.
  private static let coloursForAllThemes: Int = 256

  private let services: Services
  private let channel: Channel
  private let inbox: ScreenInbox
  private let terminal: Terminal
  private let config: Config
  private let effects: ScreenEffects
  private let covers: CoverGallery
  private let video: VideoProjector
  private var state: ScreenState

  /// Returns when the session has ended and the terminal is as it was found.
  static func run(
    _ handle: Handle, player: PlayerProcess, channel: Channel, request: ScreenRequest
  ) -> Ending {
    do {
      let session = try ScreenSession(handle, player: player, channel: channel, request: request)
      defer {
        session.terminal.suspend()
        handle.willCloseTerminal()
      }
      return session.run()
    } catch {
      handle.willCloseTerminal()
      let isPlaying = player.services.queue.status.state == .playing
      let message = Failure(error).message
      return Ending(message: message, status: ExitStatus.failure, quitsPlayer: !isPlaying)
    }
  }

  // MARK: Starting

  private init(
    _ handle: Handle, player: PlayerProcess, channel: Channel, request: ScreenRequest
  ) throws {
    self.channel = channel
    services = player.services
    inbox = handle.inbox
    config = Config(readingFrom: player.folders.configFile)

    var setup = try Self.setup(for: request, player: player, config: config)
    terminal = try Terminal(
      input: handle.input,
      output: handle.output,
      environment: request.environment,
      usesMouse: config.usesMouse
    )
    Self.adapt(&setup, to: terminal)
    state = ScreenState(setup)
    effects = ScreenEffects(services: services, inbox: inbox, resolver: setup.resolver)
    covers = CoverGallery(services: services, inbox: inbox)
    video = VideoProjector(queue: services.queue, inbox: inbox)

    terminal.askAboutItself()
    if let problem = Failure(summarising: config.problems.map { Failure($0) }) {
      inbox.post(.warning(problem))
    }
    if let play = try Opening(request.words, resolver: setup.resolver)?.playCommand {
      effects.run(play)
      inbox.post(.open(.playing))
    }
  }

  private static func setup(
    for request: ScreenRequest, player: PlayerProcess, config: Config
  ) throws -> ScreenState.Setup {
    var setup = ScreenState.Setup()
    setup.config = config
    setup.resolver = PathResolver(folder: request.folder, home: player.folders.home)
    try player.services.library.read { database in
      setup.settings = try database.session.settings()
      setup.isLibraryEmpty = try database.songs.isEmpty()
    }
    if setup.isLibraryEmpty {
      setup.firstSteps.musicFolder = player.folders.music
      setup.firstSteps.otherPlayers = player.services.otherPlayers
    }
    return setup
  }

  private static func adapt(_ setup: inout ScreenState.Setup, to terminal: Terminal) {
    setup.hasColour = terminal.colours > 0
    setup.isUnicode = terminal.isUnicode
    setup.showsPictures = setup.hasColour && setup.config.covers != .off
    if terminal.colours < coloursForAllThemes {
      setup.config.themes = setup.config.themes.map(\.forBasicColours)
    }
  }

  // MARK: The loop

  private func run() -> Ending {
    let subscription = services.notices.subscribe { [inbox] in inbox.pass($0) }
    defer { withExtendedLifetime(subscription) {} }
    services.queue.engine.checkServer()
    inbox.post(.progress(services.notices.progress))

    var input = [sizeEvent]
    var timeOfInput = Clock.now
    while true {
      let mail = inbox.take()
      if let ending = mail.ending { return ending }
      for event in events(for: mail) + input {
        handle(event)
      }

      let untilAnswerIsLate = timeOfInput + state.secondsToAwaitAnswer - Clock.now
      let holdsFrameBack = untilAnswerIsLate > 0
      if !holdsFrameBack { draw() }

      let woken = wait(seconds: holdsFrameBack ? untilAnswerIsLate : state.nextChange)
      if woken.terminal.hasHungUp { return endingAfterHangUp }
      input = terminal.readEvents()
      // More keys do not hold the same frame back for longer.
      if !input.isEmpty, !holdsFrameBack { timeOfInput = Clock.now }

      guard woken.launcher.isReady else { continue }
      switch channel.receiveEvent() {
      case .resize: redraw()
      case .suspend: suspend()
      case .resume: break
      case .hangUp: return endingAfterHangUp
      }
    }
  }

  private var endingAfterHangUp: Ending { Ending(quitsPlayer: !config.keepsPlaying) }

  private var sizeEvent: Event {
    let size = terminal.size
    return .resize(
      width: size.columns, height: size.rows, cell: size.cell.map(CellShape.init) ?? .usual)
  }

  /// Changes to the library come before the mail's events, so that a list is known to be outdated
  /// by the time that the command which changed it is heard to have finished.
  private func events(for mail: ScreenInbox.Mail) -> [Event] {
    var events: [Event] = [.tick(now: Clock.now, date: Clock.date), .status(services.queue.status)]
    if !mail.libraryChanges.isEmpty {
      events.append(effects.event(for: mail.libraryChanges))
    }
    return events + mail.events
  }

  /// Returns when the terminal, the launcher or the inbox has something, or the time is up.
  private func wait(seconds: Double?) -> (terminal: InputState, launcher: InputState) {
    let descriptors = [terminal.input, channel.socket.descriptor, inbox.doorbell.descriptor]
    let limit = [seconds, terminal.inputPatience].compactMap { $0 }.min()
    let states = waitForInput(descriptors, seconds: limit)
    return (terminal: states[0], launcher: states[1])
  }

  private func handle(_ event: Event) {
    for effect in update(&state, event) {
      if case .session(let own) = effect {
        perform(own)
      } else if let answer = effects.perform(effect) {
        handle(answer)
      }
    }
  }

  private func perform(_ effect: SessionEffect) {
    switch effect {
    case .quit: inbox.end(.quit)
    case .detach: inbox.end(.detached)
    case .suspend: suspend()
    case .redraw: redraw()
    }
  }

  // MARK: The terminal

  private func draw() {
    let bands = state.spectrumBands
    if bands > 0 {
      handle(.spectrum(services.queue.engine.status.spectrum(at: Clock.now, bands: bands)))
    }
    let grid = view(state)
    let style = terminal.pictureStyle(config.covers)
    let stills = covers.pictures(for: grid.pictures, style: style)
    let frame = video.pictures(
      for: grid.pictures, style: style, takesAnother: terminal.takesAnotherFrame)
    terminal.draw(grid, pictures: stills.merging(frame) { still, _ in still })
  }

  private func redraw() {
    terminal.measure()
    handle(sizeEvent)
  }

  /// Returns when the launcher goes on, or the session ends. The music plays on meanwhile.
  private func suspend() {
    video.stop()
    terminal.suspend()
    channel.send(answer: .suspend)
    while !inbox.isEnded {
      let descriptors = [channel.socket.descriptor, inbox.endBell.descriptor]
      let launcher = waitForInput(descriptors, seconds: nil)[0]
      guard launcher.isReady else { continue }
      switch channel.receiveEvent() {
      case .resume:
        terminal.resume()
        return redraw()
      case .hangUp:
        inbox.end(endingAfterHangUp)
      case .resize, .suspend:
        break
      }
    }
  }
}
