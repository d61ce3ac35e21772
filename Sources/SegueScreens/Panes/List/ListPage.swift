import SegueCore

/// One list in a pane: all its ids, of which only the visible rows are ever fetched. The selection
/// stays on its row when the list changes around it.
struct ListPage: Sendable {
  enum Role: Equatable, Sendable {
    case plain
    /// A search among the rows of the page below it.
    case filter
    /// A search that reaches beyond the page below it.
    case search
  }

  /// What to select once the list has loaded.
  enum Goal: Sendable {
    case row(RowID)
    case start, end
    case playlist(named: String)
    /// The set has those with the initial among the rows that do not come with the listing.
    case initial(Initial, Set<RowID>)
  }

  private enum LoadState: Sendable {
    case outdated, loading, current
    /// It changed again while it was loading.
    case outdatedWhileLoading
  }

  /// The names that a search finds all lie within this many rows.
  private static let rowsAboveFoundSongs: Int = 24

  private(set) var title: String
  /// The playlist that it shows, if it shows one.
  private(set) var playlist: Playlist?
  /// The row that it lies inside, and what that showed when the page was opened.
  var opener: (id: RowID, row: Row?)?
  private(set) var query: ListQuery
  private(set) var role: Role = .plain
  private(set) var listing: Listing = Listing()
  /// Whether the rows on view, if any, belong to an earlier query.
  private(set) var isAwaited: Bool = true
  private(set) var selection: Int = 0
  /// The position of the first row in view.
  private(set) var top: Int = 0
  var marks: Marks = Marks()
  /// The names of what has been queued from its search box, the latest last.
  var queuedNames: [String] = []
  var contentWidths: ContentWidths = ContentWidths()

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
  var isLoading: Bool { loadState == .loading || loadState == .outdatedWhileLoading }

  /// The position of the first row that is no heading.
  var firstPosition: Int? { rows.indices.prefix(2).first { rows[$0].kind != .heading } }

  /// Whether its rows are there to be opened, as artists and folders are.
  var listsCollections: Bool {
    switch scope {
    case .playlists, .artists, .albums, .genres, .composers:
      true
    case .folders, .songFolder, .composer, .artist, .artistNamed:
      firstPosition.map { rows[$0].kind != .song } ?? (scope == .folders)
    case .songs, .everything, .playlist, .discography, .album, .genre, .work, .duplicates, .queue,
      .history, .stations, .sources, .folder, .paths, .skipped:
      false
    }
  }

  /// What the selected row shows: for an entry, its song.
  var selectedContent: RowID? {
    rows.indices.contains(selection) ? rows.content(at: selection) : nil
  }

  /// Nil until it has been fetched.
  func row(_ id: RowID, from cache: RowCache) -> Row? {
    listing.details[id] ?? cache[id]
  }

  /// For an entry, its song. Nil outside the list, and until it has been fetched.
  func row(at position: Int, from cache: RowCache) -> Row? {
    guard rows.indices.contains(position) else { return nil }
    return row(rows.content(at: position), from: cache)
  }

  /// Nil unless Segue has chosen the row for the queue.
  func pick(at position: Int, among picks: [EntryID: Pick]) -> Pick? {
    guard scope == .queue else { return nil }
    return rows[position].entryID.flatMap { picks[$0] }
  }

  func selectedRow(from cache: RowCache) -> Row? {
    row(at: selection, from: cache)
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

  /// A page for searching a wider scope. A search of paths keeps this one's rows until something
  /// is typed.
  func makeSearch(of wider: ListQuery.Scope) -> ListPage {
    var page = ListPage(ListQuery(wider), title: "Search")
    page.role = .search
    page.loadState = .current
    page.isAwaited = false
    if wider != .everything {
      page.listing = listing
      page.listing.isComplete = true
    }
    return page
  }

  mutating func setFilter(_ text: String) {
    guard text != query.filter else { return }
    query.filter = text
    if scope == .everything, text.trimmed.isEmpty {
      loadState = .current
      goal = nil
      return show(Listing())
    }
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
}

// MARK: - Loading

extension ListPage {
  /// What must be loaded.
  struct Load {
    let query: ListQuery
    let isWhole: Bool
  }

  /// Gives the load that is due, if one is, and counts it as begun. A preview makes do with a long
  /// list's first rows.
  mutating func beginLoad(visibleRows height: Int, isPreview: Bool = false) -> Load? {
    let lacksRest = !listing.isComplete && loadState == .current && !isPreview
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
    // The answer that is on its way may be from before the edit.
    if loadState == .outdatedWhileLoading { loadState = .outdated }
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
      let found = selectedID == anchor ? selection : rows.position(of: anchor)
      let position = found ?? selection
      // As when the queue has been replaced.
      if found == nil { contentWidths = ContentWidths() }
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
    case .initial(let initial, let found): position = self.position(of: initial, among: found)
    case .playlist(let name):
      position = rows.firstIndex { listing.details[$0]?.name == name }
      // This listing may have been asked for before the playlist was made.
      isDone = position != nil
    }
    if isDone { goal = nil }
    return position
  }

  private var firstPreferredResult: Int? {
    guard scope == .everything else { return nil }
    let first = rows.prefix(Self.rowsAboveFoundSongs)
    return first.firstIndex { $0 == listing.namedRow } ?? first.firstIndex { $0.kind == .song }
  }

  /// The first row with an initial or, if the selected row has it too, the next.
  private func position(of initial: Initial, among found: Set<RowID>) -> Int? {
    func hasInitial(_ position: Int) -> Bool {
      let id = rows.content(at: position)
      guard let ready = listing.details[id] else { return found.contains(id) }
      return id.kind != .heading && initial.starts(ready.name)
    }
    let goesOn = rows.indices.contains(selection) && hasInitial(selection)
    let next = goesOn ? rows.indices.dropFirst(selection + 1).first(where: hasInitial) : nil
    return next ?? rows.indices.first(where: hasInitial)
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

  mutating func move(_ movement: Movement, in viewport: Viewport) {
    select(selection + movement.step(in: viewport, of: rows.count, from: selection))
    goal = movement == .bottom && !listing.isComplete ? .end : nil
  }

  /// Goes to a row with an initial, now or when the rest has loaded. False if there is none.
  mutating func jump(to initial: Initial, among found: Set<RowID>) -> Bool {
    guard let position = position(of: initial, among: found) else {
      goal = listing.isComplete ? nil : .initial(initial, found)
      return goal != nil
    }
    select(position)
    // The rows after it are the ones that were looked for.
    top = position
    return true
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

  /// `step` counts lines.
  mutating func scroll(by step: Int, in viewport: Viewport) {
    guard rows.count > viewport.capacity else { return select(selection + step.signum()) }
    let rowStep = step * viewport.columns
    top = (top + rowStep).clamped(to: 0...(rows.count - 1))
    select(selection + rowStep)
  }

  mutating func keepSelectionInView(_ viewport: Viewport) {
    top = viewport.top(near: top, showing: selection, of: rows.count)
  }

  /// Under headings, not all of them may fit.
  func positionsInView(_ viewport: Viewport) -> Range<Int> {
    (top..<(top + viewport.capacity)).clamped(to: rows.indices)
  }
}
