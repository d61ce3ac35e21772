import SegueCore
import SegueScreens

/// Gives the pieces of a terminal's input their meaning. One that has none is dropped.
struct InputReader {
  /// The key that the terminal's own description names for a sequence, given without its ESC.
  var describedKey: (String) -> Key? = { _ in nil }
  /// Whether the terminal has said that it can draw sixel pictures.
  private(set) var hasSixel: Bool = false

  /// What terminals send whatever their description says: by the last letter, or by the number before a "~".
  private static let letteredKeys: [Character: Key.Special] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .shiftTab,
    "P": .f1, "Q": .f2, "R": .f3, "S": .f4,
  ]
  private static let numberedKeys: [Int: Key.Special] = [
    1: .home, 2: .insert, 3: .delete, 4: .end, 5: .pgup, 6: .pgdn, 7: .home, 8: .end,
    11: .f1, 12: .f2, 13: .f3, 14: .f4, 15: .f5, 17: .f6, 18: .f7, 19: .f8, 20: .f9, 21: .f10,
    23: .f11, 24: .f12,
  ]
  /// The number that follows a key's own when Alt is held.
  private static let altModifier: Int = 3
  /// The keypad sends `ESC O` and a letter.
  private static let keypad: [Character: Unicode.Scalar] = Dictionary(
    uniqueKeysWithValues: zip("jklmnopqrstuvwxyXMI", "*+,-./0123456789=\r\t".unicodeScalars))

  mutating func events(for piece: InputSplitter.Piece) -> [Event] {
    if let key = key(for: piece) { return [.key(key)] }
    switch piece {
    case .character: return []
    case .sequence(let text):
      if text.hasPrefix("[?"), text.hasSuffix("c") {
        hasSixel = Self.numbers(in: text).dropFirst().contains(4)
      }
      return Self.mouse(in: text).map { [.mouse($0)] } ?? []
    case .string(let text):
      return Self.isLight(background: text).map { [.background(isLight: $0)] } ?? []
    case .paste(let text): return [.paste(text)]
    case .escaped(let inner): return [.key(.special(.esc))] + events(for: inner)
    }
  }

  private func key(for piece: InputSplitter.Piece) -> Key? {
    switch piece {
    case .character(let scalar): return Self.key(for: scalar)
    case .sequence(let text): return Self.key(inSequence: text) ?? describedKey(text)
    case .string, .paste: return nil
    case .escaped(let inner):
      // Shift-Tab on the Linux console looks like Alt-Tab.
      if case .character(let scalar) = inner, let key = describedKey(String(scalar)) { return key }
      return key(for: inner).map(Key.alt)
    }
  }

  private static func key(for scalar: Unicode.Scalar) -> Key? {
    switch scalar {
    case "\t": .special(.tab)
    case "\r", "\n": .special(.enter)
    case "\u{08}", "\u{7F}": .special(.backspace)
    case "\u{1B}": .special(.esc)
    case "\u{01}"..."\u{1A}": .control(Character(Unicode.Scalar(UInt8(scalar.value) + 0x60)))
    case ..<" ": nil
    default: .character(Character(scalar))
    }
  }

  private static func key(inSequence text: String) -> Key? {
    guard let last = text.last else { return nil }
    if text.count == 2, text.first == "O", let scalar = keypad[last] { return key(for: scalar) }
    // Answers and mouse reports have other marks among their numbers.
    guard text.dropFirst().dropLast().allSatisfy({ $0.isNumber || $0 == ";" }) else { return nil }
    let numbers = numbers(in: text)
    let own = numbers.first ?? 1
    let lettered = own == 1 ? letteredKeys[last] : nil
    guard let special = last == "~" ? numberedKeys[own] : lettered else { return nil }
    switch Array(numbers.dropFirst()) {
    case []: return .special(special)
    case [altModifier]: return .alt(.special(special))
    default: return nil
    }
  }

  private static func mouse(in text: String) -> Mouse? {
    let isOldStyle = text.hasPrefix("[M")
    guard isOldStyle || (text.hasPrefix("[<") && text.last?.lowercased() == "m") else { return nil }
    let fields =
      isOldStyle ? text.unicodeScalars.dropFirst(2).map { Int($0.value) - 32 } : numbers(in: text)
    guard fields.count == 3 else { return nil }
    let click: Mouse.Action = !isOldStyle && text.last == "m" ? .release : .press
    let actions: [Int: Mouse.Action] = [
      0: click, 3: .release, 32: .drag, 64: .scrollUp, 65: .scrollDown,
    ]
    let modifierBits = 0b11100
    return actions[fields[0] & ~modifierBits].map { Mouse($0, x: fields[1] - 1, y: fields[2] - 1) }
  }

  /// Reads the answer `]11;rgb:RRRR/GGGG/BBBB`, or rxvt's `rgba:` with a fourth part. A part has one to four digits.
  private static func isLight(background text: String) -> Bool? {
    guard text.hasPrefix("]11;rgb"), let parts = text.cut(at: ":")?.after.split(separator: "/")
    else { return nil }
    let leadingDigits = parts.prefix(3).compactMap { $0.first?.hexDigitValue }
    guard leadingDigits.count == 3 else { return nil }
    return leadingDigits.reduce(0, +) > 3 * 8
  }

  private static func numbers(in text: String) -> [Int] {
    text.split { !$0.isNumber }.map { Int(Int16($0) ?? .max) }
  }
}
