import SegueCore

/// What a command changes of the session, which says how surely that is stored before it answers.
enum SessionPart {
  /// Where in the queue the music is. Nobody should wait long for that to be stored.
  case position
  case modes
  case queue
  /// A new queue, which plays even if it cannot be stored.
  case music

  var isQueueEdit: Bool { self == .queue || self == .music }
}

extension Command {
  var partOfSession: SessionPart? {
    switch self {
    case .playback(let command): command.partOfSession
    case .queue(.play), .queue(.randomAlbum), .playlist(.play), .station(.play): .music
    case .queue(.jump): .position
    case .queue, .undo, .redo: .queue
    case .playlist, .station, .song, .source, .analysis, .moveIn, .scrobble, .report, .tool,
      .screen, .quit:
      nil
    }
  }
}

extension PlaybackCommand {
  fileprivate var partOfSession: SessionPart {
    switch self {
    case .resume, .pause, .toggle, .stop, .next, .previous, .step, .seek, .chapter, .sleep,
      .sleepAfterSong:
      .position
    case .volume, .mute, .device, .speed, .equalizer, .crossfade, .gain, .repeatMode, .autoplay:
      .modes
    case .shuffle:
      .queue
    }
  }
}
