extension Keymap {
  /// The keys that hold until the config file says otherwise.
  package static let standard: Keymap = Keymap(
    bindings: bindings(everywhere, on: nil)
      + bindings(onSync, on: .sync)
      + bindings(onLibrary, on: .library)
      + bindings(onNowPlaying, on: .playing))

  /// The names of some keys, set apart by spaces, and the command line that they run.
  typealias Table = KeyValuePairs<String, String>

  private static let everywhere: Table = [
    "1": "tab sync",
    "2": "tab library",
    "3": "tab playing",
    "/": "find",
    ":": "prompt",
    "?": "keys",
    "u": "undo",
    "ctrl-r": "redo",
    "o": "show-playing",
    "esc backspace": "back",
    "q ctrl-c": "quit",
    "Q": "detach",
    "T": "theme",
    "space": "toggle",
    ">": "next",
    "<": "previous",
    "}": "chapter next",
    "{": "chapter previous",
    "f": "seek +5",
    "b": "seek -5",
    "F": "seek +60",
    "B": "seek -60",
    "+ =": "volume +5",
    "-": "volume -5",
    "m": "mute",
    "s": "shuffle",
    "$": "shuffle albums",
    "&": "autoplay",
    "@": "random-album",
    "r": "repeat",
    "S": "stop",
    "]": "speed +0.1",
    "[": "speed -0.1",
    "\\": "speed 1",
    "j down": "down",
    "k up": "up",
    "pgdn ctrl-f": "page-down",
    "pgup ctrl-b": "page-up",
    "g home": "top",
    "G end": "bottom",
    "enter": "open",
    "h left": "left",
    "l right": "right",
    "'": "jump",
    "x": "mark",
    "v": "mark-range",
    "V": "mark-all",
    "a ctrl-q": "append",
    "A ctrl-x": "play-next",
    "p": "play-all",
    "M": "mix-from",
    "P": "add-to-playlist",
    "d delete": "delete",
    "J": "move-down",
    "K": "move-up",
    "e": "edit-tags",
    "#": "number-tracks",
    "%": "tags-from-names",
    "i": "details",
    "*": "star",
    "O": "keep-offline",
    ".": "menu",
  ]

  private static let onSync: Table = [
    "N": "new",
    "R": "rescan",
    "I": "import-marked",
    "C": "cancel",
    "X": "show-skipped",
  ]

  private static let onLibrary: Table = [
    "tab": "next-section",
    "shift-tab": "previous-section",
    "N": "new",
    "R": "stars",
    "t": "sort",
    "W": "show-wall",
    "w": "save",
  ]

  private static let onNowPlaying: Table = [
    "c": "queue clear",
    "R": "stars",
    "w": "save",
    "W": "show-video",
    "L": "show-lyrics",
    "Z": "show-spectrum",
    "E": "show-equalizer",
    "z": "show-sleep",
    "D": "show-devices",
  ]

  static func bindings(_ table: Table, on tab: Tab?) -> [Binding] {
    var bindings: [Binding] = []
    for (names, line) in table {
      for name in names.split(separator: " ") {
        do {
          bindings.append(Binding(key: try Key(named: String(name)), line: line, tab: tab))
        } catch {
          preconditionFailure("The standard keymap is wrong: \(error)")
        }
      }
    }
    return bindings
  }
}
