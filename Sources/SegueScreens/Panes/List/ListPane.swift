import SegueCore

/// A list to browse, search and act on, with the lists that were opened on the way to it.
///
/// It knows nothing of the screen but the rectangle that it is given, so several can stand side by
/// side. Its owner calls `refresh` after every update, and hands it the answers to its loads.
struct ListPane: Sendable {
  private static let rowsPerScrollStep: Int = 3

  /// The keys that move the selection while the search box has the others.
  private static let movementsWhileTyping: [Key: Movement] = [
    .special(.up): .up,
    .control("p"): .up,
    .special(.down): .down,
    .control("n"): .down,
    .special(.pgup): .pageUp,
    .special(.pgdn): .pageDown,
  ]

  /// Whether marks go along from page to page, so that rows of several can be acted on together.
  let carriesMarks: Bool
  /// The pages that have been opened, the visible one last. It is never empty.
  private(set) var pages: [ListPage]
  /// The search box, while it has the keyboard.
  private(set) var searchBox: TextField?
  private var lastTicket: LoadTicket

  init(_ id: PaneID, showing root: ListPage, carriesMarks: Bool = false) {
    self.carriesMarks = carriesMarks
    pages = [root]
    lastTicket = LoadTicket(pane: id)
  }

  var id: PaneID { lastTicket.pane }
  var isAtRoot: Bool { pages.count == 1 }
  var isTyping: Bool { searchBox != nil }

  /// The visible page.
  var page: ListPage {
    get { pages[pages.count - 1] }
    set { pages[pages.count - 1] = newValue }
  }

  private func visibleRows(in rect: Rect) -> Int {
    ListLayout(rect, showing: page).rows.height
  }
}

// MARK: - Loading

extension ListPane {
  /// Scrolls the selection into view, and asks for whatever the visible page lacks.
  mutating func refresh(in rect: Rect, with surroundings: Surroundings) -> [Request] {
    let height = visibleRows(in: rect)
    if page.isWholeQueue {
      page.follow(surroundings.status.queue)
    }
    page.keepSelectionInView(visibleRows: height)

    var requests: [Request] = []
    if let load = page.beginLoad(visibleRows: height) {
      lastTicket.serial += 1
      requests.append(.effect(.load(load.query, whole: load.isWhole, ticket: lastTicket)))
    }
    let inView = page.positionsInView(visibleRows: height).map(page.rows.content)
    let shown = inView + (AlbumBanner(page)?.rowIDs ?? [])
    let ready = page.listing.details
    requests.append(.needRows(shown.filter { ready[$0] == nil }))
    return requests
  }

  /// Ignores an answer that is for another pane, or for an earlier load.
  mutating func receive(_ answer: Result<Listing, Failure>, for ticket: LoadTicket) -> [Request] {
    guard ticket == lastTicket else { return [] }
    switch answer {
    case .success(let listing):
      _ = page.finishLoad(with: listing)
      return []
    case .failure(let failure):
      let wasExpected = page.finishLoad(with: Listing())
      return wasExpected ? [.warn(failure.message)] : []
    }
  }

  /// Makes the pages that pass a test load again when they are next on view.
  mutating func outdatePages(where isAffected: (ListPage) -> Bool) {
    for index in pages.indices where isAffected(pages[index]) {
      pages[index].outdate()
    }
  }

  mutating func libraryChanged(_ changes: ChangeSet) {
    outdatePages { $0.dependencies.intersects(changes) }
  }
}

// MARK: - Going from page to page

extension ListPane {
  mutating func push(_ new: ListPage) {
    var pushed = new
    if carriesMarks { pushed.marks = Marks(page.marks.rows) }
    leavePage()
    pages.append(pushed)
  }

  /// Ends a range, or else closes the page, or else clears the marks.
  mutating func goBack() {
    if page.marks.rangeStart != nil {
      page.marks.rangeStart = nil
    } else if isAtRoot {
      page.marks = Marks()
    } else {
      let closed = pages.removeLast()
      if carriesMarks { page.marks = Marks(closed.marks.rows) }
      searchBox = nil
    }
  }

  mutating func returnToRoot() {
    leavePage()
    pages.removeLast(pages.count - 1)
  }

  /// Must be called when the visible page goes out of view.
  mutating func leavePage() {
    page.abandonLoad()
    searchBox = nil
  }

  /// Changes the first page, whether or not it is on view.
  mutating func updateRoot(_ change: (inout ListPage) -> Void) {
    change(&pages[0])
  }
}

// MARK: - Commands and the mouse

extension ListPane {
  mutating func perform(
    _ command: ListCommand, in rect: Rect, with surroundings: Surroundings
  ) -> [Request] {
    switch command {
    case .move(let movement): page.move(movement, visibleRows: visibleRows(in: rect))
    case .openOrPlay: return openSelection(orPlay: true, with: surroundings)
    case .open: return openSelection(orPlay: false, with: surroundings)
    case .back: goBack()
    case .mark: toggleMark()
    case .markRange: toggleRange()
    case .markAll: return toggleAllMarks()
    case .act(let action): return page.act(action, with: surroundings)
    case .sort(let order): return sort(by: order)
    case .save: return [.openDialog(page.savePrompt(with: surroundings))]
    }
    return []
  }

