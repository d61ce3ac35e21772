import SegueCore

/// Why something could not be played or done. Each case has a sentence that can be shown to a
/// person.
public enum PlayerError: Error, Equatable, Sendable {
  case notFound(String)
  case unreadable(String)
  /// It is not audio, or it is damaged.
  case unsupported(String)
  case network(String)
  case soundServer(String)
  case other(String)

  init(_ error: any Error) {
    if let error = error as? PlayerError {
      self = error
      return
    }
    let failure = Failure(error)
    switch failure.kind {
    case .notFound: self = .notFound(failure.message)
    case .unreadable, .notResponding: self = .unreadable(failure.message)
    case .unsupported: self = .unsupported(failure.message)
    case .network, .login: self = .network(failure.message)
    case .soundServer: self = .soundServer(failure.message)
    case .usage, .storage, .damagedLibrary, .outdated, .cancelled, .other:
      self = .other(failure.message)
    }
  }
}
