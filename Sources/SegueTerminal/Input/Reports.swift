import SegueCore
import SegueScreens

/// What a terminal sends that is not a key: mouse reports, and its answers to questions.
///
/// Each function takes a sequence without its ESC, and gives nil if that is about something else.
enum Reports {
  /// An old-style mouse report adds this to each number, to make it a printable character.
  private static let oldMouseOffset: Int = 32
  /// Shift, Alt and Ctrl, in a mouse report's first number.
  private static let mouseModifierBits: Int = 0b11100

  /// Reads `]11;rgb:RRRR/GGGG/BBBB`, or rxvt's `rgba:` with a fourth part. A part has one to four
  /// digits.
  static func background(in text: String) -> RGB? {
    guard text.hasPrefix("]11;rgb"), let colour = text.cut(at: ":")?.after else { return nil }
    // A lone digit stands for two of its kind.
    let parts = colour.split(separator: "/").prefix(3).compactMap { digits in
      UInt8((digits + digits).prefix(2), radix: 16)
    }
    return parts.count == 3 ? RGB(parts[0], parts[1], parts[2]) : nil
  }

  /// Reads `[<BUTTON;COLUMN;ROW` and then `M` for a press or `m` for a release, or the old style:
  /// `[M` and a character for each of the three numbers.
  static func mouse(in text: String) -> Mouse? {
    if text.hasPrefix("[M") {
      let numbers = text.unicodeScalars.dropFirst(2).map { Int($0.value) - oldMouseOffset }
      return mouse(from: numbers, isRelease: false)
    }
    let isRelease = text.hasSuffix("m")
    guard text.hasPrefix("[<"), isRelease || text.hasSuffix("M") else { return nil }
    return mouse(from: text.sequenceParameters, isRelease: isRelease)
  }

  private static func mouse(from numbers: [Int], isRelease: Bool) -> Mouse? {
    guard numbers.count == 3 else { return nil }
    guard let button = MouseButton(rawValue: numbers[0] & ~mouseModifierBits) else { return nil }
    // The terminal counts from 1.
    let column = numbers[1] - 1
    let row = numbers[2] - 1
    return Mouse(button.action(isRelease: isRelease), x: column, y: row)
  }
}

/// The first numbers of a mouse report that mean something here.
private enum MouseButton: Int {
  case left = 0
  /// The old style does not say which button was let go.
  case anyReleased = 3
  case leftDragged = 32
  case wheelUp = 64
  case wheelDown = 65

  func action(isRelease: Bool) -> Mouse.Action {
    switch self {
    case .left: isRelease ? .release : .press
    case .anyReleased: .release
    case .leftDragged: .drag
    case .wheelUp: .scrollUp
    case .wheelDown: .scrollDown
    }
  }
}
