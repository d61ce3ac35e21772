/// What a process is to the library. The queue, the position and the modes have one owner at a
/// time, who holds the player's lock.
package enum Role: Sendable {
  case player
  /// It holds the lock, but only to carry out one playback command and end.
  case standIn
  /// It carries out any other command, and a player may start meanwhile.
  case guest

  var ownsSession: Bool { self != .guest }
}
