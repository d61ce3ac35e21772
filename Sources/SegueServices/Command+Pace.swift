import SegueCore

extension Command {
  var pace: Dispatcher.Pace {
    switch self {
    case .playback(let command):
      // Choosing a device asks the sound server.
      if case .device = command { .files } else { .immediate }
    case .queue(let command): command.pace
    case .playlist(let command): command.pace
    case .song(let command): command.pace
    case .station(let command): command.pace
    case .source(let command): command == .cancel ? .immediate : .files
    case .analysis, .moveIn, .scrobble: .files
    case .undo, .redo: .edit
    case .report(.snapshot): .files
    case .report, .tool, .screen, .quit: .immediate
    }
  }
}

extension QueueCommand {
  fileprivate var pace: Dispatcher.Pace {
    switch self {
    case .play(let songs, _, _), .add(let songs, _): songs.namesFiles ? .files : .immediate
    case .mix(let songs, let destination, _):
      songs.namesFiles || destination?.namesFiles == true ? .files : .immediate
    case .randomAlbum, .jump, .remove, .move, .nudge, .clear: .immediate
    }
  }
}

extension PlaylistCommand {
  fileprivate var pace: Dispatcher.Pace {
    switch self {
    case .play: .immediate
    case .importFiles, .export: .files
    case .add(_, let songs): songs.namesFiles ? .files : .edit
    case .create(_, let songs, _): songs?.namesFiles == true ? .files : .edit
    case .delete, .rename, .duplicate, .remove, .move, .nudge: .edit
    }
  }
}

extension StationCommand {
  fileprivate var pace: Dispatcher.Pace {
    switch self {
    case .play: .immediate
    case .importFile: .files
    case .add, .rename, .remove, .removeSelected: .edit
    }
  }
}

extension SongCommand {
  fileprivate var pace: Dispatcher.Pace {
    switch self {
    case .edit(let songs, _, let writesFiles), .retag(let songs, _, let writesFiles),
      .rate(let songs, _, let writesFiles):
      writesFiles || songs.namesFiles ? .files : .edit
    case .favourite(let songs, _), .remove(let songs), .keepOffline(let songs, _):
      songs.namesFiles ? .files : .edit
    case .dropOfflineCopies, .forgetListens:
      .edit
    }
  }
}

extension Selection {
  fileprivate var namesFiles: Bool {
    if case .locations = self { true } else { false }
  }
}
