import SegueCore

/// What a listener may be trying to do. Help has a heading for each, in this order.
enum HelpTopic: String, CaseIterable {
  case gettingAround = "Getting around"
  case listening = "Listening"
  case queueing = "Queueing"
  case mixing = "Letting Segue choose"
  case playlists = "Playlists"
  case editing = "Marking and editing"
  case importing = "Bringing music in"
  case looks = "Looks"
  case sound = "Sound"
  case other = "Everything else"

  private static let soundCommands: [String] = [
    "volume", "mute", "speed", "equalizer", "replaygain", "crossfade", "device",
  ]

  /// Of the command that a line begins with.
  init(line: String) {
    let spec = CommandTable.spec(for: line.split(separator: " ").map(String.init))
    let name = spec?.name ?? ""
    self =
      switch spec?.group {
      case .screen: ScreenCommand(rawValue: name).map(Self.topic) ?? .other
      case .playback: Self.soundCommands.contains(name) ? .sound : .listening
      case .stations: .listening
      case .queue: .queueing
      case .mixes: .mixing
      case .playlists: .playlists
      case .library: ["list", "search"].contains(name) ? .gettingAround : .editing
      case .sources: .importing
      case .general: ["undo", "redo"].contains(name) ? .editing : .other
      case .scrobbling, nil: .other
      }
  }

  private static func topic(of command: ScreenCommand) -> HelpTopic {
    switch command {
    case .tab, .find, .back, .showPlaying, .up, .down, .top, .bottom, .pageUp, .pageDown, .open,
      .left, .right, .otherPane, .jump, .section, .nextSection, .previousSection, .sort, .menu:
      .gettingAround
    case .showSleep:
      .listening
    case .append, .playNext, .playAll, .moveUp, .moveDown:
      .queueing
    case .mixFrom, .mixTo:
      .mixing
    case .addToPlaylist, .save, .new:
      .playlists
    case .mark, .markRange, .markAll, .delete, .editTags, .numberTracks, .tagsFromNames, .details,
      .star, .stars, .keepOffline:
      .editing
    case .rescan, .importMarked, .showSkipped:
      .importing
    case .theme, .showWall, .showVideo, .showLyrics, .showSpectrum:
      .looks
    case .showEqualizer, .showDevices:
      .sound
    case .prompt, .keys, .detach:
      .other
    }
  }
}
