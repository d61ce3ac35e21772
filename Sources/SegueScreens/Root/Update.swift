import SegueCore

/// Changes the state by one event, and gives what must be done about it.
package func update(_ state: inout ScreenState, _ event: Event) -> [Effect] {
  state.route(event)
  state.refresh()
  while !state.typedAhead.isEmpty, !state.isListBusy {
    state.press(state.typedAhead.removeFirst())
    state.refresh()
  }
  defer { state.effects = [] }
  return state.effects
}

extension ScreenState {
  fileprivate mutating func route(_ event: Event) {
    switch event {
    case .key(let key):
      receive(key)
    case .paste(let text):
      paste(text)
    case .mouse(let mouse):
      route(mouse)
    case .background(let colour):
      appearance.background = colour
    case .resize(let width, let height, let cell):
      layout = ScreenLayout(width: width, height: height)
      surroundings.cell = cell

    case .open(let tab):
      show(tab)
    case .tick(let now, let date):
      surroundings.now = now
      surroundings.date = date
      footer.tick(now: now)
    case .status(let status):
      let old = surroundings.status
      surroundings.status = status
      tabs.nowPlaying.statusChanged(
        from: old, to: status, isEditing: commands.editsList(of: .playing))
    case .progress(let work):
      surroundings.progress = work
      lookForCoversAgainOnceAtRest()
      leaveSyncAfterFirstImport()
    case .message(let text, let isError):
      footer.show(text, isError: isError, at: surroundings.now)
    case .question(let question):
      // Keys that are meant for something else must not answer it.
      if dialog == nil, !tabs.list.isTyping { dialog = Menu(question) }
    case .libraryChanged(let changes, let isEmpty):
      surroundings.isLibraryEmpty = isEmpty
      surroundings.rows.removeAll()
      if changes.contains(.songs) { lookForCoversAgainOnceAtRest() }
      tabs.libraryChanged(changes)
      leaveSyncAfterFirstImport()
    case .spectrum(let levels):
      tabs.nowPlaying.spectrum.receive(levels)

    case .commandFinished(let command, let message, let isUndoable):
      finish(command, saying: message, isUndoable: isUndoable)
    case .movedIn(let report):
      if dialog == nil, !tabs.list.isTyping { dialog = DetailsBox(report) }
    case .commandFailed(let command, let failure):
      fail(command, with: failure)
    case .listing(let answer, let ticket):
      carryOut(tabs.list.receive(answer, for: ticket))
    case .rows(let rows):
      surroundings.rows.store(rows)
    case .playlists(let playlists, let songs):
      surroundings.playlistNames = playlists.map(\.name)
      if let songs { dialog = Menu.playlistPicker(playlists, adding: songs) }
    case .songsToEdit(let songs, let selection, let form):
      dialog = form.dialog(for: songs, selection: selection)
    case .rowsFound(let rows, let initial):
      let hasJumped = tabs.list.page.jump(to: initial, among: rows)
      carryOut(hasJumped ? .clearMessage : .say("Nothing here starts with that"))
    case .devices(let devices):
      dialog = Menu.devices(devices)
    case .pathCompletions(let paths, let typed):
      dialog?.complete(typed, with: paths)
    case .offlineUsage(let songs, let bytes):
      tabs.sync.receive(WorkPane.OfflineUsage(songs: songs, bytes: bytes))
    case .summary(let summary, let source):
      tabs.sync.source.receive(summary, of: source)
    case .queueLength(let length):
      surroundings.queueLength = length
      tabs.nowPlaying.queueLength.noteAnswer()
    case .cover(let song, let isFound, let accent):
      surroundings.covers.receive(isFound: isFound, accent: accent, of: song)
    case .noCover(let song):
      surroundings.covers.noteLacking(song)
    case .video(let song, let size):
      tabs.nowPlaying.video.receive(size, of: song)
    case .lyrics(let song, let lyrics):
      tabs.nowPlaying.lyrics.receive(lyrics, of: song)
    case .fileTags(let song, let tags):
      if let details = dialog as? DetailsBox { dialog = details.adding(tags, of: song) }
    }
  }

  /// The list comes last, since the other panes decide how much room it has.
  fileprivate mutating func refresh() {
    refreshCover()
    carryOut(tabs.refreshPanes(with: surroundings))
    let rect = listRect
    carryOut(tabs.list.refresh(in: rect, with: surroundings))
  }

  /// Asks about the playing song's cover, while it is on view or colours the screen.
  private mutating func refreshCover() {
    let isOnView = tabs.current == .playing && surroundings.covers.areShown
    guard isOnView || appearance.theme.takesAccentFromCover else { return }
    if let question = surroundings.covers.ask(about: surroundings.status.song) {
      effects.append(question)
    }
    let accent = surroundings.covers.accent
    if accent != appearance.coverAccent { appearance.coverAccent = accent }
  }

  /// An import changes the library several times a second, and would make the tiles flicker.
  private mutating func lookForCoversAgainOnceAtRest() {
    if !surroundings.isLibraryBusy { surroundings.covers.forgetLacking() }
  }

  /// A new listener is taken to their music, unless they are in the middle of something.
  private mutating func leaveSyncAfterFirstImport() {
    guard tabs.sync.noteEndOfFirstImport(with: surroundings) else { return }
    let isTyping = dialog != nil || tabs.list.isTyping
    if tabs.current == .sync, !isTyping { show(.library) }
  }

  private mutating func finish(_ command: Command, saying message: String?, isUndoable: Bool) {
    end(command)
    guard let message else { return }
    let undo = surroundings.keys.label(forLine: "undo")
    // In the search box, that key would be typed.
    let offersUndo = isUndoable && !tabs.list.isTyping
    carryOut(.say(offersUndo ? "\(message). \(undo) undoes" : message))
  }

  /// A prompt whose answer was refused comes back to be mended, unless the listener has gone on.
  private mutating func fail(_ command: Command, with failure: Failure) {
    let prompt = commands.answeredPrompt
    end(command)
    carryOut(.warn(failure.message))
    let hasGoneOn = dialog != nil || !typedAhead.isEmpty || !commands.isEmpty
    guard let prompt, !hasGoneOn else { return }
    let showsRefusedFolder = !tabs.list.isAtRoot && tabs.list.page.rows.isEmpty
    if prompt.purpose == .newSource, showsRefusedFolder { tabs.list.goBack() }
    dialog = prompt
  }

  private mutating func end(_ command: Command) {
    if commands.finish(command) == tabs.current { tabs.list.page.awaitReload() }
  }
}

extension SongForm {
  fileprivate func dialog(for songs: [Song], selection: Selection) -> any Dialog {
    switch self {
    case .tags: TagForm(songs, selection: selection)
    case .numbering: RuleForm(.numbering, for: songs, selection: selection)
    case .fileNames: RuleForm(.fileNames, for: songs, selection: selection)
    }
  }
}
