import SegueAudio
import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// Holds the `PlaybackState`, feeds it requests and events, and carries out its effects. It decides
/// nothing itself.
///
/// Nothing on its thread waits for a music file or for the library's writer: the engine opens the
/// files, and the keeper does the writing.
package actor QueueActor: ThreadedActor {
  private static let wakeTimer: String = "wake"
  /// How long quitting waits for the music to fade out.
  private static let fadeOutSeconds: Double = 0.5

  package nonisolated let thread: SerialThread = SerialThread("queue")
  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    thread.asUnownedSerialExecutor()
  }

  package nonisolated let keeper: SessionKeeper
  private nonisolated let link: EngineLink
  private nonisolated let published: Monitor<PlayerStatus> = Monitor(PlayerStatus())
  private let library: Library
  private let notices: Notices
  private let network: NetworkOptions
  private let offlineCopies: FilePath
  private let secrets: Secrets
  private let recheck: @Sendable (FilePath) -> Void
  private let mix: @Sendable (MixOrder) throws -> Mix

  private var state: PlaybackState
  /// The engine's number for the last load or stop. Events with another are about the past.
  private var epoch: Int = 0
  private var audience: Audience = Audience()
  private var subscription: Notices.Subscription?

  /// Takes up where the last run left off, paused. `recheck` asks for a scan of a file, and `mix`
  /// chooses for autoplay.
  init(
    engine link: EngineLink,
    library: Library,
    folders: Folders,
    config: Config,
    notices: Notices,
    role: Role,
    recheck: @escaping @Sendable (FilePath) -> Void,
    mix: @escaping @Sendable (MixOrder) throws -> Mix
  ) throws {
    self.link = link
    self.library = library
    self.notices = notices
    self.recheck = recheck
    self.mix = mix
    network = config.network
    offlineCopies = folders.offlineCopies
    secrets = Secrets(in: folders, config: config)

    keeper = try SessionKeeper(library: library, notices: notices, owns: role.ownsSession)
    let settings = keeper.initial.settings

    state = PlaybackState(
      queue: keeper.initial.queue,
      modes: settings.modes(under: config),
      isRunning: role == .player,
      random: SeededRandom(seed: UInt64.random(in: .min ... .max)))
    try ask { $0.start(with: .started(position: settings.position, heard: settings.heard)) }
  }

  package nonisolated var engine: Engine { link.engine }

  /// The player right now. It waits for nothing, so any thread may read it often.
  package nonisolated var status: PlayerStatus { published.current.completed(by: link.audible) }

  var queue: PlayQueue { state.queue }

  var snapshot: QueueSnapshot {
    let status = status
    return QueueSnapshot(queue: state.queue, position: status.position, state: status.state)
  }

  @discardableResult
  func carryOut(_ request: PlaybackRequest) throws -> PlaybackOutcome {
    let response = try state.carryOut(request, in: surroundings)
    response.effects.forEach(perform)
    return response.outcome
  }

  func react(to event: PlaybackEvent) {
    state.react(to: event, in: surroundings).forEach(perform)
  }

  /// Goes back to an earlier queue, and gives the snapshot that takes that back.
  func restore(_ earlier: QueueSnapshot) throws -> QueueSnapshot {
    var replaced = snapshot
    replaced.isLeftByEdit = earlier.isLeftByEdit
    try carryOut(.restore(earlier))
    return replaced
  }

  /// Starts a record of how the queue plays from here on.
  func hear() -> Hearing {
    audience.join(isOver: !link.audible.isPlaying)
  }

  /// Saves where the listener was, and fades the music out.
  func shutDown() {
    react(to: .quitting)
    subscription = nil
    _ = try? engine.close().wait(seconds: Self.fadeOutSeconds)
  }

  private var surroundings: Surroundings {
    Surroundings(
      now: link.now,
      audible: link.audible,
      songs: library,
      network: network,
      offlineCopies: offlineCopies,
      secrets: secrets)
  }

  private func start(with firstEvent: PlaybackEvent) {
    link.listen { [weak self] event, epoch in
      self?.send { $0.receive(event, epoch: epoch) }
    }
    subscription = notices.subscribe { [weak self] notice in
      guard case .libraryChanged(let changes) = notice else { return }
      guard changes.intersects(.affectingPlayback) else { return }
      self?.send { $0.react(to: .libraryChanged(changes)) }
    }
    react(to: firstEvent)
  }

  private func receive(_ event: EngineEvent, epoch eventEpoch: Int) {
    guard eventEpoch == epoch || event.outlastsItsEpoch else { return }
    react(to: .engine(event))
  }

  private func perform(_ effect: PlaybackEffect) {
    switch effect {
    case .engine(let order): epoch = link.give(order) ?? epoch
    case .save(let change): keeper.save(change)
    case .publish: publish()
    case .post(let notice): notices.post(notice)
    case .recheck(let path): recheck(path)
    case .chooseMore(let order): choose(order)
    case .reportFailure(let failure): audience.report(failure)
    case .reportEnd: audience.dismiss()
    case .wake(let time): wake(at: time)
    }
  }

  private func publish() {
    let status = state.status
    published.withLock { $0 = status }
    notices.post(.playerChanged)
  }

  private func choose(_ order: MixOrder) {
    Thread.detach("autoplay") { [self, mix, notices] in
      var picks: [Pick] = []
      do {
        picks = try mix(order).picks
      } catch {
        notices.report(Failure(error).about("Autoplay cannot choose"))
      }
      send { [picks] in $0.react(to: .chosen(picks)) }
    }
  }

  private func wake(at time: Double?) {
    guard let time else { return thread.cancel(Self.wakeTimer) }
    send(Self.wakeTimer, after: time - link.now) { $0.react(to: .tick) }
  }
}

extension EngineEvent {
  /// Whether it still holds after another track has been loaded.
  fileprivate var outlastsItsEpoch: Bool {
    switch self {
    case .volumeChanged: true
    case .advanced, .finished, .ended, .changed, .interrupted: false
    }
  }
}
