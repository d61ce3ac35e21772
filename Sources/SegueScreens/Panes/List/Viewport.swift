import SegueCore

/// How much of a list there is room for.
struct Viewport {
  /// How many rows are kept in view beyond the selection.
  private static let scrollMargin: Int = 2

  /// A line is a row of tiles on the wall of covers.
  var lines: Int
  /// How many rows stand side by side.
  var columns: Int = 1
  /// How many lines some rows take, where that is more than one each.
  var lineCount: ((Range<Int>) -> Int)?

  /// The most rows that it shows.
  var capacity: Int { lines * columns }

  /// The first row in view: as near as may be to what it was, with the selection in view and no
  /// room wasted at the end.
  func top(near old: Int, showing selection: Int, of count: Int) -> Int {
    let margin = columns > 1 ? 0 : min(Self.scrollMargin, max(0, lines - 1) / 2)
    let selectedLine = selection / columns
    let allLines = (count + columns - 1) / columns
    let leastTop = selectedLine + margin - lines + 1
    let greatestTop = selectedLine - margin
    var top = max(0, min(greatestTop, max(old / columns, leastTop)))
    guard let lineCount, count > 0 else { return min(top, max(0, allLines - lines)) * columns }

    let end = min(count, selection + margin + 1)
    while top < selection, lineCount(top..<end) > lines { top += 1 }
    while top > 0, count - top < lines, lineCount((top - 1)..<count) <= lines { top -= 1 }
    return top
  }
}
