import SegueCore

/// The chosen theme, and what the terminal can make of it.
struct Appearance: Sendable {
  let hasColour: Bool
  let isUnicode: Bool
  var theme: Theme
  /// The terminal's own, once it has told.
  var background: RGB?
  var coverAccent: RGB?

  /// A theme in the config file comes before the one that was last chosen.
  init(_ setup: ScreenState.Setup, settings: SavedSettings) {
    hasColour = setup.hasColour
    isUnicode = setup.isUnicode
    let themes = setup.config.themes
    let name = setup.config.theme ?? settings[.theme]
    theme = themes.first { $0.name == name } ?? themes.first ?? .auto
  }

  var palette: Palette {
    Palette(theme.fitted(to: background, coverAccent: coverAccent), hasColour: hasColour)
  }

  /// Without a name, it asks for the menu of themes.
  mutating func chooseTheme(named name: String, among themes: [Theme]) -> [Request] {
    if name.isEmpty { return [.openDialog(Menu.themes(themes, current: theme))] }
    guard let chosen = themes.first(where: { $0.name == name.lowercased() }) else {
      let suggestion = Wording.suggestion(for: name, among: themes.map(\.name), always: true)
      return [.warn("There is no theme \"\(name)\"." + suggestion)]
    }
    theme = chosen
    return [.remember(.theme, chosen.name)]
  }
}
