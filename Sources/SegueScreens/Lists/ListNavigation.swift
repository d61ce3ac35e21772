import SegueCore

/// Loading, searching, opening and moving about in lists, on any tab.
extension ScreenState {
  var isListBusy: Bool { list.isAwaited || isEditing }

  /// Where the visible list's rows are drawn.
  var listArea: Rect {
    switch tab {
    case .sync: syncLayout.list.inset(top: 1)
    case .library: frame.body.inset(top: libraryHeaderHeight + 1)
    case .playing: NowPlayingLayout(self).queue.inset(top: 2)
    }
  }

  func row(_ id: RowID?) -> Row? { id.flatMap { list.listing.details[$0] ?? rows[$0] ?? nil } }
  var selected: Row? { row(list.selectedContent) }

  func makeList(_ scope: ListQuery.Scope, title: String) -> ListView {
    var list = ListView(scope, title: title)
    try? list.query.sort(by: Self.sortSetting(for: scope).flatMap { setup.settings[$0] } ?? "none")
    return list
  }

  /// Asks for whatever the visible list lacks.
  mutating func settleList() {
    var list = list
    let height = listArea.height
    if list.query.scope == .queue, !list.isSearch,
      list.load != .fresh || list.rows != .entries(status.queue)
    {
      list.show(Listing(.entries(status.queue)))
      list.load = .fresh
    }
    list.keepSelectionInView(height: height)
    // A search is completed only when the listener nears its end; any other list, right after its first rows.
    if !list.listing.isComplete, list.load == .fresh,
      !list.isSearch || list.goal != nil
        || list.top + 2 * height > list.rows.count && list.selection > height
    {
      (list.wantsWhole, list.load) = (true, .stale)
    }
    if list.load == .stale {
      (generation, list.load) = (generation + 1, .loading)
      effects.append(.load(list.query, whole: list.wantsWhole, generation: generation))
    }
    if rows.count > 2000 { rows = [:] }
    let wanted = (list.visible(height: height).map(list.rows.content) + pageSubjects(of: list))
      .filter {
        list.listing.details[$0] == nil && rows[$0] == nil
      }
    for id in wanted { rows[id] = .some(nil) }
    if !wanted.isEmpty { effects.append(.fetchRows(wanted.uniqued())) }
    if tab == .sync, sync.offlineUsage == nil {
      sync.offlineUsage = (0, 0)
      effects.append(.fetchOfflineUsage)
    }
    self.list = list
  }

  mutating func receive(_ result: Result<Listing, Failure>) {
    guard list.load == .loading || list.load == .loadingStale else { return }
    list.load = list.load == .loading ? .fresh : .stale
    switch result {
    case .success(let listing): list.show(listing)
    case .failure(let failure):
      list.show(Listing())
      say(failure.message, isError: true)
    }
  }

  mutating func outdateLists(where isAffected: (ListView) -> Bool) {
    for (tab, stack) in stacks {
      for index in stack.indices where isAffected(stack[index]) { stacks[tab]?[index].outdate() }
    }
    for (index, list) in sections where isAffected(list) { sections[index]?.outdate() }
    rows = [:]
  }

  mutating func push(_ new: ListView) {
    var pushed = new
    if tab == .sync { pushed.setMarks(list.marks) }
    list.interrupt()
    stacks[tab]?.append(pushed)
    searchBox = nil
  }

  mutating func goBack() {
    if list.rangeStart != nil {
      list.rangeStart = nil
      return
    }
    guard depth > 1 else { return list.setMarks([]) }
    let left = stacks[tab]?.removeLast()
    if tab == .sync, let left { list.setMarks(left.marks) }
    searchBox = nil
  }

  mutating func openSearch(_ text: String? = nil) {
    if !list.isSearch {
      var search = list
      if let scope = tab == .sync
        ? syncSearchScope : tab == .library && depth == 1 ? .everything : nil
      {
        search = ListView(scope, title: "Search")
        search.soughtKind =
          [.artists: .artist, .albums: .album, .playlists: .playlist][list.query.scope] ?? .song
        // Until something is typed, the list that was on view stays.
        (search.listing, search.load, search.isAwaited) = (list.listing, .fresh, false)
        search.listing.isComplete = true
        if list.query.scope != .songs, tab == .library { search.listing = Listing() }
      }
      search.isSearch = true
      search.setMarks([])
      push(search)
    }
    searchBox = TextField(text ?? list.query.filter, limit: Limits.queryCharacters)
    message = nil
    effects.append(.prepareSearch)
    applySearchBox()
  }

