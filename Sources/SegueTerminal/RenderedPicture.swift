import CChafa
import Glibc
import SegueCore
import SegueScreens

/// How this terminal draws pictures.
package struct PictureStyle: Equatable, Sendable {
  package let mode: CoverMode
  fileprivate let colours: Int
  fileprivate let isUnicode: Bool
  fileprivate let cellWidth: Int
  fileprivate let cellHeight: Int

  package init(_ wanted: CoverMode, terminal: Terminal, environment: [String: String]) {
    let detected =
      Self.detected(in: environment)
      ?? (terminal.hasSixel && terminal.size.cellWidth > 0 ? .sixel : .blocks)
    mode = terminal.colours == 0 ? .off : wanted == .auto ? detected : wanted
    colours =
      ["truecolor", "24bit"].contains(environment["COLORTERM"]) ? 1 << 24 : terminal.colours
    isUnicode = terminal.isUnicode
    (cellWidth, cellHeight) =
      terminal.size.cellWidth > 0
      ? (terminal.size.cellWidth, max(1, terminal.size.cellHeight)) : (10, 20)
  }

  /// Nil when only the terminal itself can tell.
  private static func detected(in environment: [String: String]) -> CoverMode? {
    let name = environment["TERM"] ?? ""
    if environment["TMUX"] != nil
      || ["screen", "tmux", "linux", "vt"].contains(where: name.hasPrefix)
    {
      return .blocks
    }
    if environment["KITTY_WINDOW_ID"] != nil || name.contains("kitty") || name.contains("ghostty") {
      return .kitty
    }
    return environment["LC_TERMINAL"] == "iTerm2"
      || ["iTerm.app", "WezTerm"].contains(environment["TERM_PROGRAM"])
      ? .iterm : nil
  }
}

/// A picture as the bytes that draw it in its place. It can be made on any thread.
package struct RenderedPicture: Equatable, Sendable {
  package let place: CellGrid.PicturePlace
  let output: String
  /// What takes it off the screen where writing over it does not.
  let eraser: String

  package init(_ picture: Picture, at place: CellGrid.PicturePlace, style: PictureStyle) {
    let rect = place.rect
    let scale = min(
      Double(rect.width * style.cellWidth) / Double(picture.width),
      Double(rect.height * style.cellHeight) / Double(picture.height))
    let columns = Int((Double(picture.width) * scale / Double(style.cellWidth)).rounded()).clamped(
      to: 1...rect.width)
    let rows = Int((Double(picture.height) * scale / Double(style.cellHeight)).rounded()).clamped(
      to: 1...rect.height)
    let modes: [CoverMode: segue_picture_mode] = [
      .sixel: segue_sixel, .kitty: segue_kitty, .iterm: segue_iterm,
    ]
    let options = segue_picture_options(
      mode: modes[style.mode] ?? segue_blocks, colours: Int32(style.colours),
      is_unicode: style.isUnicode,
      columns: Int32(columns), rows: Int32(rows),
      cell_width: Int32(style.cellWidth), cell_height: Int32(style.cellHeight))
    let printed = segue_render_picture(
      picture.pixels, Int32(picture.width), Int32(picture.height), options)
    defer { free(printed) }
    let text = printed.map { String(cString: $0) } ?? ""
    let (left, top) = (
      rect.x + (rect.width - columns) / 2 + 1, rect.y + (rect.height - rows) / 2 + 1
    )
    let lines = modes[style.mode] == nil ? text.lines : [text]
    // Saving and restoring the cursor keeps ncurses' idea of it, and of the colours, true.
    output =
      "\u{1B}7\u{1B}[0m" + lines.enumerated().map { "\u{1B}[\(top + $0);\(left)H\($1)" }.joined()
      + "\u{1B}[0m\u{1B}8"
    eraser = style.mode == .kitty ? "\u{1B}_Ga=d,d=A,q=2\u{1B}\\" : ""
    self.place = place
  }
}
