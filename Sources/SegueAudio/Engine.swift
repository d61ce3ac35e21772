import SegueCore
import SegueMedia
import SegueSystem

/// Plays tracks.
///
/// Any thread may command it and none waits: orders are carried out in turn on the output thread,
/// and `status` shows their effect at once.
///
/// Each `load` and `stop` begins a new epoch. Events carry theirs, so that the owner can ignore
/// those about tracks that it has since replaced.
package final class Engine: Sendable {
  enum Order: Sendable {
    case load(Load)
    case follow(entry: EntryID, with: [Track])
    case setPlaying(Bool)
    case stop(epoch: Int)
    case setEffects(Effects)
    case setStream(StreamSettings)
    case checkServer
    case close(Promise<Bool>)
  }

  struct Load: Sendable {
    let track: Track
    let upcoming: [Track]
    let isPlaying: Bool
    let fadesIn: Bool
    let epoch: Int
  }

  /// All that passes between the output thread and the others.
  struct Shared {
    /// An order stays here until the status that it led to has been published.
    var orders: [Order] = []
    var status: EngineStatus = EngineStatus()
    var epoch: Int = 0
  }

  private static let orderPatienceSeconds: Double = 0.5

  let shared: Monitor<Shared> = Monitor(Shared())
  private let sink: any Sink

  /// The caller steps an `Output` itself, as tests do on a manual clock.
  init(sink: any Sink) {
    self.sink = sink
  }

  /// Plays through the user's sound server. Events come on the output thread.
  package convenience init(
    cache: StreamCache?, onEvent: @escaping @Sendable (EngineEvent, _ epoch: Int) -> Void
  ) {
    self.init(sink: PulseSink())
    Thread.detach("output") { [shared, sink] in
      Output(shared: shared, sink: sink, cache: cache, onEvent: onEvent).run()
    }
  }

  package var status: EngineStatus { shared.withLock { $0.status } }

  /// Cuts to a track, and gives the new epoch. Nothing is opened until it is to play.
  @discardableResult
  package func load(
    _ track: Track, upcoming: [Track], playing: Bool, fadesIn: Bool = false
  ) -> Int {
    submit { shared in
      shared.epoch += 1
      shared.status.state = playing ? .playing : .paused
      shared.status.waitingReason = nil
      shared.status.hasSounded = false
      shared.status.anchor = .resting(at: track.start)
      let load = Load(
        track: track, upcoming: upcoming, isPlaying: playing, fadesIn: fadesIn, epoch: shared.epoch)
      return .load(load)
    }
  }

  /// Says what comes after an entry. It is ignored if that entry is no longer the audible one.
  package func follow(entry: EntryID, with upcoming: [Track]) {
    submit { _ in .follow(entry: entry, with: upcoming) }
  }

  /// Pauses or resumes. It does nothing while stopped.
  package func setPlaying(_ isPlaying: Bool) {
    submit { [sink] shared in
      let isChange =
        switch shared.status.state {
        case .playing, .waiting: !isPlaying
        case .paused: isPlaying
        case .stopped: false
        }
      if isChange {
        shared.status.anchor = .resting(at: shared.status.position(at: sink.now))
        shared.status.state = isPlaying ? .playing : .paused
        shared.status.waitingReason = nil
      }
      return .setPlaying(isPlaying)
    }
  }

  /// Forgets all tracks, and gives the new epoch.
  @discardableResult
  package func stop() -> Int {
    submit { shared in
      shared.epoch += 1
      shared.status = EngineStatus(soundProblem: shared.status.soundProblem)
      return .stop(epoch: shared.epoch)
    }
  }

  package func setEffects(_ effects: Effects) {
    submit { _ in .setEffects(effects) }
  }

  package func setStream(_ settings: StreamSettings) {
    submit { _ in .setStream(settings) }
  }

  /// Finds out whether there is a sound server, for `status` to tell.
  package func checkServer() {
    submit { _ in .checkServer }
  }

  /// Waits until the orders given so far have been carried out, or for a short while.
  package func waitForOrders() {
    shared.wait(seconds: Self.orderPatienceSeconds) { $0.orders.isEmpty }
  }

  /// Fades out and ends the output thread. The promise is kept once all is quiet.
  @discardableResult
  package func close() -> Promise<Bool> {
    let quiet = Promise<Bool>()
    stop()
    submit { _ in .close(quiet) }
    return quiet
  }

  /// Queues an order and shows its effect under one lock. Gives the epoch that it belongs to.
  @discardableResult
  private func submit(_ makeOrder: (inout Shared) -> Order) -> Int {
    defer { sink.wake() }
    return shared.withLock { shared in
      let order = makeOrder(&shared)
      shared.orders.append(order)
      return shared.epoch
    }
  }
}
