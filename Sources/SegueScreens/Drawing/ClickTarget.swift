import SegueCore

/// What a click on a part of the screen means.
enum ClickTarget: Equatable, Sendable {
  case tab(Tab)
  /// A title in a section bar, by its position.
  case section(Int)
  /// A row of a list pane, by its position in the list.
  case row(Int, of: PaneID)
  /// A row of the list that is shown beside the one with the keys.
  case rowBeside(Int)
  /// An item of a menu, by its position.
  case choice(Int)
  case seekBar
  case commandLine(String)
}

struct ClickRegion: Equatable, Sendable {
  let rect: Rect
  let target: ClickTarget
}
