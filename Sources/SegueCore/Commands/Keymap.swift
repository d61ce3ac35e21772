package enum Key: Hashable, Sendable {
  package enum Special: String, CaseIterable, Sendable {
    case enter, esc, tab, backspace, delete, insert, up, down, left, right, home, end, pgup, pgdn
    case shiftTab = "shift-tab"
    case f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12
  }

  case character(Character)
  case control(Character)
  case special(Special)
  indirect case alt(Key)

  /// Reads `a`, `A`, `space`, `ctrl-r`, `alt-n` or the name of a special key. Case matters only for a lone letter.
  package init(named name: String) throws {
    let lower = name.lowercased().replacing("+", with: "-")
    let aliases: [String: Key] = [
      "space": .character(" "), "escape": .special(.esc), "return": .special(.enter),
      "pageup": .special(.pgup),
      "pagedown": .special(.pgdn), "equals": .character("="), "hash": .character("#"),
    ]
    if name.count == 1, let character = name.first {
      self = .character(character)
    } else if let key = aliases[lower] ?? Special(rawValue: lower).map(Key.special) {
      self = key
    } else if lower.hasPrefix("alt-"), !lower.hasPrefix("alt-alt-"), name.count > 4 {
      self = .alt(try Key(named: String(name.dropFirst(4))))
    } else if lower.hasPrefix("ctrl-"), lower.count == 6, let letter = lower.last, letter.isLetter {
      self = .control(letter)
    } else {
      let names =
        Special.allCases.map(\.rawValue) + [
          "space", "ctrl-" + lower.suffix(1), "alt-" + lower.suffix(1),
        ]
      throw Failure.usage(
        "There is no key \"\(name)\"." + Wording.suggestion(for: name, among: names, always: true))
    }
  }

  package var label: String {
    switch self {
    case .character(let character): character == " " ? "Space" : String(character)
    case .control(let letter): "Ctrl-" + letter.uppercased()
    case .alt(let key): "Alt-" + key.label
    case .special(let key):
      [.pgup: "PgUp", .pgdn: "PgDn", .shiftTab: "Shift-Tab"][key] ?? key.rawValue.capitalized
    }
  }
}

package enum Tab: String, CaseIterable, Sendable {
  case sync, library, playing

  package var title: String { self == .playing ? "Now Playing" : rawValue.capitalized }
}

/// Which command line each key runs.
package struct Keymap: Equatable, Sendable {
  package struct Binding: Equatable, Sendable {
    package var key: Key
    package var line: String
    /// The only tab on which it holds, if it does not hold on all.
    package var tab: Tab?
  }

  package private(set) var bindings: [Binding] = []

  package func line(for key: Key, on tab: Tab) -> String? {
    (bindings.first { $0.key == key && $0.tab == tab }
      ?? bindings.first { $0.key == key && $0.tab == nil })?.line
  }

  package func key(for line: String, on tab: Tab) -> Key? {
    bindings.first { $0.line == line && self.line(for: $0.key, on: tab) == line }?.key
  }

  /// Binds a key, or with no line frees it. A binding for all tabs replaces those for single tabs.
  package mutating func bind(_ key: Key, to line: String?, on tab: Tab?) {
    bindings.removeAll { $0.key == key && (tab == nil || $0.tab == tab) }
    if let line { bindings.append(Binding(key: key, line: line, tab: tab)) }
  }

  /// One row for each bound command line, with all its keys, for help and the reference page.
  package var rows: [(keys: String, line: String, summary: String, tab: Tab?)] {
    var rows: [(keys: String, line: String, summary: String, tab: Tab?)] = []
    for binding in bindings {
      if let index = rows.firstIndex(where: { $0.line == binding.line && $0.tab == binding.tab }) {
        rows[index].keys += " " + binding.key.label
      } else {
        rows.append((binding.key.label, binding.line, Self.summary(of: binding.line), binding.tab))
      }
    }
    return rows
  }

  private static func summary(of line: String) -> String {
    guard let spec = CommandTable.spec(for: line.split(separator: " ").map(String.init)) else {
      return line
    }
    guard line.count > spec.name.count else { return spec.summary }
    return Tab.allCases.first { line == "tab \($0.rawValue)" }.map { "Go to \($0.title)" }
      ?? line.capitalized
  }

  package static let standard: Keymap = {
    let table: [(Tab?, KeyValuePairs<String, String>)] = [
      (
        nil,
        [
          "1": "tab sync", "2": "tab library", "3": "tab playing", "/": "find", ":": "prompt",
          "?": "keys", "u": "undo",
          "ctrl-r": "redo", "o": "show-playing", "esc h left backspace": "back", "q ctrl-c": "quit",
          "Q": "detach",
          "T": "theme", "space": "toggle", ">": "next", "<": "previous", "f": "seek +5",
          "b": "seek -5",
          "F": "seek +60", "B": "seek -60", "+ =": "volume +5", "-": "volume -5", "m": "mute",
          "s": "shuffle",
          "r": "repeat", "S": "stop", "]": "speed +0.1", "[": "speed -0.1", "\\": "speed 1",
          "j down": "down",
          "k up": "up", "pgdn ctrl-f": "page-down", "pgup ctrl-b": "page-up", "g home": "top",
          "G end": "bottom",
          "enter": "open", "l right": "right", "x": "mark", "v": "mark-range", "V": "mark-all",
          "a": "append",
          "A": "play-next", "p": "play-all", "P": "add-to-playlist", "d delete": "delete",
          "J": "move-down",
          "K": "move-up", "e": "edit-tags", "i": "details", "*": "star", "O": "keep-offline",
          ".": "menu",
        ]
      ),
      (
        .sync,
        ["N": "new", "R": "rescan", "I": "import-marked", "C": "cancel", "X": "show-skipped"]
      ),
      (
        .library,
        [
          "tab": "next-section", "shift-tab": "previous-section", "N": "new", "t": "sort",
          "w": "save",
        ]
      ),
      (
        .playing,
        [
          "c": "queue clear", "w": "save", "L": "show-lyrics", "Z": "show-spectrum",
          "E": "show-equalizer",
          "z": "show-sleep", "D": "show-devices",
        ]
      ),
    ]
    var keymap = Keymap()
    for (tab, pairs) in table {
      for (names, line) in pairs {
        let keys = names.split(separator: " ").compactMap { try? Key(named: String($0)) }
        keymap.bindings += keys.map { Binding(key: $0, line: line, tab: tab) }
      }
    }
    return keymap
  }()
}
