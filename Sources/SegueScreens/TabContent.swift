import SegueCore

/// What the root asks of whichever tab is on view. `body` is the room between the tab bar and the
/// footer.
protocol TabContent: Sendable {
  /// The list that the keys act on.
  var list: ListPane { get }

  /// What "new" asks about.
  var newItem: Prompt.Purpose { get }

  /// What a new search looks through. Nil is the visible page alone.
  var searchScope: ListQuery.Scope? { get }

  func listRect(in body: Rect, with surroundings: Surroundings) -> Rect

  /// For the footer, the most useful first.
  func hints(with surroundings: Surroundings) -> [Hint]

  /// What the action menu offers after the actions on rows.
  func menuItems(with keys: KeyBindings) -> [Menu.Item]

  func draw(in body: Rect, on grid: inout CellGrid, with surroundings: Surroundings, hasFocus: Bool)
}
