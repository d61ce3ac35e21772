import SegueCore

/// A list of things to do, which may narrow as one types.
struct Menu: Sendable {
  enum Action: Sendable {
    case command(Command)
    case line(String)
    case prompt(Prompt)
    case browse(FilePath)
    case open(ListQuery.Scope, title: String)
  }

  struct Item: Sendable {
    var label: String
    var action: Action
    var hint: String

    init(_ label: String, _ action: Action, hint: String = "") {
      (self.label, self.action, self.hint) = (label, action, hint)
    }
  }

  let title: String
  private let items: [Item]
  var filter: TextField?
  var selection: Int
  /// Songs for a playlist that is made from whatever has been typed.
  var newPlaylistSongs: Selection?
  /// Whether it is as large as the screen allows, in as many columns as fit.
  var fillsScreen: Bool = false

  init(_ title: String, items: [Item], selecting label: String? = nil) {
    (self.title, self.items, selection) = (
      title, items, items.firstIndex { $0.label == label } ?? 0
    )
  }

  var shown: [Item] {
    let typed = filter?.text.trimmed ?? ""
    let query = try? SearchQuery(typed)
    let matching = items.filter { item in
      item.hint.split(separator: " ").contains { $0 == typed }
        || query.map {
          Ranking.matches($0, indexed: FoldedText(item.label + " " + item.hint).indexed)
        } ?? true
    }
    guard let songs = newPlaylistSongs,
      !items.contains(where: { $0.label.lowercased() == typed.lowercased() })
    else {
      return matching
    }
    return matching + [
      typed.isEmpty
        ? Item("New playlist…", .prompt(Prompt(.newPlaylist(songs))))
        : Item("New playlist “\(typed)”", .command(.playlist(.create(typed, songs: songs))))
    ]
  }
}

extension ScreenState {
  var helpMenu: Menu {
    let rows = setup.config.keymap.rows
    let ordered =
      rows.filter { $0.tab == nil } + rows.filter { $0.tab == tab }
      + rows.filter { $0.tab != nil && $0.tab != tab }
    let bound = ordered.map {
      Menu.Item($0.summary + ($0.tab.map { " (\($0.title))" } ?? ""), .line($0.line), hint: $0.keys)
    }
    let unbound = CommandTable.all.filter { spec in
      !rows.contains { $0.line.hasPrefix(spec.name) } && spec.group != .general
    }
    var menu = Menu(
      "Keys and commands",
      items: bound
        + unbound.map {
          Menu.Item($0.summary, .prompt(Prompt(.command, text: $0.name + " ")), hint: ":" + $0.name)
        })
    (menu.filter, menu.fillsScreen) = (TextField(limit: Limits.queryCharacters), true)
    return menu
  }

  func playlistPicker(_ playlists: [Playlist], adding songs: Selection) -> Menu {
    var menu = Menu(
      "Add to a playlist",
      items: playlists.filter { $0.search == nil }.map {
        Menu.Item($0.name, .command(.playlist(.add(.id($0.id), songs))))
      }
    )
    (menu.filter, menu.newPlaylistSongs) = (TextField(limit: Limits.queryCharacters), songs)
    return menu
  }

  mutating func press(_ key: Key, in open: Menu) {
    var menu = open
    let shown = menu.shown
    let letters: [Key: Int] = menu.filter == nil ? [.character("j"): 1, .character("k"): -1] : [:]
    let steps: [Key: Int] = [
      .special(.up): -1, .special(.shiftTab): -1, .control("p"): -1, .special(.down): 1,
      .special(.tab): 1,
      .control("n"): 1, .special(.pgup): -height / 2, .special(.pgdn): height / 2,
    ]
    if let step = steps[key] ?? letters[key] {
      menu.selection = (menu.selection + step).clamped(to: 0...max(0, shown.count - 1))
    } else if key == .special(.enter), let item = shown[safe: menu.selection] {
      return choose(item.action)
    } else if menu.filter == nil {
      if let item = shown.first(where: { $0.hint == key.label }) { return choose(item.action) }
      if key == .character("q") { return }
    } else if menu.fillsScreen, menu.filter?.text == "",
      [.character("?"), .character("/")].contains(key)
    {
      if key == .character("?") { return }
    } else if menu.filter?.edit(key) == true {
      menu.selection = 0
    }
    dialog = .menu(menu)
  }

  mutating func choose(_ action: Menu.Action) {
    switch action {
    case .command(let command): perform(command)
    case .line(let line): perform(line: line)
    case .prompt(let prompt): dialog = .prompt(prompt)
    case .browse(let folder): browse(folder)
    case .open(let scope, let title):
      show(.library)
      push(makeList(scope, title: title))
    }
  }

  func draw(_ menu: Menu, in room: Rect, on grid: inout CellGrid) {
    let (shown, header) = (menu.shown, menu.filter == nil ? 0 : 1)
    let widest = shown.map { grid.measure($0.label + $0.hint) + 10 }.max() ?? 0
    let box =
      menu.fillsScreen
      ? room.inset(left: 1, right: 1)
      : room.centred(
        width: max(widest, grid.measure(menu.title) + 8, 40),
        height: max(shown.count, header * 6) + header + 2)
    let inside = grid.drawBox(
      box, title: menu.title,
      footer: menu.fillsScreen
        ? "Type to search · Enter runs · Esc closes" : "Enter chooses · Esc closes", palette)
    if let filter = menu.filter {
      grid.put("/", palette.accent.bold, in: inside.row(0))
      filter.draw(in: inside.row(0).inset(left: 2), on: &grid, style: palette.text.bold)
    }
    let area = inside.inset(left: -1, top: header, right: -1)
    guard area.height > 0 else { return }
    let columns =
      menu.fillsScreen ? max(1, area.width / 38).clamped(to: 1...max(2, area.width / 56)) : 1
    let first =
      columns > 1
      ? menu.selection / (area.height * columns) * area.height * columns
      : max(0, menu.selection - area.height + 1)
    for (column, items) in shown.dropFirst(first).prefix(area.height * columns).chunks(
      of: area.height
    ).enumerated() {
      let rect = Rect(
        x: area.x + column * (area.width / columns), y: area.y, width: area.width / columns,
        height: area.height)
      drawChoices(
        Array(items), selection: menu.selection, first: items.startIndex,
        keysFirst: menu.fillsScreen, in: rect,
        on: &grid)
    }
  }

  func drawChoices(
    _ items: [Menu.Item], selection: Int, first: Int = 0, keysFirst: Bool = false, in rect: Rect,
    on grid: inout CellGrid
  ) {
    let keyWidth = min(rect.width / 4, 18)
    for (offset, item) in items.enumerated() {
      let paint: (Style) -> Style = { first + offset == selection ? palette.selected($0) : $0 }
      let line = rect.row(offset).inset(left: 1, right: 1)
      grid.fill(rect.row(offset), paint(palette.text))
      grid.mark(rect.row(offset), as: .choice(first + offset))
      if keysFirst {
        let keys = item.hint.split(separator: " ").reduce("") {
          $0.isEmpty || $0.count + $1.count < keyWidth ? ($0 + " " + $1).trimmed : $0
        }
        let used = grid.put(keys, paint(palette.accent.bold), in: line)
        grid.put(
          item.label, paint(palette.text), in: line.inset(left: max(keyWidth, used.width) + 1))
      } else {
        grid.put(
          item.label, paint(palette.text),
          in: line.inset(
            right: grid.put(item.hint, paint(palette.muted), in: line, .right).width + 1))
      }
    }
  }
}
