import SegueCore

/// What the engine tells its owner. An event comes when it is heard, not when it is decoded.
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
  case interrupted(Interruption)
  /// The system's mixer changed the stream's volume.
  case volumeChanged(Int, isMuted: Bool)
}

/// Why the engine paused without being told to.
package enum Interruption: Equatable, Sendable {
  case deviceGone
  /// The sound server asked for silence, as during a call.
  case serverRequest

  /// What the listener is told.
  package var text: String {
    switch self {
    case .deviceGone: "Paused: the output device has gone"
    case .serverRequest: "Paused at the sound server's request"
    }
  }
}
