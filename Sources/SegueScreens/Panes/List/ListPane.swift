import SegueCore

/// A list to browse, search and act on, with the lists that were opened on the way to it.
///
/// It knows nothing of the screen but the rectangle that it is given. Its owner calls `refresh`
/// after every update, and hands it the answers to its loads.
struct ListPane: Sendable {
  /// One of its pages.
  private enum Slot: Sendable {
    case page(Int)
    case preview
  }

  /// Whether marks go along from page to page, so that rows of several can be acted on together.
  let carriesMarks: Bool
  /// Whether it shows two pages side by side where there is room.
  let splits: Bool
  /// Whether the list of all albums is a wall of covers.
  var prefersWall: Bool = false
  /// The pages that have been opened, the one with the keys last. It is never empty.
  private(set) var pages: [ListPage]
  /// What lies inside the selected row, while that is on view.
  var preview: ListPage?
  /// While it has the keyboard.
  var searchBox: TextField?
  /// A new load interrupts the last, so the pages on view take turns.
  private var lastLoad: (ticket: LoadTicket, slot: Slot)

  init(_ id: PaneID, showing root: ListPage, carriesMarks: Bool = false, splits: Bool = false) {
    self.carriesMarks = carriesMarks
    self.splits = splits
    pages = [root]
    lastLoad = (LoadTicket(pane: id), .page(0))
  }

  var id: PaneID { lastLoad.ticket.pane }
  var isAtRoot: Bool { pages.count == 1 }
  var isTyping: Bool { searchBox != nil }
  var isShowingWall: Bool { isAtRoot && isRootWall }
  private var isRootWall: Bool { prefersWall && pages[0].scope == .albums }

  /// The page with the keys.
  var page: ListPage {
    get { pages[pages.count - 1] }
    set { pages[pages.count - 1] = newValue }
  }

  /// The index of the page that this one was opened from. A filter counts as the page it narrows.
  var parentIndex: Int? {
    let index = pages.count - (page.role == .filter ? 3 : 2)
    guard let parent = pages[safe: index], parent.selectedID == page.opener?.id else { return nil }
    let isWall = index == 0 && isRootWall
    return isWall ? nil : index
  }

  private subscript(slot: Slot) -> ListPage? {
    get {
      switch slot {
      case .page(let index): pages[safe: index]
      case .preview: preview
      }
    }
    set {
      switch slot {
      case .page(let index): if let newValue, index < pages.count { pages[index] = newValue }
      case .preview: preview = newValue
      }
    }
  }
}

// MARK: - Loading

extension ListPane {
  /// Scrolls the selection into view, and asks for whatever the pages on view lack.
  mutating func refresh(in rect: Rect, with surroundings: Surroundings) -> [Request] {
    if page.isWholeQueue {
      page.follow(surroundings.status.queue)
    }
    let arrangement = PaneArrangement(self, in: rect, with: surroundings)
    let own = refresh(.page(pages.count - 1), in: arrangement.own, with: surroundings)

    let beside: Slot
    switch arrangement.companion?.page {
    case nil:
      preview = nil
      return own
    case .parent(let index):
      preview = nil
      beside = .page(index)
    case .preview:
      followSelection(with: surroundings)
      beside = .preview
    }
    guard let layout = self[beside].flatMap(arrangement.companionLayout) else { return own }
    return own + refresh(beside, in: layout, mayLoad: !page.isLoading, with: surroundings)
  }

  private mutating func followSelection(with surroundings: Surroundings) {
    guard preview?.opener?.id != page.selectedID else { return }
    guard let id = page.selectedID, let row = page.selectedRow(from: surroundings.rows) else {
      preview = nil
      return
    }
    preview = ListPage(opening: id, row, isWide: true, with: surroundings)
  }

  private mutating func refresh(
    _ slot: Slot, in layout: ListLayout, mayLoad: Bool = true, with surroundings: Surroundings
  ) -> [Request] {
    guard var shown = self[slot] else { return [] }
    let viewport = layout.viewport(of: shown, with: surroundings)
    shown.keepSelectionInView(viewport)
    let positions = shown.positionsInView(viewport)
    let table = TableRows(shown, coverHeight: layout.coverHeight, with: surroundings)
    table.measure(positions, into: &shown.contentWidths)

    var requests: [Request] = []
    let isPreview = if case .preview = slot { true } else { false }
    if mayLoad, let load = shown.beginLoad(visibleRows: viewport.capacity, isPreview: isPreview) {
      self[lastLoad.slot]?.abandonLoad()
      lastLoad.ticket.serial += 1
      lastLoad.slot = slot
      requests.append(.effect(.load(load.query, whole: load.isWhole, ticket: lastLoad.ticket)))
    }
    self[slot] = shown

    let needed = shown.rowsToFetch(showing: positions, hasBanner: layout.banner != nil)
    return requests + [.needRows(needed)]
  }

  /// Ignores an answer that is for another pane, or for an earlier load.
  mutating func receive(_ answer: Result<Listing, Failure>, for ticket: LoadTicket) -> [Request] {
    guard ticket == lastLoad.ticket else { return [] }
    switch answer {
    case .success(let listing):
      _ = self[lastLoad.slot]?.finishLoad(with: listing)
      return []
    case .failure(let failure):
      let wasExpected = self[lastLoad.slot]?.finishLoad(with: Listing()) == true
      return wasExpected ? [.warn(failure.message)] : []
    }
  }

  /// Makes the pages that pass a test load again when they are next on view.
  mutating func outdatePages(where isAffected: (ListPage) -> Bool) {
    for index in pages.indices where isAffected(pages[index]) {
      pages[index].outdate()
    }
    if let shown = preview, isAffected(shown) { preview?.outdate() }
  }

  mutating func libraryChanged(_ changes: ChangeSet) {
    outdatePages { $0.dependencies.intersects(changes) }
    // A row may have gained a heart, and need a wider column.
    for index in pages.indices { pages[index].contentWidths.measuredRows = [] }
    preview?.contentWidths.measuredRows = []
  }
}

// MARK: - Going from page to page

extension ListPane {
  mutating func push(_ new: ListPage) {
    var pushed = new
    pushed.abandonLoad()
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
      closePage()
    }
  }

  /// It stays on view as the preview, if there is room for one.
  mutating func closePage() {
    leavePage()
    var closed = pages.removeLast()
    if carriesMarks { page.marks = Marks(closed.marks.rows) }
    closed.marks = Marks()
    preview = closed.isSearch || closed.opener == nil ? nil : closed
  }

  mutating func returnToRoot() {
    leavePage()
    pages.removeLast(pages.count - 1)
  }

  /// Must be called when the pages go out of view, or change places.
  mutating func leavePage() {
    self[lastLoad.slot]?.abandonLoad()
    // An answer that is on its way must not land on the page that takes the place.
    lastLoad.ticket.serial += 1
    preview = nil
    searchBox = nil
  }

  /// Changes the first page, whether or not it is on view.
  mutating func updateRoot(_ change: (inout ListPage) -> Void) {
    change(&pages[0])
  }
}

extension ListPage {
  /// The rows that drawing it takes, apart from those that came with its listing.
  fileprivate func rowsToFetch(showing positions: Range<Int>, hasBanner: Bool) -> [RowID] {
    // The rows next to those in view tell where a group begins, and what a name has of its own.
    let near: Range<Int> = (positions.lowerBound - 1)..<(positions.upperBound + 1)
    var needed: [RowID] = near.clamped(to: rows.indices).map(rows.content)
    if hasBanner { needed += Banner.rowIDs(of: self) }
    return needed.filter { listing.details[$0] == nil }
  }
}
