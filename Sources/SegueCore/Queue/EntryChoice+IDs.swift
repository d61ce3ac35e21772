extension EntryChoice {
  /// The entries that it means in a list, which `name` names in errors. A position, and the
  /// destination that goes with it, must lie within the list.
  package func ids(
    in list: EntryList, of name: String, movingTo destination: Int = 1
  ) throws -> Set<EntryID> {
    switch self {
    case .ids(let ids):
      return ids
    case .position(let position):
      guard let entry = list[safe: position - 1], destination <= list.count else {
        let length = Wording.count(list.count, "entry")
        let wanted = max(position, destination)
        throw Failure("\(name) has \(length), so there is no position \(wanted)")
      }
      return [entry.id]
    }
  }
}
