import CChafa
import Glibc
import SegueCore
import SegueScreens

/// A picture as the bytes that draw it where a grid asks for it. It can be made on any thread.
package struct RenderedPicture: Equatable, Sendable {
  package let request: CellGrid.PicturePlace
  let output: String
  /// What takes it off the screen where writing over it does not.
  let eraser: String

  package init(_ picture: Picture, at request: CellGrid.PicturePlace, style: PictureStyle) {
    let area = Self.fit(picture, in: request.rect, cell: style.cell)
    // Saving and restoring the cursor keeps ncurses' idea of it, and of the colours, true.
    var output = Escape.saveCursor + Escape.resetStyle
    for (offset, line) in Self.lines(of: picture, filling: area, style: style).enumerated() {
      output += Escape.moveCursor(row: area.y + offset, column: area.x) + line
    }
    self.request = request
    self.output = output + Escape.resetStyle + Escape.restoreCursor
    eraser = style.mode == .kitty ? Escape.deleteKittyPictures : ""
  }

  /// The largest area with the picture's proportions, in the middle of the room that there is.
  static func fit(_ picture: Picture, in room: Rect, cell: TerminalSize.Cell) -> Rect {
    let scaleToWidth = Double(room.width * cell.width) / Double(picture.width)
    let scaleToHeight = Double(room.height * cell.height) / Double(picture.height)
    let scale = min(scaleToWidth, scaleToHeight)
    let exactColumns = Double(picture.width) * scale / Double(cell.width)
    let exactRows = Double(picture.height) * scale / Double(cell.height)
    let columns = Int(exactColumns.rounded()).clamped(to: 1...room.width)
    let rows = Int(exactRows.rounded()).clamped(to: 1...room.height)
    return Rect(
      x: room.x + (room.width - columns) / 2,
      y: room.y + (room.height - rows) / 2,
      width: columns,
      height: rows)
  }

  /// Blocks come as a line for each row, and true pictures as one for all.
  private static func lines(
    of picture: Picture, filling area: Rect, style: PictureStyle
  ) -> [String] {
    let options = segue_picture_options(
      mode: chafaMode(for: style.mode),
      colours: Int32(style.colours),
      is_unicode: style.isUnicode,
      columns: Int32(area.width),
      rows: Int32(area.height),
      cell_width: Int32(style.cell.width),
      cell_height: Int32(style.cell.height))
    let printed = segue_render_picture(
      picture.pixels, Int32(picture.width), Int32(picture.height), options)
    guard let printed else { return [] }
    defer { free(printed) }
    let text = String(cString: printed)
    return options.mode == segue_blocks ? text.lines : [text]
  }

  private static func chafaMode(for mode: CoverMode) -> segue_picture_mode {
    switch mode {
    case .sixel: segue_sixel
    case .kitty: segue_kitty
    case .iterm: segue_iterm
    case .blocks, .auto, .off: segue_blocks
    }
  }
}
