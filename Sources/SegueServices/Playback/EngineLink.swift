import SegueAudio
import SegueCore
import SegueMedia
import SegueSystem

/// An engine, the clock that it runs on, and its events, for an owner that is made after it.
final class EngineLink: Sendable {
  typealias Listener = @Sendable (EngineEvent, _ epoch: Int) -> Void

  let engine: Engine
  private let clock: @Sendable () -> Double
  private let listener: Monitor<Listener?>

  /// `makeEngine` is given the function that the engine must call with its events.
  init(clock: @escaping @Sendable () -> Double, makeEngine: (@escaping Listener) -> Engine) {
    let listener = Monitor<Listener?>(nil)
    self.clock = clock
    self.listener = listener
    engine = makeEngine { event, epoch in listener.current?(event, epoch) }
  }

  /// An engine that plays through the sound server.
  static func toSoundServer(cachingIn folder: FilePath) -> EngineLink {
    EngineLink(
      clock: { Clock.now },
      makeEngine: { Engine(cache: StreamCache(folder: folder), onEvent: $0) })
  }

  var now: Double { clock() }
  var audible: Audible { Audible(engine.status, at: now) }

  /// Gives the epoch that the order begins, if it begins one.
  @discardableResult
  func give(_ order: EngineOrder) -> Int? {
    switch order {
    case .load(let track, let upcoming, let playing, let fadesIn):
      return engine.load(track, upcoming: upcoming, playing: playing, fadesIn: fadesIn)
    case .stop:
      return engine.stop()
    case .follow(let entry, let upcoming):
      engine.follow(entry: entry, with: upcoming)
    case .setPlaying(let isPlaying):
      engine.setPlaying(isPlaying)
    case .setEffects(let effects):
      engine.setEffects(effects)
    case .setStream(let settings):
      engine.setStream(settings)
    }
    return nil
  }

  /// The listener is called on the output thread, and must not block.
  func listen(_ newListener: @escaping Listener) {
    listener.withLock { $0 = newListener }
  }
}
