import SegueCore

// What the launcher must know of a command to choose where it runs.
extension Command {
  /// Whether it is pointless without a player that stays. Queue edits and moving in start one so
  /// that they can be undone.
  var startsPlayer: Bool {
    switch self {
    case .queue, .playlist(.play), .station(.play): true
    case .playback(let command): command.startsPlayer
    case .moveIn(let move): !move.isDryRun
    case .playlist, .station, .source, .song, .analysis, .scrobble: false
    case .report, .tool, .screen, .undo, .redo, .quit: false
    }
  }

  var isReport: Bool {
    if case .report = self { return true }
    return false
  }
}

extension PlaybackCommand {
  fileprivate var startsPlayer: Bool {
    switch self {
    case .resume, .toggle, .next, .previous, .seek, .chapter: true
    case .pause, .stop, .step, .sleep, .sleepAfterSong, .shuffle, .autoplay, .repeatMode: false
    case .volume, .mute, .speed, .equalizer, .gain, .crossfade, .device: false
    }
  }
}
