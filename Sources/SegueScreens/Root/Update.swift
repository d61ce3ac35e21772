import SegueCore

/// Changes the state by one event, and gives what must be done about it.
package func update(_ state: inout ScreenState, _ event: Event) -> [Effect] {
  state.route(event)
  state.refreshList()
  while !state.typedAhead.isEmpty, !state.isListBusy {
    state.press(state.typedAhead.removeFirst())
    state.refreshList()
  }
  state.refreshCover()
  state.carryOut(state.tabs.refreshPanes(with: state.surroundings))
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
    case .background(let isLight):
      appearance.isBackgroundLight = isLight
    case .resize(let width, let height):
      layout = ScreenLayout(width: width, height: height)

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
      leaveSyncAfterFirstImport()
    case .message(let text, let isError):
      footer.show(text, isError: isError, at: surroundings.now)
    case .libraryChanged(let changes, let isEmpty):
      surroundings.isLibraryEmpty = isEmpty
      surroundings.rows.removeAll()
      tabs.libraryChanged(changes)
      leaveSyncAfterFirstImport()
    case .spectrum(let levels):
      tabs.nowPlaying.spectrum.receive(levels)

    case .commandFinished(let command, let message, let isUndoable):
      finish(command, saying: message, isUndoable: isUndoable)
    case .commandFailed(let command, let failure):
      fail(command, with: failure)
    case .listing(let answer, let ticket):
      carryOut(tabs.list.receive(answer, for: ticket))
    case .rows(let rows):
      surroundings.rows.store(rows)
    case .playlists(let playlists, let songs):
      surroundings.playlistNames = playlists.map(\.name)
      if let songs { dialog = Menu.playlistPicker(playlists, adding: songs) }
    case .songsToEdit(let songs, let selection):
      dialog = TagForm(songs, selection: selection)
    case .devices(let devices):
      dialog = Menu.devices(devices)
    case .pathCompletions(let paths, let typed):
      dialog?.complete(typed, with: paths)
    case .offlineUsage(let songs, let bytes):
      tabs.sync.receive(WorkPane.OfflineUsage(songs: songs, bytes: bytes))
    case .cover(let song, let isFound):
      if surroundings.cover?.song == song { surroundings.cover?.isFound = isFound }
    case .lyrics(let song, let lyrics):
      tabs.nowPlaying.lyrics.receive(lyrics, of: song)
    case .fileTags(let song, let tags):
      if let details = dialog as? DetailsBox { dialog = details.adding(tags, of: song) }
    }
  }

  fileprivate mutating func refreshList() {
    let rect = listRect
    carryOut(tabs.list.refresh(in: rect, with: surroundings))
  }

  /// Asks for the cover that is on view, and for no other.
  fileprivate mutating func refreshCover() {
    guard appearance.showsPictures else { return }
    let song = tabs.visible.coverSong(in: layout.body, with: surroundings)
    guard let song, song.id != surroundings.cover?.song else { return }
    surroundings.cover = Surroundings.Cover(song: song.id)
    effects.append(.fetchCover(song))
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
    carryOut(.say(isUndoable ? "\(message). \(undo) undoes" : message))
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
