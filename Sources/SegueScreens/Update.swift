import SegueCore

/// Changes the state by one event, and gives what must be done about it.
package func update(_ state: inout ScreenState, _ event: Event) -> [Effect] {
  state.handle(event)
  state.settleList()
  while !state.typedAhead.isEmpty, !state.isListBusy {
    state.press(state.typedAhead.removeFirst())
    state.settleList()
  }
  state.requestArtwork()
  defer { state.effects = [] }
  return state.effects
}

extension ScreenState {
  fileprivate mutating func handle(_ event: Event) {
    switch event {
    case .key(let key): receive(key)
    case .open(let tab): show(tab)
    case .background(let isLight): isBackgroundLight = isLight
    case .paste(let text): paste(text)
    case .mouse(let mouse): handle(mouse)
    case .resize(let width, let height): resize(width: width, height: height)
    case .tick(let now, let date):
      (self.now, self.date) = (now, date)
      if let message, message.expires <= now { self.message = nil }
    case .status(let new): follow(new)
    case .progress(let new):
      progress = new
      leaveSyncAfterFirstImport()
    case .message(let text, let isError): say(text, isError: isError)
    case .finished(let text, let isUndoable, let isError):
      commandsRunning = max(0, commandsRunning - 1)
      if isEditing, list.load != .fresh { list.isAwaited = true }
      isEditing = false
      if isError, let answered, dialog == nil, typedAhead.isEmpty, commandsRunning == 0 {
        if answered.purpose == .newSource, depth > 1, list.rows.isEmpty { goBack() }
        dialog = .prompt(answered)
      }
      answered = nil
      if let text { say(text + (isUndoable ? ". \(key("undo")) undoes" : ""), isError: isError) }
    case .libraryChanged(let isEmpty):
      setup.isLibraryEmpty = isEmpty
      outdateLists { $0.query.scope != .queue || $0.isSearch }
      sync.offlineUsage = nil
      leaveSyncAfterFirstImport()
    case .playCounted:
      outdateLists { list in
        if case .playlist = list.query.scope {
          true
        } else {
          list.query.scope == .playlists || [.plays, .played].contains(list.query.order)
        }
      }
    case .listing(let result, let generation): if generation == self.generation { receive(result) }
    case .rows(let fetched): rows.merge(fetched) { $1 }
    case .playlists(let playlists, let songs):
      playlistNames = playlists.map(\.name)
      if let songs { dialog = .menu(playlistPicker(playlists, adding: songs)) }
    case .songsToEdit(let songs, let selection):
      dialog = .tags(TagForm(songs, selection: selection))
    case .devices(let devices): dialog = .menu(deviceMenu(devices))
    case .pathCompletions(let paths, let typed): complete(typed, with: paths)
    case .offlineUsage(let songs, let bytes): sync.offlineUsage = (songs, bytes)
    case .cover(let song, let isFound): if cover?.song == song { cover = (song, isFound) }
    case .lyrics(let song, let lyrics): if playing.lyricsSong == song { playing.lyrics = lyrics }
    case .spectrum(let levels): playing.show(levels)
    }
  }

  /// A key that acts on rows waits until the rows that it was meant for are there. Others act at once.
  private mutating func receive(_ key: Key) {
    if key == .special(.esc) && !isEditing && typedAhead.count > 8 || key == .control("c") {
      typedAhead = []
    }
    var needsRows = [.special(.enter), .special(.up), .special(.down)].contains(key)
    if searchBox == nil, case .screen(let command, _) = boundCommand(for: key) {
      needsRows = !Self.independentOfRows.contains(command)
    }
    if !typedAhead.isEmpty || (isListBusy && needsRows && dialog == nil) {
      typedAhead.append(key)
    } else {
      press(key)
    }
  }

  private static let independentOfRows: Set<ScreenCommand> = [
    .tab, .find, .prompt, .keys, .back, .detach, .theme, .new, .nextSection, .previousSection,
    .sort,
  ]