  mutating func applySearchBox() { if let text = searchBox?.text { list.setFilter(text) } }

  mutating func pressInSearchBox(_ key: Key) {
    let moves: [Key: ScreenCommand] = [
      .special(.up): .up, .control("p"): .up, .special(.down): .down, .control("n"): .down,
      .special(.pgup): .pageUp,
      .special(.pgdn): .pageDown,
    ]
    if let command = moves[key] { return move(command) }
    switch key {
    case .special(.esc): goBack()
    case .special(.tab): searchBox = nil
    case .special(.enter):
      searchBox = nil
      open(orPlay: true)
    case .character(let character):
      if searchBox?.insert(String(character)) == false {
        say(SearchQuery.tooLong.message, isError: true)
      }
    default: searchBox?.edit(key)
    }
    applySearchBox()
  }

  mutating func move(_ command: ScreenCommand) {
    let page = max(1, listArea.height - 1)
    let steps: [ScreenCommand: Int] = [
      .up: -1, .down: 1, .pageUp: -page, .pageDown: page, .top: -list.rows.count,
      .bottom: list.rows.count,
    ]
    if showsWelcome {
      sync.welcomeChoice = (sync.welcomeChoice + (steps[command] ?? 0)).clamped(
        to: 0...(welcomeItems.count - 1))
      return
    }
    list.select(list.selection + (steps[command] ?? 0))
    list.goal = command == .bottom && !list.listing.isComplete ? .end : nil
  }

  mutating func mark(_ command: ScreenCommand) {
    guard let row = list.selectedRow else { return }
    switch command {
    case .mark:
      list.setMarks(
        list.markedRows.contains(row) ? list.marks.filter { $0 != row } : list.marks + [row])
      list.select(list.selection + 1)
    case .markRange where list.rangeStart == nil: list.rangeStart = row
    case .markRange: list.setMarks(list.marks + list.range.map { list.rows[$0] })
    default:
      guard list.listing.isComplete else {
        (list.wantsWhole, list.load, list.isAwaited, list.goal) = (true, .stale, true, .row(row))
        return typedAhead.insert(
          contentsOf: setup.config.keymap.key(for: command.rawValue, on: tab).map { [$0] } ?? [],
          at: 0)
      }
      let isAllMarked = list.rows.allSatisfy { $0.kind == .heading || list.markedRows.contains($0) }
      list.setMarks(
        isAllMarked
          ? []
          : list.marks + list.rows.filter { list.query.scope != .everything || $0.kind == .song })
    }
  }

  mutating func open(orPlay plays: Bool) {
    if showsWelcome { return choose(welcomeItems[sync.welcomeChoice].action) }
    guard let id = list.selectedRow else { return }
    if list.selectedContent?.kind == .song {
      guard plays else { return }
      return run(
        .queue(
          list.query.scope == .queue ? .jump(.ids([id.id])) : .play(.list(shownQuery), from: id)))
    }
    let title = selected?.name ?? ""
    switch (id.kind, selected) {
    case (.album, _): push(makeList(.album(id.id), title: title))
    case (.artist, _): push(makeList(.artist(id.id), title: title))
    case (.genre, _): push(makeList(.genre(id.id), title: title))
    case (.playlist, .playlist(let playlist)):
      var page = makeList(.playlist(id.id), title: title)
      page.playlist = playlist
      push(page)
    case (_, .source(let source)): push(ListView(.folder(source.path), title: short(source.path)))
    case (_, .item(let item)) where item.isFolder: push(ListView(.folder(item.path), title: title))
    case (_, .item(let item)) where plays: run(.queue(.play(.paths([.file(item.path)]))))
    default: break
    }
  }

  /// The query whose rows are on view: a search with nothing typed still shows the list under it.
  private var shownQuery: ListQuery {
    list.isSearch && list.query.filter.isEmpty && list.query.scope == .everything
      ? stacks[tab]?.first?.query ?? list.query : list.query
  }
}
