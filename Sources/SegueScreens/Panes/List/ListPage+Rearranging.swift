import SegueCore

/// Moving the entries of the queue or a playlist.
extension ListPage {
  /// Moves the selected entry to where the mouse has taken it.
  mutating func drag(_ entry: RowID, to position: Int) -> [Request] {
    guard selectedID == entry, position != selection else { return [] }
    let entries = entryIDs(at: [selection])
    if let refusal = refusalToRearrange(entries) { return [refusal] }
    return rearrange(by: commandToMove(entries, to: position))
  }

  /// Moves entries by one position: as a block if they lie together, or else each by itself.
  mutating func shift(_ positions: [Int], down: Bool) -> [Request] {
    guard let first = positions.first, let last = positions.last else { return [] }
    let entries = entryIDs(at: positions)
    if let refusal = refusalToRearrange(entries) { return [refusal] }
    let areScattered = last - first >= positions.count
    if areScattered { return rearrange(by: commandToNudge(entries, down: down)) }

    let lastDestination = rows.count - positions.count
    let destination = (down ? first + 1 : first - 1).clamped(to: 0...lastDestination)
    guard destination != first else { return [] }
    return rearrange(by: commandToMove(entries, to: destination))
  }

  private func refusalToRearrange(_ entries: Set<EntryID>) -> Request? {
    if entries.isEmpty || scope == .history {
      return .say("Only the queue and playlists can be rearranged")
    }
    if isSearch || query.order != nil {
      return .say("Rearranging needs the whole list in its own order")
    }
    return nil
  }

  /// A range is closed first, so that the same rows stay marked wherever they go.
  private mutating func rearrange(by command: Command) -> [Request] {
    closeRange()
    return [.editList(command)]
  }

  private func commandToMove(_ entries: Set<EntryID>, to position: Int) -> Command {
    // Commands count positions from 1.
    let destination = position + 1
    guard let playlist else { return .queue(.move(.ids(entries), to: destination)) }
    return .playlist(.move(.id(playlist.id), .ids(entries), to: destination))
  }

  private func commandToNudge(_ entries: Set<EntryID>, down: Bool) -> Command {
    guard let playlist else { return .queue(.nudge(entries, down: down)) }
    return .playlist(.nudge(.id(playlist.id), entries, down: down))
  }
}
