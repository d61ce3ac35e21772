import CSystem
import Glibc
import SegueCore
import SegueRemote
import SegueSystem
import SegueTerminal

/// Lends this terminal to the player, passes on the signals that only its owner gets, and sees that it comes back whole.
struct TerminalLoan {
  let channel: Channel

  /// Leaves the alternate screen and shows the cursor; turns off colours, the keypad, the mouse and bracketed paste.
  private static let reset: String =
    "\u{1B}[0m\u{1B}[?1049l\u{1B}[?25h\u{1B}[?1l\u{1B}>\u{1B}[?1002l\u{1B}[?1006l\u{1B}[?2004l"

  /// Gives the exit status and a last word for the listener, or nil if the player died.
  func lend(folder: FilePath, playing words: [FilePath]) throws -> (status: Int32, message: String)?
  {
    var modes = termios()
    tcgetattr(STDIN_FILENO, &modes)
    let signals = [SIGWINCH, SIGHUP, SIGTERM, SIGINT, SIGQUIT, SIGTSTP].map(segue_catch_signal)[0]
    let variables = Terminal.variables.map { Environment[$0] ?? "" }
    try channel.request(
      .attach, [folder] + variables + words, descriptors: [STDIN_FILENO, STDOUT_FILENO])
    while true {
      let ready = waitForInput([channel.socket.descriptor, signals], seconds: nil)
      var number: UInt8 = 0
      while ready[1].isReady, read(signals, &number, 1) == 1 {
        try? channel.send(number == SIGWINCH ? .resize : number == SIGTSTP ? .suspend : .hangUp)
      }
      guard ready[0].isReady else { continue }
      let message = try? channel.receive()
      if message?.word == .suspend {
        segue_suspend()
        try? channel.send(.resume)
        continue
      }
      // The fourth field says that the player could not write to the terminal as it let go.
      if message?.word != .exit || !(message?.text(3) ?? "").isEmpty {
        tcsetattr(STDIN_FILENO, TCSANOW, &modes)
        try? File.write(Array(Self.reset.utf8), to: STDOUT_FILENO)
      }
      return message.map { (Int32($0.text(1)) ?? 1, $0.text(2)) }
    }
  }
}
