import SegueCore

/// The menus that belong to no one tab or pane.
extension Menu {
  /// Every key by what it is for, and after each topic's keys its commands that have none.
  static func help(for keys: KeyBindings) -> Menu {
    let all = keys.keymap.rows
    let bindings =
      all.filter { $0.tab == keys.tab || $0.tab == nil }
      + all.filter { binding in
        let isHereToo = keys.key(for: binding.line)?.label == binding.keyLabels.first
        return binding.tab != nil && !isHereToo
      }
    var items = bindings.map { binding in
      let tab = binding.tab.flatMap { $0 == keys.tab ? nil : " (\($0.title))" } ?? ""
      var item = Item(binding.summary + tab, .performLine(binding.line), hint: binding.keys)
      item.topic = HelpTopic(line: binding.line)
      return item
    }
    for spec in CommandTable.all where spec.group != .general {
      let hasKey = bindings.contains { ($0.line + " ").hasPrefix(spec.name + " ") }
      if hasKey { continue }
      let prompt = CommandPrompt(text: spec.name + " ")
      var item = Item(spec.summary, .openDialog(prompt), hint: ":" + spec.name)
      item.topic = HelpTopic(line: spec.name)
      items.append(item)
    }
    let byTopic = HelpTopic.allCases.flatMap { topic in items.filter { $0.topic == topic } }
    return Menu("Keys and commands", kind: .help, items: byTopic)
  }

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
