import SegueCore

/// What terminals send for keys, whatever their descriptions say. Sequences come without their ESC.
enum CommonKeys {
  /// By the letter that ends the sequence.
  private static let letteredKeys: [Character: Key.Special] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .shiftTab,
    "P": .f1, "Q": .f2, "R": .f3, "S": .f4,
  ]
  /// By the first number of a sequence that ends in "~".
  private static let numberedKeys: [Int: Key.Special] = [
    1: .home, 2: .insert, 3: .delete, 4: .end, 5: .pgup, 6: .pgdn, 7: .home, 8: .end,
    11: .f1, 12: .f2, 13: .f3, 14: .f4, 15: .f5, 17: .f6,
    18: .f7, 19: .f8, 20: .f9, 21: .f10, 23: .f11, 24: .f12,
  ]
  /// By the letter that follows "O".
  private static let keypad: [Character: Unicode.Scalar] = [
    "p": "0", "q": "1", "r": "2", "s": "3", "t": "4",
    "u": "5", "v": "6", "w": "7", "x": "8", "y": "9",
    "j": "*", "k": "+", "l": ",", "m": "-", "n": ".", "o": "/", "X": "=", "M": "\r", "I": "\t",
  ]
  /// The number that follows a key's own when Alt is held.
  private static let altModifier: Int = 3

  static func key(for scalar: Unicode.Scalar) -> Key? {
    switch scalar {
    case "\t": .special(.tab)
    case "\r", "\n": .special(.enter)
    case "\u{08}", "\u{7F}": .special(.backspace)
    case "\u{1B}": .special(.esc)
    case "\u{01}"..."\u{1A}": .control(letter(ofControlCode: scalar))
    case ..<" ": nil
    default: .character(Character(scalar))
    }
  }

  static func key(inSequence text: String) -> Key? {
    guard let last = text.last else { return nil }
    if text.dropLast() == "O", let scalar = keypad[last] { return key(for: scalar) }

    // Answers and mouse reports have other marks among their numbers.
    let middle = text.dropFirst().dropLast()
    guard middle.allSatisfy({ $0.isNumber || $0 == ";" }) else { return nil }
    let parameters = text.sequenceParameters
    guard let special = special(number: parameters.first ?? 1, ending: last) else { return nil }
    switch parameters.dropFirst() {
    case []: return .special(special)
    case [altModifier]: return .alt(.special(special))
    default: return nil
    }
  }

  /// A lettered key has no number of its own, and sends 1 if a modifier is to follow.
  private static func special(number: Int, ending: Character) -> Key.Special? {
    if ending == "~" { return numberedKeys[number] }
    return number == 1 ? letteredKeys[ending] : nil
  }

  /// Ctrl-A sends 1, Ctrl-B sends 2, and so on.
  private static func letter(ofControlCode code: Unicode.Scalar) -> Character {
    Character(Unicode.Scalar(UInt8(ascii: "a") + UInt8(code.value) - 1))
  }
}

extension String {
  /// The numbers in an escape sequence. One that is too large to mean anything becomes 32,767.
  var sequenceParameters: [Int] {
    let digitRuns = split { !$0.isNumber }
    return digitRuns.map { Int(Int16($0) ?? .max) }
  }
}
