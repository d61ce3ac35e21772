import SegueCore

/// The keymap as it holds on one tab.
struct KeyBindings: Sendable {
  let keymap: Keymap
  let tab: Tab

  func line(for key: Key) -> String? {
    keymap.line(for: key, on: tab)
  }

  func key(for line: String) -> Key? {
    keymap.key(for: line, on: tab)
  }

  /// The first key for a command that types nothing, and so can be pressed in the search box.
  func keyInSearchBox(for command: ScreenCommand) -> Key? {
    let wanted = command.rawValue
    let keys = keymap.bindings.filter { $0.line == wanted }.map(\.key)
    return keys.first { !$0.isForText && line(for: $0) == wanted }
  }

  /// What to press for a command line: its key, or the line itself if it has none.
  func label(forLine line: String) -> String {
    key(for: line)?.label ?? ":" + line
  }

  func label(for command: ScreenCommand) -> String {
    label(forLine: command.rawValue)
  }

  func hint(_ command: ScreenCommand, _ meaning: String) -> Hint {
    Hint(key: label(for: command), meaning: meaning)
  }

  func hint(line: String, _ meaning: String) -> Hint {
    Hint(key: label(forLine: line), meaning: meaning)
  }

  /// A menu item that names the command's key, which also chooses it.
  func item(_ label: String, _ command: ScreenCommand) -> Menu.Item {
    Menu.Item(label, .perform(.screen(command)), hint: key(for: command.rawValue)?.label ?? "")
  }

  func item(_ label: String, line: String) -> Menu.Item {
    Menu.Item(label, .performLine(line), hint: key(for: line)?.label ?? "")
  }
}

extension Key {
  /// Whether it types or edits, while a text field has the keyboard.
  var isForText: Bool {
    var field = TextField()
    return field.press(self)
  }
}

extension Tab {
  /// The command line that goes to it.
  var commandLine: String { "tab \(rawValue)" }
}
