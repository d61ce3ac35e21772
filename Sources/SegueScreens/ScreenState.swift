import SegueCore

/// All that the screen shows and remembers. `update` changes it and `view` draws it; neither touches anything else.
package struct ScreenState: Sendable {
  /// What the screen starts from.
  package struct Setup: Sendable {
    package var config: Config = Config()
    /// What `Effect.remember` has kept.
    package var settings: [String: String] = [:]
    package var place: Arguments.Place = Arguments.Place(folder: "/", home: "/")
    package var musicFolder: FilePath?
    package var isLibraryEmpty: Bool = false
    package var hasColour: Bool = true
    package var isUnicode: Bool = true
    package var showsPictures: Bool = true

    package init() {}
  }

  struct Message: Sendable {
    var text: String
    var isError: Bool
    var shown: Double
    var expires: Double
  }

  var setup: Setup
  package private(set) var width: Int = 80
  package private(set) var height: Int = 24
  var now: Double = 0
  var date: Int = 0
  var theme: Theme
  var isBackgroundLight: Bool = false
  var tab: Tab
  /// For each tab, the lists that have been opened, the visible one last.
  var stacks: [Tab: [ListView]]
  var section: Int = Section.songs
  /// The lists of Library's other sections, as they were left.
  var sections: [Int: ListView] = [:]
  /// The search box, while it has the keyboard.
  var searchBox: TextField?
  var dialog: Dialog?
  /// The prompt behind the command that is running, to come back if its answer is refused.
  var answered: Prompt?
  var message: Message?
  var status: PlayerStatus = PlayerStatus()
  var progress: [Progress] = []
  var rows: [RowID: Row?] = [:]
  var playlistNames: [String] = []
  var generation: Int = 0
  /// Keys typed ahead of the list that they are meant for.
  var typedAhead: [Key] = []
  var commandsRunning: Int = 0
  /// Whether a command that rearranges the visible list has yet to finish.
  var isEditing: Bool = false
  var sync: SyncState = SyncState()
  var playing: NowPlayingState
  /// The song whose cover was last asked for, and whether it has one.
  var cover: (song: Int, isFound: Bool)?
  var mouse: MouseState = MouseState()
  var effects: [Effect] = []

  package init(_ setup: Setup) {
    self.setup = setup
    let name = setup.config.theme ?? setup.settings["theme"]
    theme = setup.config.themes.first { $0.name == name } ?? setup.config.themes.first ?? .standard
    tab = setup.isLibraryEmpty ? .sync : .library
    if setup.settings["tab"] == Tab.playing.rawValue || !setup.isLibraryEmpty,
      let last = setup.settings["tab"].flatMap(Tab.init)
    {
      tab = last
    }
    section = Section.all.firstIndex { $0.title == setup.settings["section"] } ?? Section.songs
    playing = NowPlayingState(
      showsLyrics: setup.settings["lyrics"] != "off",
      showsSpectrum: setup.settings["spectrum"] == "on")
    stacks = [
      .sync: [ListView(.sources, title: "Sources")], .playing: [ListView(.queue, title: "Queue")],
    ]
    stacks[.library] = [makeList(Section.all[section].scope, title: Section.all[section].title)]
    sync.awaitsFirstImport = setup.isLibraryEmpty
  }

  /// The visible list.
  var list: ListView {
    get { stacks[tab]?.last ?? ListView(.queue, title: "") }
    set {
      let last = depth - 1
      stacks[tab]?[last] = newValue
    }
  }

  var depth: Int { stacks[tab]?.count ?? 1 }
  var palette: Palette {
    Palette(
      theme == .standard && isBackgroundLight ? .standardOnLight : theme, hasColour: setup.hasColour
    )
  }

  /// Whether what is on the screen is about to be replaced by an answer, so that drawing it now would only flicker.
  package var expectsAnswer: Bool { list.isAwaited || commandsRunning > 0 }

  /// How many bands of spectrum are on view.
  package var spectrumBands: Int {
    tab == .playing && playing.showsSpectrum ? (NowPlayingLayout(self).spectrum.width + 1) / 2 : 0
  }

  /// The seconds until the screen changes by itself, if it will.
  package var nextChange: Double? {
    var waits = [message.map { $0.expires - now }]
    if status.state == .playing {
      var next = status.position.rounded(.down) + 1
      if tab == .playing, playing.showsLyrics,
        let line = playing.lyrics?.lines.lazy.compactMap(\.time).first(where: {
          $0 > status.position
        })
      {
        next = min(next, line)
      }
      waits.append(
        spectrumBands > 0 ? 0.05 : (next - status.position) / status.effects.speed + 0.005)
    } else if case .at = status.sleep {
      waits.append(10)
    }
    return waits.compactMap(\.self).min()
  }

  mutating func resize(width: Int, height: Int) {
    (self.width, self.height) = (width.clamped(to: 1...2000), height.clamped(to: 1...1000))
  }

  mutating func say(_ text: String, isError: Bool = false) {
    message = Message(text: text, isError: isError, shown: now, expires: now + (isError ? 12 : 5))
  }

  mutating func run(_ command: Command, editsList: Bool = false) {
    effects.append(.run(command))
    (commandsRunning, isEditing) = (commandsRunning + 1, isEditing || editsList)
  }

  mutating func remember(_ name: String, _ value: String) {
    guard setup.settings[name] != value else { return }
    setup.settings[name] = value
    effects.append(.remember(name, value))
  }

  mutating func show(_ new: Tab) {
    // An answer for the list that is being left may be dropped for the next one's.
    list.interrupt()
    (tab, searchBox) = (new, nil)
    remember("tab", new.rawValue)
  }

  /// The key that runs a command line on this tab, as it is bound.
  func key(_ line: String) -> String {
    setup.config.keymap.key(for: line, on: tab)?.label ?? ":" + line
  }
  func key(_ command: ScreenCommand) -> String { key(command.rawValue) }

  func short(_ path: FilePath) -> String { path.abbreviated(home: setup.place.home).description }
  func ago(_ time: Int) -> String {
    date - time < 60 ? "just now" : Wording.span(Double(date - time)) + " ago"
  }
}
