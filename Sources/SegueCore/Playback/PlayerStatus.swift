package enum PlayState: String, Sendable {
  case playing, paused, stopped
  /// It should be playing, and a `WaitingReason` says why it is not.
  case waiting
}

package enum SleepTimer: Equatable, Sendable {
  /// A time on the monotonic clock.
  case at(Double)
  case endOfSong
}

/// The player at one moment.
package struct PlayerStatus: Equatable, Sendable {
  package var state: PlayState = .stopped
  package var waitingReason: WaitingReason?
  /// Why there is no sound server to play to, while there is none.
  package var soundProblem: String?
  package var song: Song?
  package var entry: EntryID?
  /// In the song's own seconds, whatever the speed.
  package var position: Double = 0
  package var duration: Double?
  /// Whether the song is a broadcast.
  package var isLive: Bool = false
  package var volume: Int = 100
  package var isMuted: Bool = false
  package var effects: Effects = Effects()
  package var shuffleMode: ShuffleMode = .off
  package var autoplays: Bool = false
  package var repeatMode: RepeatMode = .off
  package var sleep: SleepTimer?
  /// In the order that plays.
  package var queue: EntryList = EntryList()
  /// The entries of the queue that Segue has chosen.
  package var picks: [EntryID: Pick] = [:]
  /// Counts seeks, so that an observer can tell a jump from the passing of time.
  package var seeks: Int = 0
  /// Counts the songs that have begun, so that an observer can tell when one begins again.
  package var starts: Int = 0
  /// Whether anything has been heard since the latest start or seek.
  package var hasSounded: Bool = false
  /// False when no player process is there and this is the state that it left.
  package var isRunning: Bool = true

  package init() {}
}

extension PlayerStatus {
  package var isShuffled: Bool { shuffleMode != .off }
  package var chapter: NumberedChapter? { song?.chapter(at: position) }

  /// The current entry's position in the queue as a listener counts it, from 1.
  var queueNumber: Int? {
    guard let entry, let index = queue.position(of: entry) else { return nil }
    return index + 1
  }

  /// What `segue status` prints.
  package var line: String {
    var line = state.rawValue
    if let waitingReason { line += " (\(waitingReason.text))" }
    guard let song else { return line }
    line += ": \(song.byline)  \(Wording.clock(position))"
    if let duration { line += " / \(Wording.clock(duration))" }
    return line
  }
}

extension PlayerStatus: JSONConvertible {
  package var json: JSON {
    JSON([
      "state": state.rawValue,
      "waiting_reason": waitingReason?.text,
      "song": song,
      "position": position,
      "volume": volume,
      "speed": effects.speed,
      "shuffle": isShuffled,
      "repeat": repeatMode.rawValue,
      "queue_length": queue.count,
      "queue_position": queueNumber,
      "muted": isMuted,
      "running": isRunning,
      "chapter": chapter,
      "shuffle_mode": shuffleMode.rawValue,
      "autoplay": autoplays,
    ])
  }
}
