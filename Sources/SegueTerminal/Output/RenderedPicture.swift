import CChafa
import Glibc
import SegueCore
import SegueScreens

/// A picture as the bytes that draw it in some cells, wherever they are. It can be made on any
/// thread.
package final class RenderedPicture: Sendable {
  /// What chafa starts a kitty picture with, before its other keys.
  private static let kittyOpening: [UInt8] = Array("\u{1B}_Ga=T,".utf8)

  /// A picture that all but fills its room is stretched over it, by too little to be seen.
  private static let mostStretch: Double = 1.07

  /// The cells that it fills, counted from the room's corner.
  let area: Rect
  let mode: CoverMode
  /// Blocks come as a line for each row, and true pictures as one for all.
  private let lines: [[UInt8]]

  /// A picture that `moves` is made quickly rather than finely.
  package init(_ picture: Picture, in room: CellSize, style: PictureStyle, moves: Bool = false) {
    mode = style.mode
    area = Self.fit(picture, in: room, cell: style.cell)
    lines = Self.lines(of: picture, filling: area, style: style, moves: moves)
  }

  /// What draws it in a rectangle of its room's size. kitty knows it by `id` from then on.
  func output(in rect: Rect, id: Int) -> [UInt8] {
    // Saving and restoring the cursor keeps ncurses' idea of it, and of the colours, true.
    var output = Array((Escape.saveCursor + Escape.resetStyle).utf8)
    for (offset, line) in lines.enumerated() {
      output += Escape.moveCursor(row: rect.y + area.y + offset, column: rect.x + area.x).utf8
      if mode == .kitty, line.starts(with: Self.kittyOpening) {
        output += Self.kittyOpening + "i=\(id),q=2,C=1,".utf8
        output += line.dropFirst(Self.kittyOpening.count)
      } else {
        output += line
      }
    }
    return output + (Escape.resetStyle + Escape.restoreCursor).utf8
  }

  /// The largest area with the picture's proportions, in the middle of the room that there is.
  static func fit(_ picture: Picture, in room: CellSize, cell: PixelSize) -> Rect {
    let scaleToWidth = Double(room.columns * cell.width) / Double(picture.width)
    let scaleToHeight = Double(room.rows * cell.height) / Double(picture.height)
    let scale = min(scaleToWidth, scaleToHeight)
    let exactColumns = Double(picture.width) * scale / Double(cell.width)
    let exactRows = Double(picture.height) * scale / Double(cell.height)
    func cells(_ exact: Double, of most: Int) -> Int {
      exact * mostStretch >= Double(most) ? most : max(1, Int(exact.rounded()))
    }
    let columns = cells(exactColumns, of: room.columns)
    let rows = cells(exactRows, of: room.rows)
    return Rect(
      x: (room.columns - columns) / 2, y: (room.rows - rows) / 2, width: columns, height: rows)
  }

  private static func lines(
    of picture: Picture, filling area: Rect, style: PictureStyle, moves: Bool
  ) -> [[UInt8]] {
    var cell = style.cell
    if style.mode == .kitty || style.mode == .iterm {
      // These stretch a picture over its cells themselves, so no more pixels are sent than it has.
      cell = PixelSize(
        width: (picture.width / area.width + 1).clamped(to: 1...cell.width),
        height: (picture.height / area.height + 1).clamped(to: 1...cell.height))
    }
    let options = segue_picture_options(
      mode: chafaMode(for: style.mode),
      colours: Int32(style.colours),
      is_unicode: style.isUnicode,
      moves: moves,
      columns: Int32(area.width),
      rows: Int32(area.height),
      cell_width: Int32(cell.width),
      cell_height: Int32(cell.height))
    let printed = segue_render_picture(
      picture.pixels, Int32(picture.width), Int32(picture.height), options)
    guard let printed else { return [] }
    defer { free(printed) }
    let bytes = UnsafeRawBufferPointer(start: printed, count: strlen(printed))
    guard options.mode == segue_blocks else { return [Array(bytes)] }
    return bytes.split(separator: UInt8(ascii: "\n")).map(Array.init)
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
