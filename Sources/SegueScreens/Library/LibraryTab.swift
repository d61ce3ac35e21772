import SegueCore

struct Section: Sendable {
  let title: String
  let scope: ListQuery.Scope

  static let all: [Section] = [
    Section(title: "Playlists", scope: .playlists), Section(title: "Artists", scope: .artists),
    Section(title: "Albums", scope: .albums),
    Section(title: "Songs", scope: .songs), Section(title: "Genres", scope: .genres),
  ]
  static let songs: Int = 3
}

extension ScreenState {
  private static let albumBanner: Int = 7

  private var showsAlbumBanner: Bool {
    if case .album = list.query.scope {
      tab == .library && height >= 22 && width >= 50
    } else {
      false
    }
  }
  var libraryHeaderHeight: Int { 1 + (showsAlbumBanner ? Self.albumBanner + 1 : 0) }

  /// The rows that a page shows apart from its list: an album's own, and its first song's for the cover.
  func pageSubjects(of list: ListView) -> [RowID] {
    guard case .album(let id) = list.query.scope else { return [] }
    return [RowID(.album, id)] + list.rows.prefix(2).filter { $0.kind == .song }.prefix(1)
  }

  var albumCoverSong: Song? {
    if showsAlbumBanner, case .song(let song) = row(pageSubjects(of: list).last) {
      song
    } else {
      nil
    }
  }

  var libraryHints: [(String, String)] {
    let back = depth > 1 ? [("back", "back")] : [("find", "search")]
    if list.query.scope == .playlists {
      return [
        ("open", "open"), ("new", "new"), ("edit-tags", "rename"), ("delete", "delete"),
        ("save", "export"),
        ("menu", "more"), ("next-section", "section"),
      ]
    }
    let verb = list.selectedContent?.kind == .song ? "play" : "open"
    return [
      ("open", verb), ("append", "queue"), ("play-next", "play next"),
      ("add-to-playlist", "playlist"),
    ] + back
      + (list.isSearch ? [("save", "save search")] : []) + [
        ("menu", "more"), ("next-section", "section"), ("sort", "sort"),
      ]
  }

  mutating func showSection(_ index: Int) {
    show(.library)
    sections[section] = stacks[.library]?.first
    sections[section]?.interrupt()
    section = index
    stacks[.library] = [
      sections.removeValue(forKey: index)
        ?? makeList(Section.all[index].scope, title: Section.all[index].title)
    ]
    remember("section", Section.all[index].title)
  }

  mutating func showPlayingSong() {
    guard let song = status.song, let entry = status.entry else { return say("Nothing is playing") }
    if tab != .library || !song.isInLibrary {
      show(.playing)
      stacks[.playing] = Array((stacks[.playing] ?? []).prefix(1))
      return list.reveal(RowID(.entry, entry))
    }
    if let position = list.rows.indices.first(where: {
      list.rows.content(at: $0) == RowID(.song, song.id)
    }) {
      return list.select(position)
    }
    if let album = song.albumID {
      push(makeList(.album(album), title: song.tags.album ?? ""))
    } else {
      showSection(Section.songs)
    }
    list.reveal(RowID(.song, song.id))
  }

  /// The name under which a kind of list's order is remembered.
  static func sortSetting(for scope: ListQuery.Scope) -> String? {
    switch scope {
    case .songs: "sort.songs"
    case .albums: "sort.albums"
    case .artists: "sort.artists"
    case .genres: "sort.genres"
    case .genre: "sort.genre"
    case .artist, .artistNamed: "sort.artist"
    case .album(let id): "sort.album.\(id)"
    case .playlist(let id): "sort.playlist.\(id)"
    default: nil
    }
  }

