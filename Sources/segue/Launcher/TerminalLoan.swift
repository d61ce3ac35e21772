import CSystem
import Glibc
import SegueCore
import SegueRemote
import SegueSystem

/// Lends this terminal to the player, passes on the signals that only its owner gets, and sees that
/// it comes back whole.
struct TerminalLoan {
  /// Undoes all that the player may have left switched on.
  private static let resetSequence: String = [
    "\u{1B}[0m",  // colours
    "\u{1B}[?1049l",  // the alternate screen
    "\u{1B}[?25h",  // the hidden cursor
    "\u{1B}[?1l\u{1B}>",  // the keypad
    "\u{1B}[?1002l\u{1B}[?1006l",  // the mouse
    "\u{1B}[?2004l",  // bracketed paste
  ].joined()

  let channel: Channel

  /// Returns when the terminal is back. Nil if the player died.
  func lend(playing words: [CommandWord], in folder: FilePath) throws -> ScreenEnd? {
    var modes = termios()
    tcgetattr(STDIN_FILENO, &modes)
    var needsReset = true
    defer { if needsReset { Self.reset(to: modes) } }

    let signals = CaughtSignals([SIGWINCH, SIGTSTP, SIGHUP, SIGTERM, SIGINT, SIGQUIT])
    let request = ScreenRequest(words: words, folder: folder, environment: Self.environment)
    channel.send(request: .attach(request), descriptors: [STDIN_FILENO, STDOUT_FILENO])

    let end = try waitForEnd(passingOn: signals)
    needsReset = end?.wasCutOff ?? true
    return end
  }

  private func waitForEnd(passingOn signals: CaughtSignals) throws -> ScreenEnd? {
    while true {
      let inputs = waitForInput([channel.socket.descriptor, signals.descriptor], seconds: nil)
      while let signal = signals.next() { channel.send(event: Self.event(for: signal)) }
      guard inputs[0].isReady else { continue }

      switch try channel.receiveAnswer() {
      case .suspend:
        segue_suspend()
        channel.send(event: .resume)
      case .screenEnded(let end):
        return end
      case .refused(let reason):
        return ScreenEnd(status: ExitStatus.failure, message: reason, wasCutOff: false)
      case .output, .warning, .progress, .commandEnded:
        continue
      case nil:
        return nil
      }
    }
  }

  private static func event(for signal: Int32) -> TerminalEvent {
    switch signal {
    case SIGWINCH: .resize
    case SIGTSTP: .suspend
    default: .hangUp
    }
  }

  private static var environment: [String: String] {
    var values: [String: String] = [:]
    for name in ScreenRequest.variables { values[name] = Environment[name]?.text }
    return values
  }

  /// The terminal may have closed, and then needs nothing.
  private static func reset(to modes: termios) {
    var modes = modes
    tcsetattr(STDIN_FILENO, TCSANOW, &modes)
    try? File.write(Array(resetSequence.utf8), to: STDOUT_FILENO)
  }
}
