import CNcurses
import Glibc
import SegueCore
import SegueScreens
import SegueSystem

/// Reads a terminal's input. It reads past ncurses, which passes on a sequence that it does not know as single keys.
struct Keyboard {
  private static let describedKeys: [Int32: Key.Special] = [
    KEY_UP: .up, KEY_DOWN: .down, KEY_LEFT: .left, KEY_RIGHT: .right, KEY_HOME: .home,
    KEY_END: .end,
    KEY_PPAGE: .pgup, KEY_NPAGE: .pgdn, KEY_DC: .delete, KEY_IC: .insert, KEY_BTAB: .shiftTab,
    KEY_ENTER: .enter,
  ].merging(
    (1...12).compactMap { number in
      Key.Special(rawValue: "f\(number)").map { (segue_function_key(number), $0) }
    }
  ) { $1 }

  private var splitter: InputSplitter = InputSplitter()
  private var reader: InputReader = InputReader()
  /// When `read` is due even if nothing more has come, to settle an unfinished sequence.
  private(set) var deadline: Double?

  init() {
    reader.describedKey = { Self.describedKeys[key_defined("\u{1B}" + $0)].map(Key.special) }
  }

  var hasSixel: Bool { reader.hasSixel }

  /// It does not wait.
  mutating func read(from descriptor: Int32) -> [Event] {
    var pieces: [InputSplitter.Piece] = []
    if waitForInput([descriptor], seconds: 0)[0].isReady {
      var buffer = [UInt8](repeating: 0, count: 4096)
      let count = Glibc.read(descriptor, &buffer, buffer.count)
      pieces = splitter.split(buffer.prefix(max(0, count)))
      deadline = splitter.patience.map { Clock.now + $0 }
    } else if let due = deadline, due <= Clock.now {
      pieces = splitter.giveUp()
      deadline = nil
    }
    return pieces.flatMap { reader.events(for: $0) }
  }
}
