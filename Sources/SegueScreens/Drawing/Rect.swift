/// A rectangle of cells. Its size is never negative, so a layout may take more than there is.
package struct Rect: Hashable, Sendable {
  static let zero: Rect = Rect(width: 0, height: 0)

  package var x: Int
  package var y: Int
  package var width: Int
  package var height: Int

  package init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = max(0, width)
    self.height = max(0, height)
  }

  package var size: CellSize { CellSize(columns: width, rows: height) }
  package var right: Int { x + width }
  package var bottom: Int { y + height }
  var isEmpty: Bool { width == 0 || height == 0 }

  /// Its first and last rows without the corners: where a frame has its labels.
  var topEdge: Rect { row(0).inset(left: 1, right: 1) }
  var bottomEdge: Rect { row(height - 1).inset(left: 1, right: 1) }

  func contains(x column: Int, y row: Int) -> Bool {
    (x..<right).contains(column) && (y..<bottom).contains(row)
  }

  func holds(_ size: CellSize) -> Bool { width >= size.columns && height >= size.rows }

  /// One of its rows. A row that lies outside it is empty, so that nothing is drawn there.
  func row(_ offset: Int) -> Rect {
    let isInside = (0..<height).contains(offset)
    return Rect(x: x, y: y + offset, width: width, height: isInside ? 1 : 0)
  }

  func inset(left: Int = 0, top: Int = 0, right: Int = 0, bottom: Int = 0) -> Rect {
    Rect(x: x + left, y: y + top, width: width - left - right, height: height - top - bottom)
  }

  /// Its left part and the rest.
  func split(atWidth leftWidth: Int) -> (left: Rect, right: Rect) {
    (left: inset(right: width - leftWidth), right: inset(left: leftWidth))
  }

  /// A rectangle in its middle, as near to the wanted size as fits.
  func centred(width wantedWidth: Int, height wantedHeight: Int) -> Rect {
    Rect(
      x: x + max(0, width - wantedWidth) / 2,
      y: y + max(0, height - wantedHeight) / 2,
      width: min(width, wantedWidth),
      height: min(height, wantedHeight)
    )
  }
}

package struct CellSize: Hashable, Sendable {
  package let columns: Int
  package let rows: Int

  package init(columns: Int, rows: Int) {
    self.columns = columns
    self.rows = rows
  }
}
