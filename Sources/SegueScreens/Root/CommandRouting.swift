import SegueCore

/// A command goes to the part of the screen that it is about, or else to the player.
extension ScreenState {
  mutating func perform(line: String) {
    do {
      perform(try CommandTable.parse(line, resolver: surroundings.resolver))
    } catch {
      carryOut(.warn(Failure(error).message))
    }
  }

  mutating func perform(_ command: Command) {
    switch command {
    case .screen(let command, let argument):
      do {
        try perform(command, argument: argument)
      } catch {
        carryOut(.warn(Failure(error).message))
      }
    case .report(let report): perform(report)
    case .tool(.help): dialog = Menu.help(for: surroundings.keys)
    case .tool: refuseToPrint()
    case .quit: effects.append(.session(.quit))
    case .undo, .redo, .queue(.clear), .song(.forgetListens): run(command, editingList: true)
    case .source, .scrobble: runOrAskForSecret(command)
    case .playback, .queue, .playlist, .station, .song, .analysis, .moveIn:
      run(command, editingList: false)
    }
  }

  private mutating func runOrAskForSecret(_ command: Command) {
    let question = command.secretQuestion
    if question?.needsAnswer(under: surroundings.config) == true {
      dialog = Prompt(.secret(for: command))
      return
    }
    if let warning = question?.warning { carryOut(.warn(warning)) }
    run(command, editingList: false)
  }

  /// What would be printed in a shell is shown instead, where the screen has a view of it.
  private mutating func perform(_ report: ReportCommand) {
    switch report {
    case .search(let text, _):
      show(tabs.library.section)
      openSearch(text: text)
    case .list(.duplicates):
      carryOut(.showInLibrary(.duplicates, title: "Duplicates"))
    case .list(.chapters):
      show(.playing)
    case .list(let subject):
      guard let section = LibrarySection(listing: subject) else { return refuseToPrint() }
      show(section)
    case .status(follow: false, _), .snapshot:
      run(.report(report), editingList: false)
    case .status, .playlist, .lyrics, .similar, .retagging:
      refuseToPrint()
    }
  }

  /// It throws for an argument that is wrong.
  private mutating func perform(_ command: ScreenCommand, argument: String) throws {
    switch command {
    // The whole screen.
    case .tab: try showTab(named: argument)
    case .prompt: openCommandPrompt()
    case .keys: dialog = Menu.help(for: surroundings.keys)
    case .theme: chooseTheme(named: argument)
    case .detach: effects.append(.session(.detach))
    case .showPlaying: showPlayingSong()
    case .showEqualizer: dialog = EqualizerPanel(surroundings.status.effects.equalizer)
    case .showSleep: dialog = Menu.sleepTimer()
    case .showDevices: effects.append(.fetchDevices)

    // Whichever tab is on view.
    case .find: openSearch(text: nil)
    case .menu: openActionMenu()
    case .new: dialog = Prompt(tabs.visible.newItem)

    // Its list.
    case .up: tellList(.move(.up))
    case .down: tellList(.move(.down))
    case .pageUp: tellList(.move(.pageUp))
    case .pageDown: tellList(.move(.pageDown))
    case .top: tellList(.move(.top))
    case .bottom: tellList(.move(.bottom))
    case .open: tellList(.openOrPlay)
    case .left: tellList(.left)
    case .right: tellList(.right)
    case .otherPane: tellList(.otherPane)
    case .jump: jump(to: argument)
    case .back: tellList(.back)
    case .mark: tellList(.mark)
    case .markRange: tellList(.markRange)
    case .markAll: tellList(.markAll)
    case .sort: tellList(.sort(order: argument))
    case .save: tellList(.save)
    case .append: tellList(.act(.append))
    case .playNext: tellList(.act(.playNext))
    case .playAll: tellList(.act(.playAll))
    case .mixFrom: mixFromSelection()
    case .mixTo: tellList(.act(.mixTo))
    case .addToPlaylist: tellList(.act(.addToPlaylist))
    case .star: tellList(.act(.star))
    case .stars: try rate(argument)
    case .keepOffline: tellList(.act(.keepOffline))
    case .editTags: tellList(.act(.edit(.tags)))
    case .numberTracks: tellList(.act(.edit(.numbering)))
    case .tagsFromNames: tellList(.act(.edit(.fileNames)))
    case .delete: tellList(.act(.delete))
    case .details: tellList(.act(.details))
    case .moveUp: tellList(.act(.moveUp))
    case .moveDown: tellList(.act(.moveDown))

    // Sync.
    case .rescan:
      bringSyncIntoView()
      carryOut(tabs.sync.rescan(with: surroundings))
    case .importMarked:
      bringSyncIntoView()
      carryOut(tabs.sync.importMarked(with: surroundings.keys))
    case .showSkipped:
      bringSyncIntoView()
      tabs.sync.showSkipped()

    // Library.
    case .section: try showSection(named: argument)
    case .nextSection: show(tabs.library.section.next)
    case .previousSection: show(tabs.library.section.previous)
    case .showWall: carryOut(tabs.library.toggleWall(with: surroundings))

    // Now Playing.
    case .showVideo: toggleVideo()
    case .showLyrics: carryOut(tabs.nowPlaying.lyrics.toggle())
    case .showSpectrum: carryOut(tabs.nowPlaying.spectrum.toggle())
    }
  }

