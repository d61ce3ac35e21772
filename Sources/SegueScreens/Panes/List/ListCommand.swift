import SegueCore

/// Something to do in one list pane.
enum ListCommand: Sendable {
  case move(Movement)
  /// Opens the selected row, or plays it if there is nothing in it to open.
  case openOrPlay
  /// These two step along the wall of covers, and elsewhere go back and open.
  case left, right
  case otherPane
  case back
  case jump(Initial)
  case mark, markRange, markAll
  case act(RowAction)
  /// An empty order asks for the menu of orders.
  case sort(order: String)
  case save
}

enum Movement: Sendable {
  case up, down, pageUp, pageDown, top, bottom

  /// How many rows on it goes, at most, in a list of `count`.
  func step(in viewport: Viewport, of count: Int, from position: Int) -> Int {
    let line = viewport.columns
    let page = line > 1 ? viewport.capacity : max(1, viewport.lines - 1)
    return switch self {
    case .up: position < line ? 0 : -line
    case .down: position / line == (count - 1) / line ? 0 : line
    case .pageUp: -page
    case .pageDown: page
    case .top: -count
    case .bottom: count
    }
  }
}

/// Something to do with the marked rows, or with the selected one.
enum RowAction: Sendable {
  case append, playNext, playAll, mixFrom, mixTo, addToPlaylist
  case star, keepOffline
  /// Nil takes the rating away.
  case rate(Stars?)
  case edit(SongForm)
  case delete, details
  case moveUp, moveDown
}
