import SegueCore

/// Something to do in one list pane.
enum ListCommand: Sendable {
  case move(Movement)
  /// Opens the selected row, or plays it if there is nothing in it to open.
  case openOrPlay
  case open
  case back
  case mark, markRange, markAll
  case act(RowAction)
  /// An empty order asks for the menu of orders.
  case sort(order: String)
  case save
}

enum Movement: Sendable {
  case up, down, pageUp, pageDown, top, bottom

  /// How many rows down it goes, at most, in a list of `count`.
  func step(visibleRows height: Int, of count: Int) -> Int {
    let page = max(1, height - 1)
    return switch self {
    case .up: -1
    case .down: 1
    case .pageUp: -page
    case .pageDown: page
    case .top: -count
    case .bottom: count
    }
  }
}

/// Something to do with the marked rows, or with the selected one.
enum RowAction: Sendable {
  case append, playNext, playAll, addToPlaylist
  case star, keepOffline
  /// Nil takes the rating away.
  case rate(Stars?)
  case edit, delete, details
  case moveUp, moveDown
}
