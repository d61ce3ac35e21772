import SegueAudio
import SegueCore

/// What the engine is playing, at one moment.
struct Audible: Equatable, Sendable {
  var state: PlayState = .stopped
  var position: Double = 0
  var duration: Double?
  /// Whether anything has been heard since the last load.
  var hasSounded: Bool = false
  var broadcast: Broadcast?
  var waitingReason: WaitingReason?
  var soundProblem: String?

  /// Whether sound is wanted, though it may not have come.
  var isPlaying: Bool { state == .playing || state == .waiting }
  var isLive: Bool { broadcast != nil }

  /// Shows an order's effect at once, as the engine's own status does.
  mutating func anticipate(_ order: EngineOrder) {
    switch order {
    case .load(let track, _, let playing, _):
      state = playing ? .playing : .paused
      position = track.start
      hasSounded = false
      waitingReason = nil
    case .setPlaying(let playing):
      guard state != .stopped, playing != isPlaying else { return }
      state = playing ? .playing : .paused
      waitingReason = nil
    case .stop:
      self = Audible(soundProblem: soundProblem)
    case .follow, .setEffects, .setStream:
      break
    }
  }
}

extension Audible {
  init(_ status: EngineStatus, at time: Double) {
    state = status.state
    position = status.position(at: time)
    duration = status.duration
    hasSounded = status.hasSounded
    broadcast = status.broadcast
    waitingReason = status.waitingReason
    soundProblem = status.soundProblem
  }
}

extension PlayerStatus {
  /// The same status, with what only the engine knows filled in.
  func completed(by audible: Audible) -> PlayerStatus {
    var status = self
    status.state = isRunning ? audible.state : .stopped
    status.waitingReason = audible.waitingReason
    status.soundProblem = audible.soundProblem
    status.position = audible.position
    status.isLive = audible.isLive
    status.hasSounded = audible.hasSounded
    guard let song else { return status }
    status.duration = song.audio.duration ?? audible.duration
    if let broadcast = audible.broadcast { status.song = song.onAir(in: broadcast) }
    return status
  }
}
