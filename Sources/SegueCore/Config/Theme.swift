/// The colour of each part of the screen. A part without one uses the terminal's own colours,
/// dimmed or reversed.
package struct Theme: Equatable, Sendable {
  package enum Part: String, CaseIterable, Sendable {
    case background, text, muted, border, accent, selection, match, warning
  }

  package var name: String
  package var colours: [Part: Colour]

  /// For a terminal with 16 colours at most: itself if it needs no more, or else the terminal's
  /// own colours.
  package var forBasicColours: Theme {
    colours.values.allSatisfy(\.isBasic) ? self : Theme(name: name, colours: Self.terminal.colours)
  }
}

// MARK: - Fitting a terminal and a cover

extension Theme {
  package var takesAccentFromCover: Bool { name == Self.cover.name && followsBackground }

  /// Whether it is `auto` or `cover`, on a terminal that has the colours for them.
  private var followsBackground: Bool {
    [Self.auto.name, Self.cover.name].contains(name) && !colours.values.allSatisfy(\.isBasic)
  }

  /// - Parameters:
  ///   - background: The terminal's own, if it has told.
  ///   - coverAccent: That of the playing song's cover, if it has one.
  package func fitted(to background: RGB?, coverAccent: RGB?) -> Theme {
    if self == .terminal, background?.isLight == true { return .terminalOnLight }
    guard followsBackground else { return self }
    var theme = background.map(laid) ?? self
    guard takesAccentFromCover, let coverAccent else { return theme }
    guard let selection = theme.colours[.selection]?.shade else { return theme }
    theme.colours[.accent] = Colour(coverAccent.readable(on: selection))
    return theme
  }

  /// It keeps the terminal's background and text, and mixes the other colours to suit them. Those
  /// that the listener has set stay.
  private func laid(on background: RGB) -> Theme {
    let model: Theme = background.isLight ? .duskOnLight : .dusk
    let ink: RGB = background.isLight ? .black : .white
    let selection = background.mixed(with: ink, 0.12)
    var mixed: [Part: Colour] = [
      .selection: Colour(selection),
      .border: Colour(background.mixed(with: ink, 0.26)),
      .muted: Colour(background.readable(on: background)),
    ]
    for part in [Part.accent, .match, .warning] {
      mixed[part] = model.colours[part]?.shade.map { Colour($0.readable(on: selection)) }
    }
    let own = colours.filter { $0.value != Self.dusk.colours[$0.key] }
    return Theme(name: name, colours: mixed.merging(own) { _, listeners in listeners })
  }
}

// MARK: - The built-in themes

extension Theme {
  /// The first is the default.
  package static let builtIn: [Theme] = [
    auto,
    cover,
    terminal,
    dusk,
    Theme(
      "ember", background: 0x121212, text: 0xd7d7af, muted: 0x87875f, border: 0x444444,
      accent: 0xffaf5f, selection: 0x303030, match: 0xafd787, warning: 0xff5f5f),
    Theme(
      "fjord", background: 0x262626, text: 0xe4e4e4, muted: 0x8787af, border: 0x585858,
      accent: 0x87d7d7, selection: 0x444444, match: 0xd7d787, warning: 0xd78787),
    Theme(
      "paper", background: 0xeeeeee, text: 0x303030, muted: 0x6c6c6c, border: 0xb2b2b2,
      accent: 0x005f87, selection: 0xd0d0d0, match: 0xaf5f00, warning: 0xaf0000),
    Theme(name: "mono", colours: [:]),
  ]

  /// These two are `dusk` until they are `fitted` to a background.
  package static let auto: Theme = Theme(name: "auto", colours: dusk.colours)
  private static let cover: Theme = Theme(name: "cover", colours: dusk.colours)

  package static let terminal: Theme = Theme(
    name: "terminal", colours: [.accent: .cyan, .match: .magenta, .warning: .red])

  /// Cyan is hard to read on white, and dimmed black is still black.
  private static let terminalOnLight: Theme = {
    var theme = terminal
    theme.colours[.accent] = .blue
    theme.colours[.muted] = .brightBlack
    return theme
  }()

  private static let dusk: Theme = Theme(
    "dusk", background: 0x1c1c1c, text: 0xdadada, muted: 0x8a8a8a, border: 0x4e4e4e,
    accent: 0xd7afff, selection: 0x3a3a3a, match: 0xffd787, warning: 0xff8787)

  private static let duskOnLight: Theme = Theme(
    name: "dusk",
    colours: [
      .accent: Colour(hex: 0x5f3fb0), .match: Colour(hex: 0xaf5f00),
      .warning: Colour(hex: 0xaf0000),
    ])

  private init(
    _ name: String, background: UInt32, text: UInt32, muted: UInt32, border: UInt32,
    accent: UInt32, selection: UInt32, match: UInt32, warning: UInt32
  ) {
    self.name = name
    colours = [
      .background: Colour(hex: background),
      .text: Colour(hex: text),
      .muted: Colour(hex: muted),
      .border: Colour(hex: border),
      .accent: Colour(hex: accent),
      .selection: Colour(hex: selection),
      .match: Colour(hex: match),
      .warning: Colour(hex: warning),
    ]
  }
}
