import SegueCore

/// Why something could not be played or done. Each case has a sentence that can be shown to a person.
public enum PlayerError: Error, Equatable, Sendable {
  case notFound(String)
  case unreadable(String)
  /// It is not audio, or it is damaged.
  case unsupported(String)
  case network(String)
  case soundServer(String)
  case other(String)

  init(_ error: any Error) {
    let failure = Failure(error)
    switch failure.kind {
    case .notFound: self = .notFound(failure.message)
    case .unreadable: self = .unreadable(failure.message)
    case .unsupported: self = .unsupported(failure.message)
    case .network: self = .network(failure.message)
    case .soundServer: self = .soundServer(failure.message)
    default: self = .other(failure.message)
    }
  }
}

public enum PlayerState: Equatable, Sendable {
  /// It wants to play and cannot yet.
  case waiting(reason: String)
  case playing
  case paused
  case finished
  case failed(PlayerError)
}

/// Times are in seconds.
public enum PlayerEvent: Equatable, Sendable {
  case waiting(reason: String)
  case playing
  case paused
  case progress(Double)
  case duration(Double)
  case rate(Double)
  case finished
  case failed(PlayerError)
}
