import SegueCore

/// The menus that belong to no one tab or pane.
extension Menu {
  init(_ question: Question) {
    let yes = Item(question.yes, .perform(question.command), hint: "y")
    self.init(question.text, items: [yes, Item("Not now", .closeDialog, hint: "n")])
  }

  static func themes(_ themes: [Theme], current: Theme) -> Menu {
    let items = themes.map { Item($0.name, .perform(.screen(.theme, argument: $0.name))) }
    return Menu("Theme", items: items, selecting: current.name)
  }

  /// Those that follow a search or a file are left out, since nothing can be added to them.
  static func playlistPicker(_ playlists: [Playlist], adding songs: Selection) -> Menu {
    let items = playlists.filter { $0.search == nil && $0.file == nil }.map { playlist in
      Item(playlist.name, .perform(.playlist(.add(.id(playlist.id), songs))))
    }
    return Menu("Add to a playlist", kind: .playlistPicker(adding: songs), items: items)
  }

  static func sleepTimer() -> Menu {
    var items = [15, 30, 45, 60, 90].map { minutes in
      Item("In \(minutes) minutes", .perform(.playback(.sleep(seconds: Double(minutes) * 60))))
    }
    items.append(Item("After this song", .perform(.playback(.sleepAfterSong))))
    items.append(Item("Off", .perform(.playback(.sleep(seconds: nil)))))
    return Menu("Sleep timer", items: items)
  }

  static func devices(_ devices: [Event.Device]) -> Menu {
    let standard = Item("The system's default", .perform(.playback(.device(nil))))
    let named = devices.map { Item($0.label, .perform(.playback(.device($0.name)))) }
    return Menu("Output device", items: [standard] + named)
  }
}
