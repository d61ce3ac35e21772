/// Something that happened in the player, told to whoever is watching.
package enum Notice: Equatable, Sendable {
  case playerChanged
  case libraryChanged(ChangeSet)
  /// The background work now going on.
  case progress([Progress])
  case message(String, isError: Bool)
  case question(Question)
}

/// Something that Segue does only if the listener says yes.
package struct Question: Equatable, Sendable {
  package let text: String
  /// What saying yes does, in words and as a command.
  package let yes: String
  package let command: Command

  package init(_ text: String, yes: String, command: Command) {
    self.text = text
    self.yes = yes
    self.command = command
  }
}