  /// Selects a row. A double click also opens or plays it.
  mutating func click(row: Int, isDouble: Bool, with surroundings: Surroundings) -> [Request] {
    page.select(row)
    return isDouble ? openSelection(orPlay: true, with: surroundings) : []
  }

  /// Turns the wheel by a notch: 1 is down and -1 is up.
  mutating func scroll(by notches: Int, in rect: Rect) {
    page.scroll(by: notches * Self.rowsPerScrollStep, visibleRows: visibleRows(in: rect))
  }

  private mutating func toggleMark() {
    guard let row = page.selectedID else { return }
    page.marks = page.marks.toggling(row)
    page.select(page.selection + 1)
  }

  private mutating func toggleRange() {
    guard let row = page.selectedID else { return }
    if page.marks.rangeStart == nil {
      page.marks.rangeStart = row
    } else {
      page.closeRange()
    }
  }

  private mutating func toggleAllMarks() -> [Request] {
    guard let row = page.selectedID else { return [] }
    guard page.listing.isComplete else {
      page.awaitWholeList(keeping: row)
      return [.retryWhenLoaded(.markAll)]
    }
    page.toggleAllMarks()
    return []
  }

  private mutating func sort(by order: String) -> [Request] {
    guard let setting = SavedSettings.Name.order(of: page.scope), !page.isSearch else {
      return [.say("This list keeps its own order")]
    }
    if order.isEmpty {
      return [.openDialog(Menu.orders(for: page.query, offeringOwnOrder: !isAtRoot))]
    }
    do {
      try page.sort(by: order)
      return [.remember(setting, order.lowercased())]
    } catch {
      return [.warn(Failure(error).message)]
    }
  }

  private mutating func openSelection(
    orPlay plays: Bool, with surroundings: Surroundings
  ) -> [Request] {
    guard let id = page.selectedID else { return [] }
    if page.selectedContent?.kind == .song {
      return plays ? [.perform(.queue(commandToPlay(from: id)))] : []
    }
    let row = page.selectedRow(from: surroundings.rows)
    if let inside = ListPage(opening: id, row, with: surroundings) {
      push(inside)
    } else if plays, case .item(let file) = row {
      return [.perform(.queue(.play(.locations([.file(file.path)]))))]
    }
    return []
  }

  private func commandToPlay(from row: RowID) -> QueueCommand {
    if page.scope == .queue, let entry = row.entryID { return .jump(.ids([entry])) }
    if page.listing.isDrawnAtRandom {
      return .play(.rows(page.rows.filter { $0.kind == .song }), from: row)
    }
    // A search of everything with nothing typed still shows the list under it.
    let showsRoot = page.scope == .everything && page.isSearch && page.query.filter.isEmpty
    return .play(.list(showsRoot ? pages[0].query : page.query), from: row)
  }
}

// MARK: - The search box

extension ListPane {
  /// Gives the keyboard to the search box. A new search is of `scope`, or without one of the
  /// visible page.
  mutating func openSearch(of scope: ListQuery.Scope?, text: String? = nil) -> [Request] {
    if !page.isSearch {
      push(scope.map(page.makeSearch(of:)) ?? page.makeFilter())
    }
    searchBox = TextField(text ?? page.query.filter, limit: Limits.queryCharacters)
    applySearchBox()
    return [.clearMessage, .effect(.prepareSearch)]
  }

  mutating func pressInSearchBox(
    _ key: Key, in rect: Rect, with surroundings: Surroundings
  ) -> [Request] {
    if let movement = Self.movementsWhileTyping[key] {
      return perform(.move(movement), in: rect, with: surroundings)
    }
    switch key {
    case .special(.esc):
      goBack()
    case .special(.tab):
      searchBox = nil
    case .special(.enter):
      searchBox = nil
      return openSelection(orPlay: true, with: surroundings)
    case .character(let character):
      return insertInSearchBox(String(character))
    case .special, .control, .alt:
      searchBox?.press(key)
      applySearchBox()
    }
    return []
  }

  mutating func insertInSearchBox(_ text: String) -> [Request] {
    if searchBox?.insert(text) == false { return [.warn(SearchQuery.tooLong.message)] }
    applySearchBox()
    return []
  }

  private mutating func applySearchBox() {
    guard let searchBox else { return }
    page.setFilter(searchBox.text)
  }
}

// MARK: - Drawing

extension ListPane {
  /// - Parameters:
  ///   - sections: Shown instead of the pages' titles.
  ///   - advice: What to say if the list is empty.
  func draw(
    in rect: Rect,
    on grid: inout CellGrid,
    with surroundings: Surroundings,
    hasFocus: Bool,
    sections: SectionBar? = nil,
    whenEmpty advice: String
  ) {
    let layout = ListLayout(rect, showing: page)
    let header = ListHeader(self, sections: sections, surroundings: surroundings)
    header.draw(in: layout.header, on: &grid, hasFocus: hasFocus)
    if let banner = layout.banner {
      AlbumBanner(page)?.draw(in: banner, on: &grid, with: surroundings)
    }
    let table = ListTable(page, of: id, surroundings: surroundings)
    table.draw(in: layout.rows, on: &grid, whenEmpty: advice)
  }

  /// The song whose cover it shows in a rectangle of this size, if any.
  func coverSong(in rect: Rect, with surroundings: Surroundings) -> Song? {
    guard ListLayout(rect, showing: page).banner != nil else { return nil }
    return AlbumBanner(page)?.coverSong(from: surroundings.rows)
  }
}
