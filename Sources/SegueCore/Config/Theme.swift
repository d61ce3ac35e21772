/// The colour of each part of the screen. A part without one uses the terminal's own colours,
/// dimmed or reversed.
package struct Theme: Equatable, Sendable {
  package enum Part: String, CaseIterable, Sendable {
    case background, text, muted, accent, selection, match, warning
  }

  package var name: String
  package var colours: [Part: Colour]

  /// For a terminal with 16 colours at most: itself if it needs no more, or else the terminal's
  /// own colours.
  package var forBasicColours: Theme {
    colours.values.allSatisfy(\.isBasic) ? self : Theme(name: name, colours: Self.standard.colours)
  }
}

// MARK: - The built-in themes

extension Theme {
  package static let standard: Theme = Theme(
    name: "terminal", colours: [.accent: .cyan, .match: .magenta, .warning: .red])

  /// Cyan is hard to read on white, and dimmed black is still black.
  package static let standardOnLight: Theme = {
    var theme = standard
    theme.colours[.accent] = .blue
    theme.colours[.muted] = .brightBlack
    return theme
  }()

  package static let builtIn: [Theme] = [
    standard,
    Theme(
      "dusk", background: 0x1c1c1c, text: 0xdadada, muted: 0x8a8a8a,
      accent: 0xd7afff, selection: 0x3a3a3a, match: 0xffd787, warning: 0xff8787),
    Theme(
      "ember", background: 0x121212, text: 0xd7d7af, muted: 0x87875f,
      accent: 0xffaf5f, selection: 0x303030, match: 0xafd787, warning: 0xff5f5f),
    Theme(
      "fjord", background: 0x262626, text: 0xe4e4e4, muted: 0x8787af,
      accent: 0x87d7d7, selection: 0x444444, match: 0xd7d787, warning: 0xd78787),
    Theme(
      "paper", background: 0xeeeeee, text: 0x303030, muted: 0x6c6c6c,
      accent: 0x005f87, selection: 0xd0d0d0, match: 0xaf5f00, warning: 0xaf0000),
    Theme(name: "mono", colours: [:]),
  ]

  private init(
    _ name: String, background: UInt32, text: UInt32, muted: UInt32,
    accent: UInt32, selection: UInt32, match: UInt32, warning: UInt32
  ) {
    self.name = name
    colours = [
      .background: Colour(hex: background),
      .text: Colour(hex: text),
      .muted: Colour(hex: muted),
      .accent: Colour(hex: accent),
      .selection: Colour(hex: selection),
      .match: Colour(hex: match),
      .warning: Colour(hex: warning),
    ]
  }
}
