import SegueCore
import SegueScreens

/// How a terminal draws pictures.
package struct PictureStyle: Hashable, Sendable {
  private static let assumedCell: PixelSize = PixelSize(width: 10, height: 20)
  /// A block has two pixels to a cell, and chafa does best with some more to choose from.
  private static let cellOfBlocks: PixelSize = PixelSize(width: 2, height: 4)

  /// It is never `auto`.
  let mode: CoverMode
  let colours: Int
  let isUnicode: Bool
  let cell: PixelSize

  init(mode: CoverMode, colours: Int, isUnicode: Bool, cell: PixelSize?) {
    self.mode = mode
    self.colours = colours
    self.isUnicode = isUnicode
    self.cell = cell ?? Self.assumedCell
  }

  /// The most pixels that are worth having for some cells.
  package func pixels(for room: CellSize) -> PixelSize {
    let cell = mode == .blocks ? Self.cellOfBlocks : cell
    return PixelSize(width: room.columns * cell.width, height: room.rows * cell.height)
  }
}
