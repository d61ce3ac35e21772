import SegueCore

/// All that the screen shows and remembers. `update` changes it and `view` draws it, and neither
/// touches anything else.
///
/// It only lays its parts out, routes each event to the part that it is for, and carries out the
/// `Request`s that come back.
package struct ScreenState: Sendable {
  /// What the screen starts from.
  package struct Setup: Sendable {
    package var config: Config = Config()
    /// What `Effect.remember` has kept.
    package var settings: [String: String] = [:]
    /// What typed paths are relative to.
    package var resolver: PathResolver = .root
    package var firstSteps: FirstSteps = FirstSteps()
    package var isLibraryEmpty: Bool = false
    package var hasColour: Bool = true
    package var isUnicode: Bool = true
    package var showsPictures: Bool = true

    package init() {}
  }

  var layout: ScreenLayout = ScreenLayout(width: 80, height: 24)
  var appearance: Appearance {
    didSet { surroundings.palette = appearance.palette }
  }
  var surroundings: Surroundings
  var tabs: Tabs
  var footer: Footer = Footer()
  var dialog: (any Dialog)?

  var commands: RunningCommands = RunningCommands()
  /// Keys typed ahead of the rows that they are meant for.
  var typedAhead: [Key] = []
  var mouse: MouseTracker = MouseTracker()
  /// What the update that is under way will return.
  var effects: [Effect] = []

  package init(_ setup: Setup) {
    let settings = SavedSettings(setup.settings)
    let appearance = Appearance(setup, settings: settings)
    self.appearance = appearance
    tabs = Tabs(setup, settings: settings)
    surroundings = Surroundings(
      config: setup.config,
      resolver: setup.resolver,
      keys: KeyBindings(keymap: setup.config.keymap, tab: tabs.current),
      palette: appearance.palette,
      settings: settings,
      isLibraryEmpty: setup.isLibraryEmpty,
      covers: KnownCovers(areShown: setup.showsPictures)
    )
  }

  var listRect: Rect { tabs.visible.listRect(in: layout.body, with: surroundings) }

  var isFilledByVideo: Bool { tabs.current == .playing && tabs.nowPlaying.video.fillsScreen }

  /// Whether the rows on view are about to be replaced, so that no key may act on them.
  var isListBusy: Bool { tabs.list.page.isAwaited || isListBeingEdited }
  var isListBeingEdited: Bool { commands.editsList(of: tabs.current) }
}
