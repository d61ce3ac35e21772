import Glibc
import SegueCore
import SegueSystem

/// Takes a secret from the terminal without showing it, or else from standard input.
enum SecretInput {
  static func read(_ subject: String) throws -> Secret {
    let typed = isatty(STDIN_FILENO) == 1 ? try ask(for: subject) : pipedLine()
    do {
      return try Secret(String(decoding: typed, as: UTF8.self))
    } catch {
      throw Failure(error).about(subject)
    }
  }

  private static func ask(for subject: String) throws -> [UInt8] {
    guard let answer = getpass("\(subject.withoutControls): ") else { throw Failure.cancelled }
    return FilePath(cString: answer).bytes
  }

  /// It stops one byte past the limit.
  private static func pipedLine() -> [UInt8] {
    var bytes: [UInt8] = []
    while bytes.count <= Limits.secretBytes, let byte = UInt8(exactly: getchar()) {
      if byte == UInt8(ascii: "\n") { break }
      bytes.append(byte)
    }
    return bytes
  }
}
