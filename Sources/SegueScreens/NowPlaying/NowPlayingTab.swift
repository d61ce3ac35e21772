import SegueCore

struct NowPlayingState: Sendable {
  var showsLyrics: Bool
  var showsSpectrum: Bool
  /// The song whose lyrics were last asked for.
  var lyricsSong: Int?
  var lyrics: Lyrics?
  private(set) var spectrum: [Float] = []

  init(showsLyrics: Bool, showsSpectrum: Bool) {
    (self.showsLyrics, self.showsSpectrum) = (showsLyrics, showsSpectrum)
  }

  /// Bars rise at once and sink slowly.
  mutating func show(_ levels: [Float]) {
    spectrum =
      levels.count == spectrum.count && levels.contains { $0 > 0 }
      ? zip(levels, spectrum).map { max($0, $1 - 0.06) } : levels
  }
}

extension ScreenState {
  var nowPlayingHints: [(String, String)] {
    [
      ("toggle", status.state == .playing ? "pause" : "play"), ("move-down", "down"),
      ("move-up", "up"),
      ("delete", "remove"), ("shuffle", "shuffle"), ("repeat", "repeat"),
      ("menu", "more"), ("show-lyrics", "lyrics"), ("show-spectrum", "spectrum"),
      ("show-equalizer", "equalizer"),
      ("save", "save"),
    ]
  }

  mutating func follow(_ new: PlayerStatus) {
    let old = status
    status = new
    if new.queue != old.queue, stacks[.playing]?.count ?? 0 > 1 { stacks[.playing]?[1].outdate() }
    // The selection goes along with the music unless the listener has put it somewhere.
    guard new.entry != old.entry, let entry = new.entry, let queue = stacks[.playing]?.first else {
      return
    }
    if queue.selectedRow.map({ $0.id == old.entry || new.queue.position(of: $0.id) == nil })
      ?? true, !isEditing
    {
      stacks[.playing]?[0].goal = .row(RowID(.entry, entry))
      stacks[.playing]?[0].outdate()
    }
  }

  /// Asks for the cover and lyrics that are on view, and for no others.
  mutating func requestArtwork() {
    if setup.showsPictures, let song = tab == .playing ? status.song : albumCoverSong,
      song.id != cover?.song
    {
      cover = (song.id, false)
      effects.append(.fetchCover(song))
    }
    if tab == .playing, playing.showsLyrics, status.song?.id != playing.lyricsSong {
      (playing.lyricsSong, playing.lyrics) = (status.song?.id, nil)
      if let song = status.song { effects.append(.fetchLyrics(song)) }
    }
  }

  mutating func performOnNowPlaying(_ command: ScreenCommand) {
    switch command {
    case .showLyrics:
      guard playing.lyrics != nil || !playing.showsLyrics else {
        return say("This song has no lyrics in its tags or in a .lrc file beside it")
      }
      playing.showsLyrics.toggle()
      remember("lyrics", playing.showsLyrics ? "on" : "off")
      say(playing.showsLyrics ? "Lyrics are shown where there are any" : "Lyrics hidden")
    case .showSpectrum:
      playing.showsSpectrum.toggle()
      remember("spectrum", playing.showsSpectrum ? "on" : "off")
    case .showEqualizer: dialog = .equalizer(EqualizerPanel(equalizer: status.effects.equalizer))
    case .showDevices: effects.append(.fetchDevices)
    default:
      let times = [15, 30, 45, 60, 90].map {
        Menu.Item("In \($0) minutes", .command(.playback(.sleep(seconds: Double($0) * 60))))
      }
      dialog = .menu(
        Menu(
          "Sleep timer",
          items: times + [
            Menu.Item("After this song", .command(.playback(.sleepAfterSong))),
            Menu.Item("Off", .command(.playback(.sleep(seconds: nil)))),
          ]))
    }
  }

  func deviceMenu(_ devices: [Event.Choice]) -> Menu {
    let items = devices.map { Menu.Item($0.label, .command(.playback(.device($0.name)))) }
    return Menu(
      "Output device",
      items: [Menu.Item("The system's default", .command(.playback(.device(nil))))] + items)
  }
}
