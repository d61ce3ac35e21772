import CNcurses
import SegueScreens

/// The cells in which a grid differs from the one before it.
struct CellChanges {
  /// A style as ncurses takes it.
  private struct Pen {
    let style: Style
    let attributes: attr_t
    let colourPair: Int32

    init(_ style: Style, colours: TerminalColours) {
      self.style = style
      attributes = segue_attributes(style.isBold, style.isDim, style.isReversed, style.isUnderlined)
      colourPair = colours.pair(foreground: style.foreground, background: style.background)
    }
  }

  private let grid: CellGrid
  /// In order.
  private let indices: [Int]

  /// After no grid, or one of another size, every cell has changed.
  init(from old: CellGrid?, to grid: CellGrid) {
    let changed: [Int]
    if let old, old.width == grid.width, old.height == grid.height {
      changed = grid.indices(changedSince: old)
    } else {
      changed = Array(grid.cells.indices)
    }
    self.grid = grid
    indices = changed.filter { index in
      let isHalfOfWideCharacter = grid.cells[index].width == 0
      return !isHalfOfWideCharacter
    }
  }

  /// Those that have any, in order.
  var rows: [Int] {
    var rows: [Int] = []
    for index in indices where index / grid.width != rows.last {
      rows.append(index / grid.width)
    }
    return rows
  }

  /// Puts them in ncurses' window, for the next refresh to send.
  func put(with colours: TerminalColours) {
    guard let first = indices.first else { return }
    var pen = Pen(grid.cells[first].style, colours: colours)
    for index in indices {
      let cell = grid.cells[index]
      if cell.style != pen.style { pen = Pen(cell.style, colours: colours) }
      let row = Int32(index / grid.width)
      let column = Int32(index % grid.width)
      withUnsafeBytes(of: cell.marks) { bytes in
        let marks = bytes.baseAddress?.assumingMemoryBound(to: UInt32.self)
        segue_put(
          row, column, cell.scalar.value, marks, Int32(cell.width), pen.attributes, pen.colourPair)
      }
    }
  }
}
