import SegueAudio
import SegueCore

/// What a player is doing.
public enum PlayerState: Equatable, Sendable {
  /// It wants to play and cannot yet. The reason can be shown to a person.
  case waiting(reason: String)
  case playing
  case paused
  case finished
  case failed(PlayerError)
}

extension PlayerState {
  /// Between being told to play and the first sound, while the engine gives no other reason.
  static let loading: PlayerState = .waiting(reason: "loading")

  /// Nil for an engine that has stopped: only its events say how the track ended.
  init?(_ status: EngineStatus) {
    switch status.state {
    case .stopped:
      return nil
    case .paused:
      self = .paused
    case .playing where status.hasSounded:
      self = .playing
    case .playing, .waiting:
      self = status.waitingReason.map { .waiting(reason: $0.text) } ?? .loading
    }
  }

  var isWaiting: Bool {
    switch self {
    case .waiting: true
    case .playing, .paused, .finished, .failed: false
    }
  }

  var isOver: Bool {
    switch self {
    case .finished, .failed: true
    case .waiting, .playing, .paused: false
    }
  }

  /// The event that announces it.
  var event: PlayerEvent {
    switch self {
    case .waiting(let reason): .waiting(reason: reason)
    case .playing: .playing
    case .paused: .paused
    case .finished: .finished
    case .failed(let error): .failed(error)
    }
  }
}
