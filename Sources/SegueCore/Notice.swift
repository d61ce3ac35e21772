/// Something that happened in the player, told to whoever is watching.
package enum Notice: Equatable, Sendable {
  case playerChanged
  case libraryChanged(ChangeSet)
  /// The background work now going on.
  case progress([Progress])
  case message(String, isError: Bool)
}
