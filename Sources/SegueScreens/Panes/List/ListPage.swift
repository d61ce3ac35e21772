import SegueCore

/// One list in a pane: all its ids, of which only the visible rows are ever fetched. The selection
/// stays on its row when the list changes around it.
struct ListPage: Sendable {
  enum Role: Equatable, Sendable {
    case plain
    /// A search among the rows of the page below it.
    case filter
    /// A search that reaches beyond the page below it. A result of this kind is selected first.
    case search(preferring: RowID.Kind)
  }

  /// What to select once the list has loaded.
  enum Goal: Sendable {
    case row(RowID)
    case start, end
    case playlist(named: String)
  }

  private enum LoadState: Sendable {
    case outdated, loading, current
    /// It changed again while it was loading.
    case outdatedWhileLoading
  }

  /// How many rows are kept in view beyond the selection.
  private static let scrollMargin: Int = 2
  /// The artists, albums and playlists that a search finds all lie within this many rows.
  private static let rowsAboveFoundSongs: Int = 20
  /// For fewer marks than this, looking each up is quicker than going through the list.
  private static let fewMarks: Int = 50

  private(set) var title: String
  /// The playlist that it shows, if it shows one.
  private(set) var playlist: Playlist?
  private(set) var query: ListQuery
  private(set) var role: Role = .plain
  private(set) var listing: Listing = Listing()
  /// Whether the rows on view, if any, belong to an earlier query.
  private(set) var isAwaited: Bool = true
  private(set) var selection: Int = 0
  /// The position of the first row in view.
  private(set) var top: Int = 0
  var marks: Marks = Marks()

  private var loadState: LoadState = .outdated
  private var wantsWhole: Bool = false
  private var goal: Goal?
  /// Whether the selection is still where a new query put it.
  private var isUntouched: Bool = true

  init(_ query: ListQuery, title: String, playlist: Playlist? = nil) {
    self.query = query
    self.title = title
    self.playlist = playlist
  }

  var scope: ListQuery.Scope { query.scope }
  var rows: RowList { listing.rows }
  var isSearch: Bool { role != .plain }
  /// The queue comes with the player's status, and so is never loaded.
  var isWholeQueue: Bool { scope == .queue && !isSearch }
  var selectedID: RowID? { rows[safe: selection] }

  /// What the selected row shows: for an entry, its song.
  var selectedContent: RowID? {
    rows.indices.contains(selection) ? rows.content(at: selection) : nil
  }

  /// Nil until it has been fetched.
  func row(_ id: RowID, from cache: RowCache) -> Row? {
    listing.details[id] ?? cache[id]
  }

  func selectedRow(from cache: RowCache) -> Row? {
    selectedContent.flatMap { row($0, from: cache) }
  }
}

// MARK: - Searching and sorting

extension ListPage {
  /// A page for searching among this one's rows.
  func makeFilter() -> ListPage {
    var page = self
    page.role = .filter
    page.marks = Marks()
    return page
  }

  /// A page for searching a wider scope. It keeps this one's rows until something is typed, if its
  /// columns suit them.
  func makeSearch(of wider: ListQuery.Scope) -> ListPage {
    var page = ListPage(ListQuery(wider), title: "Search")
    page.role = .search(preferring: kindOfRows)
    page.loadState = .current
    page.isAwaited = false
    if wider != .everything || scope == .songs {
      page.listing = listing
      page.listing.isComplete = true
    }
    return page
  }

  mutating func setFilter(_ text: String) {
    guard text != query.filter else { return }
    query.filter = text
    loadState = .outdated
    isAwaited = true
    wantsWhole = false
    isUntouched = true
    goal = nil
  }

  mutating func sort(by order: String) throws {
    try query.sort(by: order)
    loadState = .outdated
    wantsWhole = true
    goal = selection == 0 ? .start : nil
  }

  /// Of the kinds that a search finds, the one that this list is about.
  private var kindOfRows: RowID.Kind {
    if scope == .artists { return .artist }
    if scope == .albums { return .album }
    if scope == .playlists { return .playlist }
    return .song
  }
}

// MARK: - Loading

extension ListPage {
  /// What must be loaded.
  struct Load {
    let query: ListQuery
    let isWhole: Bool
  }

  /// Gives the load that is due, if one is, and counts it as begun.
  mutating func beginLoad(visibleRows height: Int) -> Load? {
    let lacksRest = !listing.isComplete && loadState == .current
    if lacksRest, needsRest(visibleRows: height) {
      wantsWhole = true
      loadState = .outdated
    }
    guard loadState == .outdated else { return nil }
    loadState = .loading
    return Load(query: query, isWhole: wantsWhole)
  }

  /// Takes the answer to the last load. False if none is expected any more.
  mutating func finishLoad(with answer: Listing) -> Bool {
    switch loadState {
    case .loading: loadState = .current
    case .outdatedWhileLoading: loadState = .outdated
    case .outdated, .current: return false
    }
    show(answer)
    return true
  }

  mutating func follow(_ queue: EntryList) {
    guard loadState != .current || rows != .entries(queue) else { return }
    show(Listing(.entries(queue)))
    loadState = .current
  }

  mutating func outdate() {
    switch loadState {
    case .loading, .outdatedWhileLoading: loadState = .outdatedWhileLoading
    case .outdated, .current: loadState = .outdated
    }
    // The selected row may now lie beyond the first rows.
    if !isSearch, !rows.isEmpty { wantsWhole = true }
  }

  /// For a page that goes out of view: its answer may be dropped in favour of the next page's.
  mutating func abandonLoad() {
    if loadState != .current { loadState = .outdated }
  }

