import SegueCore

/// The playing song with its cover or video, lyrics or chapters and spectrum, and the queue.
struct NowPlayingTab: TabContent {
  var list: ListPane
  var lyrics: LyricsPane
  var spectrum: SpectrumPane
  var video: VideoPane = VideoPane()
  var queueLength: QueueLengthWatch = QueueLengthWatch()
  /// They take the place of the lyrics.
  private var hasChapters: Bool = false

  init(settings: SavedSettings) {
    list = ListPane(PaneID(name: "queue"), showing: ListPage(ListQuery(.queue), title: "Queue"))
    lyrics = LyricsPane(isOn: settings.isOn(.lyrics) ?? true)
    spectrum = SpectrumPane(isOn: settings.isOn(.spectrum) ?? false)
  }

  private func layout(in body: Rect, with surroundings: Surroundings) -> NowPlayingLayout {
    let still: NowPlayingLayout.Picture = surroundings.covers.playingHasOne ? .cover : .none
    let picture = video.size.map(NowPlayingLayout.Picture.video) ?? still
    let hasWords = hasChapters || lyrics.hasSomethingToShow
    return NowPlayingLayout(
      body, picture: picture, cell: surroundings.cell, hasLyrics: hasWords,
      hasSpectrum: spectrum.isOn)
  }
}

// MARK: - Updating

extension NowPlayingTab {
  var newItem: Prompt.Purpose { .newPlaylist(nil) }
  var searchScope: ListQuery.Scope? { nil }

  /// The selection goes along with the music, unless the listener has put it somewhere or is
  /// rearranging the queue.
  mutating func statusChanged(from old: PlayerStatus, to new: PlayerStatus, isEditing: Bool) {
    hasChapters = new.song?.chapters.isEmpty == false
    if new.queue != old.queue {
      list.outdatePages(where: \.isSearch)
    }
    guard let entry = new.entry, entry != old.entry, !isEditing else { return }
    if let selected = list.pages[0].selectedID?.entryID {
      let wasPutThere = selected != old.entry && new.queue.position(of: selected) != nil
      if wasPutThere { return }
    }
    list.updateRoot { queue in
      queue.selectWhenLoaded(.row(RowID.entry(entry)))
      queue.outdate()
    }
  }

  /// Asks for what is shown beside the queue.
  mutating func refreshPanes(with surroundings: Surroundings) -> [Request] {
    lyrics.refresh(with: surroundings)
      + video.refresh(with: surroundings)
      + queueLength.refresh(with: surroundings.status)
  }

  mutating func reveal(_ entry: EntryID) -> [Request] {
    list.returnToRoot()
    list.page.reveal(RowID.entry(entry))
    return [.showTab(.playing)]
  }
}

// MARK: - Showing

extension NowPlayingTab {
  func listRect(in body: Rect, with surroundings: Surroundings) -> Rect {
    layout(in: body, with: surroundings).queue
  }

  func spectrumBands(in body: Rect, with surroundings: Surroundings) -> Int {
    spectrum.isOn ? SpectrumPane.bands(in: layout(in: body, with: surroundings).spectrum) : 0
  }

  func hints(with surroundings: Surroundings) -> [Hint] {
    let keys = surroundings.keys
    if list.isTyping { return Hint.whileTyping(enter: "play") }
    var hints = [
      keys.hint(line: "toggle", surroundings.status.state == .playing ? "pause" : "play")
    ]
    if video.size != nil { hints.append(keys.hint(.showVideo, "fill screen")) }
    if hasChapters { hints.append(keys.hint(line: "chapter next", "next chapter")) }
    return hints + [
      keys.hint(.moveDown, "down"),
      keys.hint(.moveUp, "up"),
      keys.hint(.delete, "remove"),
      keys.hint(.mixFrom, "mix"),
      keys.hint(line: "shuffle", "shuffle"),
      keys.hint(line: "repeat", "repeat"),
      keys.hint(.menu, "more"),
      keys.hint(line: "autoplay", "autoplay"),
      keys.hint(.showLyrics, "lyrics"),
      keys.hint(.showSpectrum, "spectrum"),
      keys.hint(.showEqualizer, "equalizer"),
      keys.hint(.save, "save"),
    ]
  }

  func menuItems(with keys: KeyBindings) -> [Menu.Item] {
    [
      keys.item("Save the queue…", .save),
      keys.item("Autoplay on or off", line: "autoplay"),
      keys.item("Shuffle whole albums", line: "shuffle albums"),
      keys.item("Equalizer…", .showEqualizer),
      keys.item("Sleep timer…", .showSleep),
      keys.item("Output device…", .showDevices),
      keys.item("Spectrum", .showSpectrum),
    ]
  }

  func draw(
    in body: Rect, on grid: inout CellGrid, with surroundings: Surroundings, hasFocus: Bool
  ) {
    let layout = layout(in: body, with: surroundings)
    if video.size == nil {
      let cover = CoverPane(song: surroundings.status.song?.id)
      cover.draw(in: layout.picture, on: &grid, with: surroundings)
    } else {
      VideoPane.draw(in: layout.picture, on: &grid, surroundings.palette)
    }
    SongPane(surroundings: surroundings).draw(in: layout.song, on: &grid)
    spectrum.draw(in: layout.spectrum, on: &grid, surroundings.palette)
    if hasChapters {
      ChaptersPane(surroundings: surroundings).draw(in: layout.lyrics, on: &grid)
    } else {
      lyrics.draw(in: layout.lyrics, on: &grid, with: surroundings)
    }

    let library = surroundings.keys.label(forLine: Tab.library.commandLine)
    let play = surroundings.keys.label(for: .open)
    let advice = "The queue is empty. Press \(library) for the library, then \(play) on a song."
    list.draw(
      in: layout.queue, on: &grid, with: surroundings, hasFocus: hasFocus, whenEmpty: advice)
  }
}
