/// What a player tells its listeners. Times are in seconds.
public enum PlayerEvent: Equatable, Sendable {
  case waiting(reason: String)
  case playing
  case paused
  /// The position, at intervals while it plays.
  case progress(Double)
  case duration(Double)
  case rate(Double)
  case finished
  case failed(PlayerError)
}
