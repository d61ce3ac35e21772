import SegueCore
import SegueScreens

/// Gives the pieces of a terminal's input their meaning. One that has none is dropped.
struct InputReader {
  /// The key that the terminal's own description names for a sequence, given without its ESC.
  private let describedKey: (String) -> Key?
  private(set) var abilities: TerminalAbilities = TerminalAbilities()
  /// How often the terminal has answered `Escape.askForStatus`.
  private(set) var statusAnswers: Int = 0

  init(describedKey: @escaping (String) -> Key? = { _ in nil }) {
    self.describedKey = describedKey
  }

  mutating func events(for piece: InputSplitter.Piece) -> [Event] {
    if let key = key(for: piece) { return [.key(key)] }
    switch piece {
    case .character:
      return []
    case .sequence(let text):
      abilities.learn(from: text)
      if text == Escape.statusAnswer { statusAnswers += 1 }
      guard let mouse = Reports.mouse(in: text) else { return [] }
      return [.mouse(mouse)]
    case .string(let text):
      abilities.learn(from: text)
      guard let background = Reports.background(in: text) else { return [] }
      return [.background(background)]
    case .paste(let text):
      return [.paste(text)]
    case .escaped(let inner):
      return [.key(.special(.esc))] + events(for: inner)
    }
  }

  private func key(for piece: InputSplitter.Piece) -> Key? {
    switch piece {
    case .character(let scalar):
      return CommonKeys.key(for: scalar)
    case .sequence(let text):
      return CommonKeys.key(inSequence: text) ?? describedKey(text)
    case .string, .paste:
      return nil
    case .escaped(let inner):
      // Shift-Tab on the Linux console looks like Alt-Tab.
      if case .character(let scalar) = inner, let key = describedKey(String(scalar)) { return key }
      return key(for: inner).map(Key.alt)
    }
  }
}
