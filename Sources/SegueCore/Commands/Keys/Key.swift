/// A key press, as a terminal reports it and the config file names it.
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

  /// What help calls it. `init(named:)` reads this too.
  package var label: String {
    switch self {
    case .character(" "): "Space"
    case .character(let character): String(character)
    case .control(let letter): "Ctrl-" + letter.uppercased()
    case .alt(let key): "Alt-" + key.label
    case .special(.pgup): "PgUp"
    case .special(.pgdn): "PgDn"
    case .special(.shiftTab): "Shift-Tab"
    case .special(let key): key.rawValue.capitalized
    }
  }
}

extension Key {
  private static let altPrefix: String = "alt-"
  private static let controlPrefix: String = "ctrl-"

  private static let aliases: [String: Key] = [
    "equals": .character("="),
    "escape": .special(.esc),
    "hash": .character("#"),
    "pagedown": .special(.pgdn),
    "pageup": .special(.pgup),
    "return": .special(.enter),
    "space": .character(" "),
  ]

  /// Reads `a`, `A`, `space`, `ctrl-r`, `alt-n` or the name of a special key. Capitals matter only
  /// for a lone letter, and `+` may stand for `-`.
  package init(named name: String) throws {
    if name.count == 1, let character = name.first {
      self = .character(character)
      return
    }
    let plain = name.lowercased().replacing("+", with: "-")
    if let special = Special(rawValue: plain) {
      self = .special(special)
    } else if let key = Self.aliases[plain] {
      self = key
    } else if Self.isAltKey(plain) {
      self = .alt(try Key(named: String(name.dropFirst(Self.altPrefix.count))))
    } else if let letter = Self.controlLetter(in: plain) {
      self = .control(letter)
    } else {
      let lastLetter = String(plain.suffix(1))
      let guesses = ["space", Self.controlPrefix + lastLetter, Self.altPrefix + lastLetter]
      let names = Special.allCases.map(\.rawValue) + guesses
      let hint = Wording.suggestion(for: name, among: names, always: true)
      throw Failure.usage("There is no key \"\(name)\".\(hint)")
    }
  }

  private static func isAltKey(_ name: String) -> Bool {
    guard name.hasPrefix(altPrefix) else { return false }
    let modified = name.dropFirst(altPrefix.count)
    return !modified.isEmpty && !modified.hasPrefix(altPrefix)
  }

  private static func controlLetter(in name: String) -> Character? {
    guard name.hasPrefix(controlPrefix) else { return nil }
    let modified = name.dropFirst(controlPrefix.count)
    return modified.count == 1 ? modified.first(where: \.isLetter) : nil
  }
}
