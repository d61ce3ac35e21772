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
  case interrupted(String)
  /// The system's mixer changed the stream's volume.
  case volumeChanged(Int, isMuted: Bool)
}
