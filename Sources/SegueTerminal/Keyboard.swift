import CNcurses
import Glibc
import SegueCore
import SegueScreens
import SegueSystem

/// Turns what ncurses reads into events. It adds what terminfo does not describe: pastes, and a mouse past column 223.
struct Keyboard {
  private static let mouse: Int32 = 2000
  private static let paste: Int32 = 2001
  private static let abilities: Int32 = 2002
  private static let background: Int32 = 2003
  /// More of a paste than this is dropped unread; no field takes a hundredth of it.
  private static let pasteBytes: Int = 1 << 17

  private static let specials: [Int32: Key.Special] = [
    KEY_UP: .up, KEY_DOWN: .down, KEY_LEFT: .left, KEY_RIGHT: .right, KEY_HOME: .home, KEY_END: .end, KEY_PPAGE: .pgup,
    KEY_NPAGE: .pgdn,
    KEY_DC: .delete, KEY_IC: .insert, KEY_BTAB: .shiftTab, KEY_BACKSPACE: .backspace, KEY_ENTER: .enter, 9: .tab,
    10: .enter, 13: .enter,
    8: .backspace, 127: .backspace,
  ].merging(
    (1...12).compactMap { number in Key.Special(rawValue: "f\(number)").map { (segue_function_key(number), $0) } }
  ) { $1 }

  private(set) var hasSixel: Bool = false
  /// The bytes of a character that has not all come yet.
  private var partial: [UInt8] = []

  static func prepare() {
    keypad(segue_window(), true)
    nodelay(segue_window(), true)
    set_escdelay(15)
    // Terminals send these whatever their terminfo entry says.
    let sequences: [String: Int32] = [
      "[<": mouse, "[200~": paste, "[?": abilities, "]11;rgb:": background, "[A": KEY_UP, "[B": KEY_DOWN,
      "[C": KEY_RIGHT, "[D": KEY_LEFT,
      "[H": KEY_HOME, "[F": KEY_END,
      "OH": KEY_HOME, "OF": KEY_END, "[1~": KEY_HOME, "[4~": KEY_END, "[Z": KEY_BTAB,
    ]
    for (sequence, code) in sequences {
      define_key("\u{1B}" + sequence, 0)
      define_key("\u{1B}" + sequence, code)
    }
  }

  mutating func read(from descriptor: Int32) -> [Event] {
    var events: [Event] = []
    while events.count < 4096, case let code = wgetch(segue_window()), code != ERR {
      switch code {
      case Self.mouse: events += Self.mouseEvent(Self.restOfSequence()).map { [.mouse($0)] } ?? []
      case Self.abilities: hasSixel = Self.restOfSequence().dropLast().split(separator: ";").dropFirst().contains("4")
      case Self.background:
        let levels = Self.restOfSequence { $0 == 0x07 || $0 == 0x5C }.split(separator: "/").compactMap {
          Int($0.prefix(2), radix: 16)
        }
        events.append(.background(isLight: levels.reduce(0, +) > 3 * 140))
      case Self.paste: events.append(.paste(Self.pastedText(from: descriptor)))
      case 27:
        // A sequence that nobody knows must not be taken for Esc and some letters.
        let next = wgetch(segue_window())
        if next == 0x5B {
          _ = Self.restOfSequence()
        } else {
          if next != ERR { ungetch(next) }
          events.append(.key(.special(.esc)))
        }
      default: events += key(for: code).map { [.key($0)] } ?? []
      }
    }
    return events
  }

  private mutating func key(for code: Int32) -> Key? {
    if let special = Self.specials[code] { return .special(special) }
    guard let byte = UInt8(exactly: code) else { return nil }
    if byte < 0x20 { return (1...26).contains(byte) ? .control(Character(Unicode.Scalar(byte + 96))) : nil }
    partial = (byte & 0xC0 == 0x80 ? partial.suffix(3) : []) + [byte]
    return String(validating: partial, as: UTF8.self)?.first.map(Key.character)
  }

  /// Reads up to and including the byte that ends an escape sequence.
  private static func restOfSequence(endingAt isLast: (UInt8) -> Bool = { $0 >= 0x40 }) -> String {
    wtimeout(segue_window(), 50)
    defer { nodelay(segue_window(), true) }
    var bytes: [UInt8] = []
    while bytes.count < 200, !isLast(bytes.last ?? 0), let byte = UInt8(exactly: wgetch(segue_window())) {
      bytes.append(byte)
    }
    return String(latin1: bytes)
  }

  private static func mouseEvent(_ text: String) -> Mouse? {
    let numbers = text.dropLast().split(separator: ";").compactMap { Int16($0).map(Int.init) }
    let actions: [Int: Mouse.Action] = [
      0: text.last == "m" ? .release : .press, 32: .drag, 64: .scrollUp, 65: .scrollDown,
    ]
    guard numbers.count == 3, let action = actions[numbers[0] & ~0b11100] else { return nil }
    return Mouse(action, x: numbers[1] - 1, y: numbers[2] - 1)
  }

  /// Reads past ncurses, which would make two system calls for each byte.
  private static func pastedText(from descriptor: Int32) -> String {
    let end = Array("\u{1B}[201~".utf8)
    var (kept, window, buffer) = ([UInt8](), [UInt8](), [UInt8](repeating: 0, count: 1 << 16))
    while waitForInput([descriptor], seconds: 1)[0].isReady,
      case let count = Glibc.read(descriptor, &buffer, buffer.count), count > 0
    {
      window += buffer[..<count]
      if let stop = window.indices.first(where: { window[$0] == 0x1B && window[$0...].starts(with: end) }) {
        for byte in window[(stop + end.count)...].prefix(100).reversed() { ungetch(Int32(byte)) }
        window.removeSubrange(stop...)
        break
      }
      kept += window.dropLast(end.count).prefix(max(0, pasteBytes - kept.count))
      window = window.suffix(end.count)
    }
    return String(decoding: kept + window, as: UTF8.self)
  }
}