  fileprivate mutating func press(_ key: Key) {
    if key == .control("z") { return effects.append(.suspend) }
    if key == .control("l") { return effects.append(.redraw) }
    if key == .control("c"), dialog != nil || searchBox != nil { return effects.append(.quit) }
    // Someone who goes on typing has read the message, or soon will have.
    if let old = message { message?.expires = min(old.expires, old.shown + (old.isError ? 3 : 2)) }
    if dialog != nil { return pressInDialog(key) }
    answered = nil
    if searchBox != nil { return pressInSearchBox(key) }
    if let command = boundCommand(for: key) { perform(command) }
  }

  private func boundCommand(for key: Key) -> Command? {
    setup.config.keymap.line(for: key, on: tab).flatMap {
      try? CommandTable.parse($0, place: setup.place)
    }
  }

  private mutating func paste(_ text: String) {
    if dialog != nil { return pasteInDialog(text) }
    guard searchBox != nil else {
      return say("To search for pasted text, press \(key(.find)) first")
    }
    if searchBox?.insert(text) == false { return say(SearchQuery.tooLong.message, isError: true) }
    applySearchBox()
  }

  mutating func perform(line: String) {
    do { perform(try CommandTable.parse(line, place: setup.place)) } catch {
      say(Failure(error).message, isError: true)
    }
  }

  mutating func perform(_ command: Command) {
    switch command {
    case .screen(let command, let argument):
      do { try perform(command, argument: argument) } catch {
        say(Failure(error).message, isError: true)
      }
    case .quit: effects.append(.quit)
    case .tool(.help): dialog = .menu(helpMenu)
    case .report(.search(let text, _)):
      showSection(section)
      openSearch(text)
    case .report(.list(let subject))
    where Section.all.contains { $0.title.lowercased() == subject.rawValue }:
      showSection(Section.all.firstIndex { $0.title.lowercased() == subject.rawValue } ?? section)
    case .report(.status(false, _)): run(command)
    case .tool, .report: say("That command prints text, so it works from a shell", isError: true)
    case .undo, .redo, .queue(.clear): run(command, editsList: true)
    default: run(command)
    }
  }

  private mutating func perform(_ command: ScreenCommand, argument: String) throws {
    switch command {
    case .tab: show(try Arguments.choice(argument, "tab"))
    case .find: openSearch()
    case .prompt:
      (dialog, message) = (.prompt(Prompt(.command)), nil)
      effects.append(.fetchPlaylists(toAdd: nil))
    case .keys: dialog = .menu(helpMenu)
    case .back: goBack()
    case .detach: effects.append(.detach)
    case .theme: try chooseTheme(argument)
    case .showPlaying: showPlayingSong()
    case .menu: dialog = .menu(actionMenu)
    case .up, .down, .pageUp, .pageDown, .top, .bottom: move(command)
    case .mark, .markRange, .markAll: mark(command)
    case .open, .right: open(orPlay: command == .open)
    case .new: dialog = .prompt(tab == .sync ? Prompt(.newSource) : Prompt(.newPlaylist(nil)))
    case .rescan, .importMarked, .showSkipped: performOnSync(command)
    case .nextSection, .previousSection:
      showSection(
        (section + (command == .nextSection ? 1 : Section.all.count - 1)) % Section.all.count)
    case .sort: try sort(by: argument)
    case .save: save()
    case .showLyrics, .showSpectrum, .showEqualizer, .showSleep, .showDevices:
      performOnNowPlaying(command)
    case .append, .playNext, .playAll, .addToPlaylist, .delete, .moveUp, .moveDown, .editTags,
      .details, .star,
      .keepOffline:
      act(command)
    }
  }

  private mutating func chooseTheme(_ name: String) throws {
    let themes = setup.config.themes
    guard !name.isEmpty else {
      dialog = .menu(
        Menu(
          "Theme",
          items: themes.map { Menu.Item($0.name, .command(.screen(.theme, argument: $0.name))) },
          selecting: theme.name))
      return
    }
    guard let chosen = themes.first(where: { $0.name == name.lowercased() }) else {
      throw Failure.usage(
        "There is no theme \"\(name)\"."
          + Wording.suggestion(for: name, among: themes.map(\.name), always: true))
    }
    theme = chosen
    remember("theme", chosen.name)
  }
}
