/// What a launcher tells the player of the terminal that it has lent. Only the terminal's owner
/// gets these signals.
package enum TerminalEvent: String, Sendable {
  case resize
  /// The launcher has been asked to stop, and waits for `Answer.suspend`.
  case suspend
  /// The launcher runs again after it was stopped.
  case resume
  /// The terminal has closed, or the launcher has been asked to end.
  case hangUp
}

// MARK: - Fields

extension TerminalEvent {
  var fields: MessageFields { MessageFields(texts: rawValue) }

  /// Nil for a kind that is not known.
  init?(fields: MessageFields) {
    var reader = FieldReader(fields)
    self.init(rawValue: reader.text())
  }
}