  /// After an edit, the rows on view must not be acted on until they show it.
  mutating func awaitReload() {
    if loadState != .current { isAwaited = true }
  }

  /// Loads all the rows before any is acted on.
  mutating func awaitWholeList(keeping selected: RowID) {
    wantsWhole = true
    loadState = .outdated
    isAwaited = true
    goal = .row(selected)
  }

  /// A search is completed only when the listener nears its end; any other list, right after its
  /// first rows.
  private func needsRest(visibleRows height: Int) -> Bool {
    let isNearEnd = top + 2 * height > rows.count && selection > height
    return !isSearch || goal != nil || isNearEnd
  }

  private mutating func show(_ new: Listing) {
    let startsAfresh = isUntouched && (isAwaited || rows.isEmpty)
    let anchor = startsAfresh ? nil : selectedID
    let oldCount = rows.count
    listing = new
    isAwaited = false
    if let current = new.playlist {
      playlist = current
      title = current.name
    }

    var anchored: Int?
    if let anchor {
      let position = selectedID == anchor ? selection : rows.position(of: anchor) ?? selection
      // Rows that come or go above the selection do not move it on the screen. An entry that is
      // moved does move.
      if rows.count != oldCount { top += position - selection }
      anchored = position
    } else {
      top = 0
    }
    let position = pursueGoal() ?? anchored ?? firstPreferredResult ?? 0
    // From the top, so that a heading is stepped over downwards.
    selection = 0
    select(position)
  }

  /// Gives the position of the goal if it is there, and forgets a goal that needs no further load.
  private mutating func pursueGoal() -> Int? {
    let position: Int?
    var isDone = listing.isComplete
    switch goal {
    case nil: return nil
    case .row(let row): position = rows.position(of: row)
    case .start: position = 0
    case .end: position = rows.count - 1
    case .playlist(let name):
      position = rows.firstIndex { listing.details[$0]?.name == name }
      // This listing may have been asked for before the playlist was made.
      isDone = position != nil
    }
    if isDone { goal = nil }
    return position
  }

  private var firstPreferredResult: Int? {
    guard scope == .everything, case .search(let preferred) = role else { return nil }
    let first = rows.prefix(Self.rowsAboveFoundSongs)
    return first.firstIndex { $0.kind == preferred } ?? first.firstIndex { $0.kind == .song }
  }
}

// MARK: - Selecting and scrolling

extension ListPage {
  /// Selects a row, or the nearest one in the direction of travel that is not a heading.
  mutating func select(_ position: Int) {
    guard !rows.isEmpty else {
      selection = 0
      return
    }
    let last = rows.count - 1
    var new = position.clamped(to: 0...last)
    if rows[new].kind == .heading {
      let goesUp = new < selection && new > 0
      new += goesUp ? -1 : 1
    }
    selection = min(new, last)
    isUntouched = false
  }

  mutating func move(_ movement: Movement, visibleRows height: Int) {
    select(selection + movement.step(visibleRows: height, of: rows.count))
    goal = movement == .bottom && !listing.isComplete ? .end : nil
  }

  /// Selects a row now, or when the list has loaded.
  mutating func reveal(_ row: RowID) {
    if let position = rows.position(of: row) {
      select(position)
    } else {
      selectWhenLoaded(.row(row))
    }
  }

  mutating func selectWhenLoaded(_ goal: Goal) {
    self.goal = goal
  }

  mutating func scroll(by step: Int, visibleRows height: Int) {
    guard rows.count > height else { return select(selection + step.signum()) }
    top = (top + step).clamped(to: 0...(rows.count - height))
    select(selection + step)
  }

  mutating func keepSelectionInView(visibleRows height: Int) {
    let margin = min(Self.scrollMargin, max(0, height - 1) / 2)
    let leastTop = selection + margin - height + 1
    let greatestTop = selection - margin
    let lastTop = max(0, rows.count - height)
    top = min(greatestTop, max(top, leastTop)).clamped(to: 0...lastTop)
  }

  func positionsInView(visibleRows height: Int) -> Range<Int> {
    (top..<(top + height)).clamped(to: rows.indices)
  }
}

// MARK: - Marks

extension ListPage {
  /// The positions from the start of a range to the selection.
  var markedRange: Range<Int> {
    guard let start = marks.rangeStart.flatMap(rows.position(of:)) else { return 0..<0 }
    return min(start, selection)..<(max(start, selection) + 1)
  }

  /// The positions of the rows to act on, in order: the marked ones, or else the selected one.
  var targets: [Int] {
    if marks.isEmpty { return selectedID == nil ? [] : [selection] }
    let range = markedRange
    let marked: [Int]
    if marks.rows.count < Self.fewMarks {
      marked = (marks.rows.compactMap(rows.position(of:)) + range).uniqued().sorted()
    } else {
      marked = rows.indices.filter { range.contains($0) || marks.contains(rows[$0]) }
    }
    return marked.filter { rows[$0].kind != .heading }
  }

  /// Ends a range, and leaves its rows marked.
  mutating func closeRange() {
    marks = marks.adding(markedRange.map { rows[$0] })
  }

  /// Marks every row, or none if all are marked. Among mixed results it marks only the songs.
  mutating func toggleAllMarks() {
    let areAllMarked = rows.allSatisfy { $0.kind == .heading || marks.contains($0) }
    if areAllMarked {
      marks = Marks()
    } else {
      marks = marks.adding(rows.filter { scope != .everything || $0.kind == .song })
    }
  }
}
