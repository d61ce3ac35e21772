/// A turn that playback has taken, as hooks and scrobbling hear of it.
package enum Milestone: Equatable, Sendable {
  /// A song has begun to sound, or a station has named another.
  case song
  case pause
  case resume
  case stop
}

/// Tells the milestones from one status after another.
package struct MilestoneFinder: Sendable {
  private struct Hearing: Equatable {
    let entry: EntryID?
    let starts: Int
    /// Only that of a station, so that editing a song's tags is no new song.
    let byline: String?
  }

  private var state: PlayState = .stopped
  private var hearing: Hearing?

  package init() {}

  package mutating func milestone(at status: PlayerStatus) -> Milestone? {
    // Waiting for the network or a sound server is none of the listener's doing.
    guard status.state != .waiting else { return nil }
    // The song may yet turn out to be missing.
    if status.state == .playing, !status.hasSounded { return nil }
    let before = exchange(&state, with: status.state)
    switch status.state {
    case .playing:
      let byline = status.isLive ? status.song?.byline : nil
      let now = Hearing(entry: status.entry, starts: status.starts, byline: byline)
      if exchange(&hearing, with: now) != now { return .song }
      return before == .playing ? nil : .resume
    case .paused:
      return before == .playing ? .pause : nil
    case .stopped, .waiting:
      return exchange(&hearing, with: nil) == nil ? nil : .stop
    }
  }
}