  mutating func show(_ section: LibrarySection) {
    carryOut(tabs.library.show(section, with: surroundings))
  }

  /// A list that a video hides comes back into view instead, so that nothing is done to it unseen.
  private mutating func tellList(_ command: ListCommand) {
    if isFilledByVideo { return toggleVideo() }
    carryOut(tabs.perform(command, in: layout.body, with: surroundings))
  }

  /// Where nothing is selected, the playing song will do.
  private mutating func mixFromSelection() {
    let hasSelection = !tabs.list.page.targets.isEmpty && !isFilledByVideo
    guard hasSelection || surroundings.status.song == nil else {
      return perform(.queue(.mix(.playing)))
    }
    tellList(.act(.mixFrom))
  }

  private mutating func refuseToPrint() {
    carryOut(.warn("That command prints text, so it works from a shell"))
  }

  private mutating func showTab(named name: String) throws {
    let tab: Tab = try Arguments.choice(name, "tab")
    show(tab)
  }

  private mutating func showSection(named name: String) throws {
    let section: LibrarySection = try Arguments.choice(name, "section")
    show(section)
  }

  private mutating func toggleVideo() {
    show(.playing)
    carryOut(tabs.refreshPanes(with: surroundings))
    carryOut(tabs.nowPlaying.video.toggleWholeScreen(with: surroundings.keys))
  }

  /// Without a letter, it asks for one.
  private mutating func jump(to typed: String) {
    guard let letter = typed.first else {
      dialog = LetterPrompt()
      return
    }
    guard let initial = Initial(letter) else {
      return carryOut(.say("Jump to a letter or a digit"))
    }
    tellList(.jump(initial))
  }

  /// Without a number, it asks for one.
  private mutating func rate(_ typed: String) throws {
    guard !typed.isEmpty else {
      dialog = RatingBox(for: tabs.list.page.selectedRow(from: surroundings.rows))
      return
    }
    tellList(.act(.rate(try Stars(typed: typed))))
  }

  private mutating func chooseTheme(named name: String) {
    carryOut(appearance.chooseTheme(named: name, among: surroundings.config.themes))
  }

  private mutating func bringSyncIntoView() {
    if tabs.current != .sync { show(.sync) }
  }

  private mutating func openCommandPrompt() {
    dialog = CommandPrompt()
    footer.clear()
    effects.append(.fetchPlaylists(toAdd: nil))
  }

  private mutating func openSearch(text: String?) {
    tabs.nowPlaying.video.leaveWholeScreen()
    let scope = tabs.visible.searchScope
    carryOut(tabs.list.openSearch(of: scope, text: text))
  }

  private mutating func openActionMenu() {
    let tabItems = tabs.visible.menuItems(with: surroundings.keys)
    dialog = Menu.actions(for: tabs.list.page, and: tabItems, with: surroundings)
  }

  /// In the library if that is on view and has the song, and otherwise in the queue.
  private mutating func showPlayingSong() {
    guard let song = surroundings.status.song, let entry = surroundings.status.entry else {
      return carryOut(.say("Nothing is playing"))
    }
    if tabs.current == .library, song.isInLibrary {
      carryOut(tabs.library.reveal(song, with: surroundings))
    } else {
      carryOut(tabs.nowPlaying.reveal(entry))
    }
  }
}
