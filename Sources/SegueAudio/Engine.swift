import SegueCore
import SegueMedia
import SegueSystem

package enum EngineEvent: Equatable, Sendable {
  /// The engine went on to the next track by itself.
  case advanced(Track)
  /// A track was heard to its end, or as far as a failure allowed.
  case finished(Track, Failure?)
  /// There are no more tracks.
  case ended
  /// The state, the reason for waiting, the duration or a broadcast's title is new.
  case changed
  /// The engine paused by itself, for this reason.
  case interrupted(String)
  case volumeChanged(Int, isMuted: Bool)
}

/// What is audible.
package struct EngineStatus: Sendable {
  package var state: PlayState = .stopped
  package var waitingReason: WaitingReason?
  package var isWaitingForFile: Bool { waitingReason == .readingFile }
  package var soundProblem: String?
  /// Whether anything has been heard since the last `load`.
  package var hasSounded: Bool = false
  package var duration: Double?
  /// Set for a broadcast, and empty while it names nothing.
  package var liveTitle: String?
  /// The position at a time, from which it runs on at a speed, though never past what the sink has been given.
  var anchor: (position: Double, time: Double, speed: Double, limit: Double) = (0, 0, 0, 0)
  var timeline: Timeline = Timeline()

  package func position(at time: Double) -> Double {
    min(
      anchor.position + max(0, time - anchor.time) * anchor.speed,
      max(anchor.position, anchor.limit))
  }

  package func spectrum(at time: Double, bands: Int) -> [Float] {
    let sound =
      state == .playing
      ? timeline.samples(after: max(0, time - anchor.time), count: Spectrum.frames) : nil
    return sound.map { Spectrum.levels(of: $0, bands: bands) } ?? Array(repeating: 0, count: bands)
  }
}

/// Plays tracks. Any thread may command it and none waits: commands are carried out in order on the output thread,
/// and `status` shows their effect at once.
package final class Engine: Sendable {
  enum Order: Sendable {
    case load(Track, upcoming: [Track], playing: Bool, fadesIn: Bool, epoch: Int)
    case follow(entry: Int, with: [Track])
    case setPlaying(Bool)
    case stop(epoch: Int)
    case setEffects(Effects)
    case setStream(StreamSettings)
    case checkServer
    case close(Promise<Bool>)
  }

  struct Shared {
    var orders: [Order] = []
    var status: EngineStatus = EngineStatus()
    var epoch: Int = 0
  }

  let shared: Monitor<Shared> = Monitor(Shared())
  private let sink: any Sink

  /// The caller runs the output thread, as tests do on a manual clock.
  init(sink: any Sink) { self.sink = sink }

  /// Events come on the output thread, with the epoch of the `load` that they belong to.
  package convenience init(
    cache: StreamCache?, onEvent: @escaping @Sendable (EngineEvent, _ epoch: Int) -> Void
  ) {
    self.init(sink: PulseSink())
    Thread.detach("output") { [shared, sink] in
      let output = Output(shared: shared, sink: sink, cache: cache, onEvent: onEvent)
      var events: [SinkEvent] = []
      while case let pause = output.step(events), !output.isClosed {
        events = sink.wait(seconds: pause)
      }
    }
  }

  package var status: EngineStatus { shared.withLock { $0.status } }

  /// Cuts to a track, and gives the new epoch. Nothing is opened until it is to play.
  @discardableResult
  package func load(_ track: Track, upcoming: [Track], playing: Bool, fadesIn: Bool = false) -> Int
  {
    submit { shared in
      shared.epoch += 1
      (shared.status.state, shared.status.waitingReason, shared.status.hasSounded) = (
        playing ? .playing : .paused, nil, false
      )
      shared.status.anchor = (track.start, 0, 0, 0)
      return .load(
        track, upcoming: upcoming, playing: playing, fadesIn: fadesIn, epoch: shared.epoch)
    }
  }

  /// Says what comes after an entry. It is ignored if that entry is no longer the audible one.
  package func follow(entry: Int, with upcoming: [Track]) {
    submit { _ in .follow(entry: entry, with: upcoming) }
  }

  package func setPlaying(_ isPlaying: Bool) {
    submit { [sink] shared in
      if shared.status.state != .stopped, isPlaying == (shared.status.state == .paused) {
        shared.status.anchor = (shared.status.position(at: sink.now), 0, 0, 0)
        (shared.status.state, shared.status.waitingReason) = (isPlaying ? .playing : .paused, nil)
      }
      return .setPlaying(isPlaying)
    }
  }

  @discardableResult
  package func stop() -> Int {
    submit { shared in
      (shared.epoch, shared.status) = (
        shared.epoch + 1, EngineStatus(soundProblem: shared.status.soundProblem)
      )
      return .stop(epoch: shared.epoch)
    }
  }

  package func setEffects(_ effects: Effects) { submit { _ in .setEffects(effects) } }
  package func setStream(_ settings: StreamSettings) { submit { _ in .setStream(settings) } }

  /// Finds out whether there is a sound server, for `status` to tell.
  package func checkServer() { submit { _ in .checkServer } }

  /// Waits until the commands given so far have been carried out, or for a short while.
  package func settle() { shared.wait(seconds: 0.5) { $0.orders.isEmpty } }

  /// Fades out and ends the output thread. The promise is kept once all is quiet.
  @discardableResult
  package func close() -> Promise<Bool> {
    let done = Promise<Bool>()
    stop()
    submit { _ in .close(done) }
    return done
  }

  @discardableResult
  private func submit(_ order: (inout Shared) -> Order) -> Int {
    defer { sink.wake() }
    return shared.withLock { shared in
      let next = order(&shared)
      shared.orders.append(next)
      return shared.epoch
    }
  }
}
