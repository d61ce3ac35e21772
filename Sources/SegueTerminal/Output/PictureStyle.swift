import SegueCore

/// How a terminal draws pictures.
package struct PictureStyle: Equatable, Sendable {
  private static let trueColours: Int = 1 << 24
  private static let assumedCell: TerminalSize.Cell = TerminalSize.Cell(width: 10, height: 20)

  /// It is never `auto`.
  package let mode: CoverMode
  let colours: Int
  let isUnicode: Bool
  let cell: TerminalSize.Cell

  package init(_ wanted: CoverMode, terminal: Terminal, environment: [String: String]) {
    if terminal.colours == 0 {
      mode = .off
    } else if wanted == .auto {
      let canDrawSixel = terminal.hasSixel && terminal.size.cell != nil
      mode = Self.mode(impliedBy: environment) ?? (canDrawSixel ? .sixel : .blocks)
    } else {
      mode = wanted
    }
    let hasTrueColour = ["truecolor", "24bit"].contains(environment["COLORTERM"])
    colours = hasTrueColour ? Self.trueColours : terminal.colours
    isUnicode = terminal.isUnicode
    cell = terminal.size.cell ?? Self.assumedCell
  }

  /// Nil when only the terminal itself can tell.
  static func mode(impliedBy environment: [String: String]) -> CoverMode? {
    let type = environment["TERM"] ?? ""

    let isPlainType = ["screen", "tmux", "linux", "vt"].contains(where: type.hasPrefix)
    if isPlainType || environment["TMUX"] != nil { return .blocks }

    let isKittyType = type.contains("kitty") || type.contains("ghostty")
    if isKittyType || environment["KITTY_WINDOW_ID"] != nil { return .kitty }

    let isITermProgram = ["iTerm.app", "WezTerm"].contains(environment["TERM_PROGRAM"])
    if isITermProgram || environment["LC_TERMINAL"] == "iTerm2" { return .iterm }

    return nil
  }
}
