import SegueCore

/// The library by section, and whatever has been opened from one.
struct LibraryTab: TabContent {
  var list: ListPane
  private(set) var section: LibrarySection
  /// The lists of the other sections, as they were left.
  private var shelvedPages: [LibrarySection: ListPage] = [:]

  init(settings: SavedSettings) {
    section = LibrarySection.allCases.first { $0.title == settings[.section] } ?? .albums
    list = ListPane(
      PaneID(name: "library"), showing: Self.page(for: section, settings), splits: true)
    list.prefersWall = settings.isOn(.wall) ?? false
  }

  private static func page(for section: LibrarySection, _ settings: SavedSettings) -> ListPage {
    ListPage(settings.query(for: section.scope), title: section.title)
  }
}

// MARK: - Updating

extension LibraryTab {
  var newItem: Prompt.Purpose { section == .stations ? .newStation : .newPlaylist(nil) }
  var searchScope: ListQuery.Scope? {
    let hasSearchOfItsOwn = section == .history || section == .stations
    return list.isAtRoot && !hasSearchOfItsOwn ? .everything : nil
  }

  mutating func show(_ new: LibrarySection, with surroundings: Surroundings) -> [Request] {
    list.returnToRoot()
    shelvedPages[section] = list.page
    section = new
    list.page = shelvedPages.removeValue(forKey: new) ?? Self.page(for: new, surroundings.settings)
    return [.showTab(.library), .remember(.section, new.title)]
  }

  /// From another section, it goes to the wall.
  mutating func toggleWall(with surroundings: Surroundings) -> [Request] {
    list.prefersWall = section != .albums || !list.prefersWall
    let setting = Request.remember(.wall, SavedSettings.value(isOn: list.prefersWall))
    return show(.albums, with: surroundings) + [setting]
  }

  mutating func open(_ scope: ListQuery.Scope, title: String, with surroundings: Surroundings) {
    list.push(ListPage(surroundings.settings.query(for: scope), title: title))
  }

  /// Selects a song where it is on view, or else on its album's page, or else among all songs.
  mutating func reveal(_ song: Song, with surroundings: Surroundings) -> [Request] {
    let row = RowID.song(song.id)
    let rows = list.page.rows
    if let position = rows.indices.first(where: { rows.content(at: $0) == row }) {
      list.page.select(position)
      return []
    }
    var requests: [Request] = []
    if let album = song.albumID {
      open(.album(album), title: song.tags.album ?? "", with: surroundings)
    } else {
      requests = show(.songs, with: surroundings)
    }
    list.page.reveal(row)
    return requests
  }

  mutating func libraryChanged(_ changes: ChangeSet) {
    list.libraryChanged(changes)
    for (section, page) in shelvedPages where page.dependencies.intersects(changes) {
      shelvedPages[section]?.outdate()
    }
  }
}

// MARK: - Showing

extension LibraryTab {
  func listRect(in body: Rect, with surroundings: Surroundings) -> Rect { body.inset(top: 1) }

  func hints(with surroundings: Surroundings) -> [Hint] {
    let keys = surroundings.keys
    if list.isTyping { return list.hintsWhileTyping(with: keys) }
    if list.page.scope == .playlists {
      return [
        keys.hint(.open, "open"),
        keys.hint(.new, "new"),
        keys.hint(.editTags, "rename"),
        keys.hint(.delete, "delete"),
        keys.hint(.save, "export"),
        keys.hint(.menu, "more"),
        keys.hint(.nextSection, "section"),
      ]
    }
    if list.page.scope == .stations {
      return [
        keys.hint(.open, "play"),
        keys.hint(.new, "new"),
        keys.hint(.star, "favourite"),
        keys.hint(.editTags, "rename"),
        keys.hint(.delete, "remove"),
        keys.hint(.find, "search"),
        keys.hint(.menu, "more"),
        keys.hint(.nextSection, "section"),
      ]
    }
    var hints = [
      keys.hint(.open, list.meaningOfEnter),
      keys.hint(.append, "queue"),
      keys.hint(.playNext, "play next"),
      keys.hint(.mixFrom, "mix"),
      list.isAtRoot ? keys.hint(.find, "search") : keys.hint(.back, "back"),
      keys.hint(.addToPlaylist, "playlist"),
    ]
    if list.page.isSearch {
      hints.append(keys.hint(.save, "save search"))
    }
    if list.isShowingWall {
      hints.insert(
        Hint(key: "\(keys.label(for: .left)) \(keys.label(for: .right))", meaning: "move"), at: 1)
    }
    if list.page.scope == .albums {
      hints.append(keys.hint(.showWall, list.prefersWall ? "list" : "covers"))
    }
    return hints + [
      keys.hint(.menu, "more"),
      keys.hint(.nextSection, "section"),
      keys.hint(.sort, "sort"),
      keys.hint(.jump, "jump"),
    ]
  }

  func menuItems(with keys: KeyBindings) -> [Menu.Item] {
    if section == .history { return [keys.item("Clear the history", line: "history clear")] }
    if section == .stations {
      return [
        keys.item("New station…", .new),
        Menu.Item("Import stations from a playlist…", .openDialog(Prompt(.importStations))),
      ]
    }
    return [
      keys.item("Play a random album", line: "random-album"),
      keys.item("New playlist…", .new),
      Menu.Item("Import a playlist…", .openDialog(Prompt(.importPlaylist))),
      Menu.Item("Show duplicates", .perform(.report(.list(.duplicates)))),
    ]
  }

  func draw(
    in body: Rect, on grid: inout CellGrid, with surroundings: Surroundings, hasFocus: Bool
  ) {
    let titles = LibrarySection.allCases.map(\.title)
    let sections = SectionBar(titles: titles, chosen: section.position)
    sections.draw(in: body.row(0).inset(left: 1, right: 1), on: &grid, surroundings.palette)
    list.draw(
      in: listRect(in: body, with: surroundings),
      on: &grid,
      with: surroundings,
      hasFocus: hasFocus,
      whenEmpty: adviceWhenEmpty(with: surroundings)
    )
  }

  private func adviceWhenEmpty(with surroundings: Surroundings) -> String {
    let keys = surroundings.keys
    if list.page.playlist?.search != nil {
      return "No song matches this playlist's search yet. \(keys.label(for: .back)) goes back."
    }
    if list.page.playlist != nil {
      let add = keys.label(for: .addToPlaylist)
      return "This playlist is empty. \(add) on any song, album or artist adds it."
    }
    if list.page.scope == .duplicates {
      return "No song is there twice. \(keys.label(for: .back)) goes back."
    }
    if list.page.scope == .history { return "What you hear will be listed here." }
    if list.page.scope == .stations {
      let new = keys.label(for: .new)
      return
        "\(new) adds a radio station, and \(keys.label(for: .menu)) imports a playlist of them."
    }
    if !list.isAtRoot {
      return "There is nothing here any more. \(keys.label(for: .back)) goes back."
    }
    if surroundings.isLibraryEmpty {
      let sync = keys.label(forLine: Tab.sync.commandLine)
      return "The library is empty. Press \(sync) and add a folder."
    }
    return "No song has such a tag. \(keys.label(for: .nextSection)) goes to the next section."
  }
}
