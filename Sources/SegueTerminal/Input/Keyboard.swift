import CNcurses
import Glibc
import SegueCore
import SegueScreens
import SegueSystem

/// Reads a terminal's input. It reads past ncurses, which passes on a sequence that it does not
/// know as single keys.
struct Keyboard {
  private static let readBytes: Int = 4096

  private static let cursesKeys: [Int32: Key.Special] = [
    KEY_UP: .up, KEY_DOWN: .down, KEY_LEFT: .left, KEY_RIGHT: .right,
    KEY_HOME: .home, KEY_END: .end, KEY_PPAGE: .pgup, KEY_NPAGE: .pgdn,
    KEY_DC: .delete, KEY_IC: .insert, KEY_BTAB: .shiftTab, KEY_ENTER: .enter,
  ]
  private static let functionKeys: [Key.Special] = [
    .f1, .f2, .f3, .f4, .f5, .f6, .f7, .f8, .f9, .f10, .f11, .f12,
  ]

  private var splitter: InputSplitter = InputSplitter()
  private var reader: InputReader = InputReader(describedKey: Keyboard.describedKey)
  /// When `read` is due even if nothing more has come, to give up on an unfinished sequence.
  private(set) var deadline: Double?

  var abilities: TerminalAbilities { reader.abilities }
  var statusAnswers: Int { reader.statusAnswers }

  /// It does not wait.
  mutating func read(from descriptor: Int32) -> [Event] {
    readPieces(from: descriptor).flatMap { reader.events(for: $0) }
  }

  private mutating func readPieces(from descriptor: Int32) -> [InputSplitter.Piece] {
    if waitForInput([descriptor], seconds: 0)[0].isReady {
      var buffer = [UInt8](repeating: 0, count: Self.readBytes)
      // A read fails when the terminal has hung up, which its owner sees in its own wait.
      let count = max(0, Glibc.read(descriptor, &buffer, buffer.count))
      let pieces = splitter.split(buffer.prefix(count))
      deadline = splitter.patience.map { Clock.now + $0 }
      return pieces
    }
    guard let due = deadline, due <= Clock.now else { return [] }
    deadline = nil
    return splitter.giveUp()
  }

  /// Looks a sequence, given without its ESC, up in the terminal's description.
  private static func describedKey(_ sequence: String) -> Key? {
    let code = key_defined("\u{1B}" + sequence)
    let functionKeyIndex = Int(code - segue_function_key(1))
    let special = cursesKeys[code] ?? functionKeys[safe: functionKeyIndex]
    return special.map(Key.special)
  }
}
