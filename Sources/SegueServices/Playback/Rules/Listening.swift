import SegueCore

/// How much of the current song has been heard. Seeking is not listening, so this adds up the
/// stretches between seeks.
struct Listening: Equatable, Sendable {
  /// A song counts as played after half of it, or after this long.
  private static let playSeconds: Double = 240
  /// Less than this is a key being held down on the way to another song.
  private static let leastSeconds: Double = 0.3

  /// In the song's own seconds, whatever the speed.
  var earlierSeconds: Double = 0
  /// The position at which the present stretch began.
  var stretchStart: Double = 0
  /// It tells where a song of unknown length has ended, to within seconds.
  var lastKnownPosition: Double = 0

  func seconds(at position: Double) -> Double {
    earlierSeconds + max(0, position - stretchStart)
  }

  /// How the listen goes into the history if it ends here. Nil if it was too short to be one.
  func ending(at position: Double, ofSongLasting duration: Double?, isSkip: Bool) -> Listen.Ending?
  {
    let heard = seconds(at: position)
    if heard >= min((duration ?? .infinity) / 2, Self.playSeconds) { return .played }
    guard heard >= Self.leastSeconds else { return nil }
    return isSkip ? .skipped : .left
  }
}
