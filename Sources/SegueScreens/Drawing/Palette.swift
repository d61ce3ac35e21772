import SegueCore

/// A theme as styles. Without colours, weight and reversal carry the same meanings.
struct Palette: Sendable {
  let text: Style
  let muted: Style
  let accent: Style
  /// For the characters that a search matched.
  let match: Style
  let warning: Style
  private let selectionColour: Colour?

  init(_ theme: Theme, hasColour: Bool) {
    let colours = hasColour ? theme.colours : [:]
    var text = Style()
    text.foreground = colours[.text] ?? .standard
    text.background = colours[.background] ?? .standard

    func style(for part: Theme.Part, withoutColour fallback: Style) -> Style {
      guard let colour = colours[part] else { return fallback }
      var coloured = text
      coloured.foreground = colour
      return coloured
    }

    var dimmed = text
    dimmed.isDim = true
    var match = style(for: .match, withoutColour: text).bold
    match.isUnderlined = true

    self.text = text
    self.match = match
    muted = style(for: .muted, withoutColour: dimmed)
    accent = style(for: .accent, withoutColour: text.bold)
    warning = style(for: .warning, withoutColour: text.bold)
    selectionColour = colours[.selection]
  }

  /// A style as it looks in the selection bar.
  func selected(_ style: Style) -> Style {
    var shown = style
    if let selectionColour {
      shown.background = selectionColour
      return shown
    }
    shown.foreground = accent.foreground
    shown.isReversed = true
    shown.isDim = false
    // Many terminals brighten bold text, which reversed would make a patch in the bar.
    shown.isBold = false
    return shown
  }

  func style(_ style: Style, isSelected: Bool) -> Style {
    isSelected ? selected(style) : style
  }
}
