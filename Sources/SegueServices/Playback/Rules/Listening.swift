/// How much of the current song has been heard. Seeking is not listening, so this adds up the
/// stretches between seeks.
struct Listening: Equatable, Sendable {
  /// A song counts as played after half of it, or after this long.
  private static let playSeconds: Double = 240

  /// In the song's own seconds, whatever the speed.
  var earlierSeconds: Double = 0
  /// The position at which the present stretch began.
  var stretchStart: Double = 0

  func seconds(at position: Double) -> Double {
    earlierSeconds + max(0, position - stretchStart)
  }

  func countsAsPlay(at position: Double, ofSongLasting duration: Double?) -> Bool {
    seconds(at: position) >= min((duration ?? .infinity) / 2, Self.playSeconds)
  }

}
