import SegueCore

/// The three tabs, and which of them is on view.
struct Tabs: Sendable {
  private(set) var current: Tab
  var sync: SyncTab
  var library: LibraryTab
  var nowPlaying: NowPlayingTab

  init(_ setup: ScreenState.Setup, settings: SavedSettings) {
    let last = settings[.tab].flatMap(Tab.init(rawValue:))
    if setup.isLibraryEmpty {
      // Files and URLs can be played without a library.
      current = last == .playing ? .playing : .sync
    } else {
      current = last ?? .library
    }
    sync = SyncTab(firstSteps: setup.firstSteps, isLibraryEmpty: setup.isLibraryEmpty)
    library = LibraryTab(settings: settings)
    nowPlaying = NowPlayingTab(settings: settings)
  }

  var visible: any TabContent {
    switch current {
    case .sync: sync
    case .library: library
    case .playing: nowPlaying
    }
  }

  /// The list that the keys act on.
  var list: ListPane {
    get {
      switch current {
      case .sync: sync.list
      case .library: library.list
      case .playing: nowPlaying.list
      }
    }
    set {
      switch current {
      case .sync: sync.list = newValue
      case .library: library.list = newValue
      case .playing: nowPlaying.list = newValue
      }
    }
  }

  mutating func show(_ tab: Tab) {
    list.leavePage()
    current = tab
  }

  mutating func perform(
    _ command: ListCommand, in body: Rect, with surroundings: Surroundings
  ) -> [Request] {
    switch current {
    case .sync:
      return sync.perform(command, in: body, with: surroundings)
    case .library, .playing:
      let rect = visible.listRect(in: body, with: surroundings)
      return list.perform(command, in: rect, with: surroundings)
    }
  }

  /// Asks for what the visible tab shows beside its list.
  mutating func refreshPanes(with surroundings: Surroundings) -> [Request] {
    switch current {
    case .sync: sync.refreshPanes(with: surroundings)
    case .library: []
    case .playing: nowPlaying.refreshPanes(with: surroundings)
    }
  }

  mutating func libraryChanged(_ changes: ChangeSet) {
    sync.libraryChanged(changes)
    library.libraryChanged(changes)
    nowPlaying.list.libraryChanged(changes)
  }
}
