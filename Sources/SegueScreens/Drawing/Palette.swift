import SegueCore

/// A theme as styles. Without colours, weight and reversal carry the same meanings.
struct Palette: Sendable {
  let text: Style
  let muted: Style
  /// For frames, and the empty part of a bar.
  let border: Style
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
    var underlined = text
    underlined.isUnderlined = true

    self.text = text
    match = style(for: .match, withoutColour: underlined).bold
    muted = style(for: .muted, withoutColour: dimmed)
    border = style(for: .border, withoutColour: muted)
    accent = style(for: .accent, withoutColour: text.bold)
    warning = style(for: .warning, withoutColour: text.bold)
    selectionColour = colours[.selection]
  }

  /// Whether the selection is a tint, rather than reversed text.
  var isSelectionTinted: Bool { selectionColour != nil }

  /// For where a cover is lacking.
  var tile: Style { isSelectionTinted ? selected(muted) : muted }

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
    // Reversal takes away the colour of a match.
    shown.isUnderlined = style == match
    return shown
  }

  func style(_ style: Style, isSelected: Bool) -> Style {
    isSelected ? selected(style) : style
  }
}
