import SegueCore

/// A message from the player to a caller.
package enum Answer: Equatable, Sendable {
  /// Text for standard output, with its own line ends.
  case output(String)
  case warning(String)
  /// A line that replaces the last such line. An empty one clears it.
  case progress(String)
  /// The screen has let go of the terminal, so the launcher can stop itself as Ctrl-Z asks.
  case suspend

  // One of these three is the last.
  case commandEnded(status: Int32)
  case screenEnded(ScreenEnd)
  /// The request itself was not accepted.
  case refused(reason: String)
}

/// How a terminal is handed back.
package struct ScreenEnd: Equatable, Sendable {
  /// The launcher's exit status.
  package let status: Int32
  /// A last word for the listener, or nothing.
  package let message: String
  /// Whether the player could not write to the terminal as it let go, and so has not reset it.
  package let wasCutOff: Bool

  package init(status: Int32, message: String, wasCutOff: Bool) {
    self.status = status
    self.message = message
    self.wasCutOff = wasCutOff
  }
}

// MARK: - Fields

// The three last words are all of the kind `exit`, and differ in how many fields follow.
extension Answer {
  private enum Kind: String {
    case output, warning, progress, suspend, exit
  }

  var fields: MessageFields {
    switch self {
    case .output(let text):
      return MessageFields(texts: Kind.output.rawValue, text)
    case .warning(let text):
      return MessageFields(texts: Kind.warning.rawValue, text)
    case .progress(let line):
      return MessageFields(texts: Kind.progress.rawValue, line)
    case .suspend:
      return MessageFields(texts: Kind.suspend.rawValue)
    case .commandEnded(let status):
      return MessageFields(texts: Kind.exit.rawValue, String(status))
    case .refused(let reason):
      return MessageFields(texts: Kind.exit.rawValue, String(ExitStatus.failure), reason)
    case .screenEnded(let end):
      let cutOff = end.wasCutOff ? "cut off" : ""
      return MessageFields(texts: Kind.exit.rawValue, String(end.status), end.message, cutOff)
    }
  }

  /// Nil for a kind that is not known.
  init?(fields: MessageFields) {
    var reader = FieldReader(fields)
    switch Kind(rawValue: reader.text()) {
    case .output: self = .output(reader.text())
    case .warning: self = .warning(reader.text())
    case .progress: self = .progress(reader.text())
    case .suspend: self = .suspend
    case .exit: self = Self.lastWord(from: &reader)
    case nil: return nil
    }
  }

  private static func lastWord(from reader: inout FieldReader) -> Answer {
    let status = Int32(reader.text()) ?? ExitStatus.failure
    if reader.isAtEnd { return .commandEnded(status: status) }
    let message = reader.text()
    if reader.isAtEnd { return .refused(reason: message) }
    let wasCutOff = !reader.text().isEmpty
    return .screenEnded(ScreenEnd(status: status, message: message, wasCutOff: wasCutOff))
  }
}
