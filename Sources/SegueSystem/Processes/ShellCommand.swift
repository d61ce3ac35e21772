import Glibc
import SegueCore

/// A command from the listener's config. Values reach it only as variables, never in its text.
package struct ShellCommand: Sendable {
  private static let pollSeconds: Double = 0.01
  private static let pieceSize: Int = 4096

  private let text: String
  private let variables: [String: String]

  package init(_ text: String, variables: [String: String]) {
    self.text = text
    self.variables = variables
  }

  /// Runs it to its end, and gives the first bytes that it has printed. It has no input and no
  /// terminal. After `seconds` it is killed, with all that it has started.
  package func output(upTo limit: Int, within seconds: Double) throws -> [UInt8] {
    let shell = try Subprocess(
      "/bin/sh", arguments: ["-c", text], variables: variables, ownSession: true)
    let socket = shell.channel.socket
    shutdown(socket.descriptor, Int32(SHUT_WR))

    let deadline = Clock.now + seconds
    var output: [UInt8] = []
    var status: Int32 = 0
    // An agent that it has started may keep its output open, so only its own end counts.
    while waitpid(shell.id, &status, WNOHANG) == 0 {
      guard Clock.now < deadline else {
        kill(-shell.id, SIGKILL)
        shell.end()
        throw Failure("It took longer than \(Wording.span(seconds))", kind: .notResponding)
      }
      let piece = Self.waitingBytes(of: socket)
      if piece.isEmpty { Clock.sleep(Self.pollSeconds) }
      output += piece.prefix(limit - output.count)
    }
    guard status == 0 else { throw Self.failure(withStatus: status) }
    return output + Self.waitingBytes(of: socket, atMost: limit - output.count)
  }

  private static func waitingBytes(of socket: File, atMost limit: Int = pieceSize) -> [UInt8] {
    [UInt8](upTo: limit) { room, _ in
      max(0, recv(socket.descriptor, room.baseAddress, room.count, Int32(MSG_DONTWAIT)))
    }
  }

  /// A status from `waitpid` has the exit status in its second byte, or a signal in its first.
  private static func failure(withStatus status: Int32) -> Failure {
    switch status >> 8 {
    case 0: Failure("It was killed")
    case 126: Failure("The shell may not run its program")
    case 127: Failure("The shell cannot find its program")
    case let exitStatus: Failure("It ended with status \(exitStatus)")
    }
  }
}
