import SegueCore
import SegueSystem

/// Starts commands in the order that they were given, and lets none wait behind a slower kind.
final class Dispatcher: Sendable {
  /// What a command may have to wait for.
  enum Pace {
    /// Nothing: it only reads the library.
    case immediate
    /// The library's writer.
    case edit
    /// The listener's files, which may lie on a mount that hangs, or a server.
    case files
  }

  /// An edit that takes less than this is over before the next command starts, which can then rely
  /// on it. A longer one is overtaken by all but other edits.
  private static let graceSeconds: Double = 0.03

  private let commands: SerialThread = SerialThread("commands")
  private let edits: SerialThread = SerialThread("edits")
  private let confirmations: SerialThread = SerialThread("confirmations")
  private let unfinishedEdits: Monitor<Int> = Monitor(0)

  /// `pace` is asked when the commands before have been started.
  func dispatch(pace: @escaping @Sendable () -> Pace, _ work: @escaping @Sendable () -> Void) {
    commands.perform { [self] in
      switch pace() {
      case .immediate: work()
      case .edit: startEdit(work)
      case .files: Thread.detach("command", work)
      }
    }
  }

  /// For waiting until an edit of the queue is on disk, which must hold up no later command.
  func confirm(_ work: @escaping @Sendable () -> Void) {
    confirmations.perform(work)
  }

  private func startEdit(_ work: @escaping @Sendable () -> Void) {
    let isBehindAnother = unfinishedEdits.withLock { count in
      count += 1
      return count > 1
    }
    edits.perform { [unfinishedEdits] in
      work()
      unfinishedEdits.update { $0 -= 1 }
    }
    guard !isBehindAnother else { return }
    unfinishedEdits.wait(seconds: Self.graceSeconds) { $0 == 0 }
  }
}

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
