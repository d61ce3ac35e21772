extension Keymap {
  /// The keys that the config file's own are laid over.
  package enum Preset: String, CaseIterable, Sendable {
    case standard, cmus

    package var keymap: Keymap {
      switch self {
      case .standard: .standard
      case .cmus: .cmus
      }
    }
  }

  /// The standard keys, with those of cmus in place of any that they clash with.
  static let cmus: Keymap = {
    var keymap = standard
    let changes =
      bindings(ofCmus, on: nil)
      + bindings(displaced, on: nil)
      + bindings(["a": "import-marked"], on: .sync)
      + bindings(displacedOnLibrary, on: .library)
      + bindings(displacedOnNowPlaying, on: .playing)
    for change in changes {
      keymap.bind(change.key, to: change.line, on: change.tab)
    }
    for key in freed {
      keymap.bind(.character(key), to: nil, on: nil)
    }
    return keymap
  }()

  private static let ofCmus: Table = [
    "c": "toggle",
    "x": "play",
    "v": "stop",
    "b": "next",
    "z": "previous",
    "l right": "seek +5",
    "h left": "seek -5",
    ".": "seek +60",
    ",": "seek -60",
    "+ =": "volume +10",
    "-": "volume -10",
    "[ ]": "volume +1",
    "ctrl-r": "repeat one",
    "1": "section artists",
    "2": "section songs",
    "3": "section playlists",
    "4": "tab playing",
    "5": "section folders",
    "7": "keys",
    "tab": "other-pane",
    "ctrl-d": "page-down",
    "ctrl-u": "page-up",
    "i": "show-playing",
    "space": "mark",
    "e": "append",
    "E": "play-next",
    "y": "add-to-playlist",
    "D": "delete",
    "p": "move-down",
    "P": "move-up",
    "u": "sync",
  ]

  /// Where the commands have gone whose standard keys cmus uses.
  private static let displaced: Table = [
    "6": "tab sync",
    "0": "tab library",
    "U": "undo",
    "alt-u": "redo",
    "H": "left",
    "L": "right",
    ";": "menu",
    "alt-.": "speed +0.1",
    "alt-,": "speed -0.1",
    "alt-v": "mark-range",
    "alt-p": "play-all",
    "alt-e": "edit-tags",
    "alt-i": "details",
  ]

  private static let displacedOnLibrary: Table = [
    ")": "next-section",
    "(": "previous-section",
  ]

  private static let displacedOnNowPlaying: Table = [
    "alt-c": "queue clear",
    "alt-l": "show-lyrics",
    "alt-q": "show-equalizer",
    "alt-z": "show-sleep",
    "alt-d": "show-devices",
  ]

  /// cmus has other uses for these, and they would stop the music or jump in it.
  private static let freed: [Character] = ["S", "B", "F", "f"]
}
