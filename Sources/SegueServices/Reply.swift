import SegueCore

/// What a command has to say when it is done.
package struct Reply: Sendable {
  package enum Content: Equatable, Sendable {
    case outcome(Outcome)
    /// The text that was asked for, such as the status line.
    case text(String?)
    /// The command has written its own output.
    case written
  }

  package static let written: Reply = Reply(content: .written)

  package let content: Content
  package var isUndoable: Bool = false
  /// Whether the command has told of a failure in its own output.
  package var isFailure: Bool = false
  /// What JSON says instead of the message.
  private var details: JSON?

  package var message: String? {
    switch content {
    case .outcome(let outcome): outcome.text.nonEmpty
    case .text(let text): text
    case .written: nil
    }
  }

  /// Nil when the command has written its own.
  package var json: JSON? {
    content == .written ? nil : details ?? JSON(["ok": true, "message": message])
  }

  /// The same reply, with other JSON.
  func with(json: any JSONConvertible) -> Reply {
    var reply = self
    reply.details = json.json
    return reply
  }
}

extension Reply {
  package init(_ text: String?, json: (any JSONConvertible)? = nil) {
    self.init(content: .text(text), details: json?.json)
  }

  init(_ outcome: Outcome, isUndoable: Bool = false) {
    self.init(content: .outcome(outcome), isUndoable: isUndoable)
  }
}