  mutating func sort(by name: String) throws {
    guard let setting = Self.sortSetting(for: list.query.scope), !list.isSearch else {
      return say("This list keeps its own order")
    }
    guard !name.isEmpty else {
      let fitting: [ListQuery.Scope: [SortOrder]] = [
        .artists: [.title, .added, .length, .plays, .played], .genres: [.title, .length],
        .albums: SortOrder.allCases.filter { $0 != .album },
      ]
      let labels: [SortOrder: String] = [.added: "Date added", .played: "Last played"]
      let items = (fitting[list.query.scope] ?? SortOrder.allCases).map {
        let isCurrent = $0 == list.query.order
        return Menu.Item(
          labels[$0] ?? $0.rawValue.capitalized,
          .command(
            .screen(
              .sort,
              argument: $0.rawValue + (isCurrent && !list.query.isReversed ? " reversed" : ""))),
          hint: isCurrent ? "again reverses" : "")
      }
      let own =
        depth > 1 ? [Menu.Item("Its own order", .command(.screen(.sort, argument: "none")))] : []
      dialog = .menu(
        Menu(
          "Sort by", items: own + items,
          selecting: list.query.order.map { labels[$0] ?? $0.rawValue.capitalized }))
      return
    }
    try list.query.sort(by: name)
    (list.load, list.wantsWhole, list.goal) = (.stale, true, list.selection == 0 ? .start : nil)
    remember(setting, name.lowercased())
  }

  mutating func save() {
    if tab == .playing {
      dialog = .prompt(Prompt(.newPlaylist(.list(list.query))))
    } else if list.query.scope == .everything, !list.query.filter.trimmed.isEmpty {
      dialog = .prompt(Prompt(.saveSearch(list.query.filter)))
    } else if let name = list.playlist?.name
      ?? (list.selectedRow?.kind == .playlist ? selected?.name : nil)
    {
      dialog = .prompt(Prompt(.export(name), text: "~/\(name.replacing("/", with: "-")).m3u8"))
    } else {
      dialog = .prompt(
        Prompt(
          .newPlaylist(
            list.hasMarks ? .rows(list.targets.map(list.rows.content)) : .list(list.query))))
    }
  }

  func drawLibrary(in body: Rect, on grid: inout CellGrid) {
    drawListHeader(in: body.row(0), on: &grid, showsSections: depth == 1)
    if showsAlbumBanner {
      drawAlbumBanner(
        in: Rect(x: body.x + 1, y: body.y + 1, width: body.width - 2, height: Self.albumBanner),
        on: &grid)
    }
    let advice =
      if list.playlist?.search != nil {
        "No song matches this playlist's search yet. \(key(.back)) goes back."
      } else if list.playlist != nil {
        "This playlist is empty. \(key(.addToPlaylist)) on any song, album or artist adds it."
      } else if depth > 1 {
        "There is nothing here any more. \(key(.back)) goes back."
      } else if setup.isLibraryEmpty {
        "The library is empty. Press \(key("tab sync")) and add a folder."
      } else { "No song has such a tag. \(key(.nextSection)) goes to the next section." }
    ListTable(self).draw(in: listArea, on: &grid, whenEmpty: advice)
  }

  func drawSections(in rect: Rect, on grid: inout CellGrid) {
    var rest = rect
    for (index, each) in Section.all.enumerated() where rect.width >= 40 || index == section {
      var style = index == section ? palette.accent.bold : palette.muted
      style.isUnderlined = index == section
      let used = grid.put(each.title, style, in: rest)
      grid.mark(used, as: .section(index))
      rest = rest.inset(left: used.width + (rect.width >= 45 ? 3 : 1))
    }
  }

  private func drawAlbumBanner(in rect: Rect, on grid: inout CellGrid) {
    guard case .album(let album) = row(pageSubjects(of: list).first) else { return }
    drawCover(
      of: albumCoverSong,
      in: Rect(x: rect.x, y: rect.y, width: rect.height * 2, height: rect.height), on: &grid)
    let text = rect.inset(left: rect.height * 2 + 3, top: 1)
    grid.put(album.title, palette.text.bold, in: text.row(0))
    grid.put(album.artist ?? "", palette.accent, in: text.row(1))
    grid.put(
      [album.year.map(String.init), albumCoverSong?.tags.genre, album.totals.summary].compactMap(
        \.self
      ).joined(
        separator: " · "), palette.muted, in: text.row(3))
  }
}
