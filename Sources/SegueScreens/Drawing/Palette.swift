import SegueCore

/// A theme as styles. Without colours, weight and reversal carry the same meanings.
struct Palette {
  var text: Style = Style()
  var muted: Style
  var accent: Style
  var match: Style
  var warning: Style
  private let selection: Colour?

  init(_ theme: Theme, hasColour: Bool) {
    let colours = hasColour ? theme.colours : [:]
    (text.foreground, text.background) = (
      colours[.text] ?? .standard, colours[.background] ?? .standard
    )
    (muted, accent, match, warning, selection) = (text, text, text.bold, text, colours[.selection])
    for (part, path) in [
      (Theme.Part.muted, \Palette.muted), (.accent, \.accent), (.match, \.match),
      (.warning, \.warning),
    ] {
      if let colour = colours[part] { self[keyPath: path].foreground = colour }
    }
    (muted.isDim, accent.isBold, warning.isBold) = (
      colours[.muted] == nil, colours[.accent] == nil, colours[.warning] == nil
    )
    match.isUnderlined = true
  }

  func selected(_ style: Style) -> Style {
    var shown = style
    if let selection {
      shown.background = selection
    } else {
      // Many terminals brighten bold text, which reversed would make a patch in the bar.
      (shown.foreground, shown.isReversed, shown.isDim, shown.isBold) = (
        accent.foreground, true, false, false
      )
    }
    return shown
  }
}

extension CellGrid {
  mutating func drawBar(_ fraction: Double, in rect: Rect, _ palette: Palette) {
    let filled =
      fraction.isFinite ? Int((fraction.clamped(to: 0...1) * Double(rect.width)).rounded()) : 0
    fill(rect, with: "─", palette.muted)
    fill(rect.inset(right: rect.width - filled), with: "━", palette.accent)
  }

  /// Clears a rectangle, frames it, and gives the room inside.
  mutating func drawBox(_ rect: Rect, title: String, footer: String = "", _ palette: Palette)
    -> Rect
  {
    fill(rect, with: "│", palette.accent)
    fill(rect.inset(left: 1, right: 1), with: "─", palette.accent)
    fill(rect.inset(left: 1, top: 1, right: 1, bottom: 1), palette.text)
    for (corner, x, y) in [
      ("╭", rect.x, rect.y), ("╮", rect.right - 1, rect.y), ("╰", rect.x, rect.bottom - 1),
      ("╯", rect.right - 1, rect.bottom - 1),
    ] {
      put(corner, palette.accent, in: Rect(x: x, y: y, width: 1, height: 1))
    }
    put(
      title.isEmpty ? "" : " \(title) ", palette.text.bold, in: rect.row(0).inset(left: 2, right: 2)
    )
    if !footer.isEmpty {
      put(
        " \(footer) ", palette.muted, in: rect.row(rect.height - 1).inset(left: 2, right: 2), .right
      )
    }
    return rect.inset(left: 2, top: 1, right: 2, bottom: 1)
  }

  /// Keeps cells for a picture. They hold no-break spaces, which ncurses never clears in passing as it does blanks.
  mutating func reserve(_ rect: Rect, forCoverOf song: Int, _ palette: Palette) {
    guard rect.width > 1, rect.height > 0, rect.right <= width, rect.bottom <= height else {
      return
    }
    fill(rect, with: "\u{A0}", palette.text)
    picture = PicturePlace(song: song, rect: rect)
  }
}
