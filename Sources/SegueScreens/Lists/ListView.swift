import SegueCore

/// A window onto a list: all its ids, of which only the visible rows are fetched. The selection stays on its row.
struct ListView: Sendable {
  enum Load: Sendable {
    case stale, loading, fresh
    /// It changed again while it was loading.
    case loadingStale
  }

  enum Goal: Equatable, Sendable {
    case row(RowID)
    case start, end
    case playlist(named: String)
  }

  var query: ListQuery
  var title: String
  var isSearch: Bool = false
  /// The kind of search result to select first: that of the section where the search began.
  var soughtKind: RowID.Kind = .song
  /// The playlist that it shows, if it shows one.
  var playlist: Playlist?
  var listing: Listing = Listing()
  var load: Load = .stale
  /// Whether the rows on view, if any, belong to an earlier query.
  var isAwaited: Bool = true
  var wantsWhole: Bool = false
  /// What to select once it has been loaded.
  var goal: Goal?
  private(set) var selection: Int = 0
  private(set) var top: Int = 0
  /// In the order they were marked, since rows marked in other searches have no place in this list.
  private(set) var marks: [RowID] = []
  private(set) var markedRows: Set<RowID> = []
  var rangeStart: RowID?
  /// Whether the selection is still where a new query put it.
  private var isUntouched: Bool = true

  init(_ scope: ListQuery.Scope, title: String) {
    (query, self.title) = (ListQuery(scope), title)
  }

  var rows: RowList { listing.rows }
  var selectedRow: RowID? { rows[safe: selection] }
  var selectedContent: RowID? { selectedRow.map { _ in rows.content(at: selection) } }

  /// The rows between the start of a range and the selection.
  var range: Range<Int> {
    rangeStart.flatMap(rows.position(of:)).map { min($0, selection)..<(max($0, selection) + 1) }
      ?? 0..<0
  }
  var hasMarks: Bool { !marks.isEmpty || rangeStart != nil }

  /// The positions of the rows to act on: the marked ones, or else the selected one.
  var targets: [Int] {
    guard hasMarks else { return selectedRow == nil ? [] : [selection] }
    let range = range
    let marked =
      marks.count < 50
      ? (marks.compactMap(rows.position(of:)) + range).uniqued().sorted()
      : rows.indices.filter { range.contains($0) || markedRows.contains(rows[$0]) }
    return marked.filter { rows[$0].kind != .heading }
  }

  mutating func setMarks(_ new: [RowID]) {
    marks = new.filter { $0.kind != .heading }.uniqued()
    (markedRows, rangeStart) = (Set(marks), nil)
  }

  mutating func outdate() {
    load = load == .loading || load == .loadingStale ? .loadingStale : .stale
    // The selected row may now lie beyond the first rows.
    wantsWhole = wantsWhole || (!isSearch && !rows.isEmpty)
  }

  mutating func interrupt() { if load != .fresh { load = .stale } }

  mutating func setFilter(_ text: String) {
    guard text != query.filter else { return }
    (query.filter, load, isAwaited, wantsWhole, isUntouched, goal) = (
      text, .stale, true, false, true, nil
    )
  }

  /// Selects a row, or the nearest one in the direction of travel that is not a heading.
  mutating func select(_ index: Int) {
    guard !rows.isEmpty else {
      selection = 0
      return
    }
    var new = index.clamped(to: 0...(rows.count - 1))
    if rows[new].kind == .heading { new += new < selection && new > 0 ? -1 : 1 }
    (selection, isUntouched) = (min(new, rows.count - 1), false)
  }

  mutating func show(_ new: Listing) {
    let (old, anchor) = (rows, isUntouched && (isAwaited || rows.isEmpty) ? nil : selectedRow)
    listing = new
    var position = anchor.map {
      rows[safe: selection] == $0 ? selection : rows.position(of: $0) ?? selection
    }
    // Rows that come or go above the selection do not move it on the screen; an entry that is moved does move.
    if let position, old.count != rows.count { top += position - selection }
    if anchor == nil { top = 0 }
    var isReached = new.isComplete
    switch goal {
    case .row(let row): position = rows.position(of: row) ?? position
    case .playlist(let name):
      let found = rows.firstIndex { new.details[$0]?.name == name }
      // This listing may have been asked for before the playlist was made.
      (position, isReached) = (found ?? position, found != nil)
    case .start: position = 0
    case .end: position = rows.count - 1
    case nil: break
    }
    if isReached { goal = nil }
    // Artists, albums and playlists lie above the songs that a search finds.
    let kinds = query.scope == .everything ? [soughtKind, .song] : []
    selection = 0
    select(
      position ?? kinds.compactMap { kind in rows.prefix(20).firstIndex { $0.kind == kind } }.first
        ?? 0)
    isAwaited = false
  }

  /// Selects a row now, or when the list has been loaded.
  mutating func reveal(_ row: RowID) {
    if let position = rows.position(of: row) { select(position) } else { goal = .row(row) }
  }

  mutating func keepSelectionInView(height: Int) {
    let margin = min(2, max(0, height - 1) / 2)
    top = min(selection - margin, max(top, selection + margin - height + 1)).clamped(
      to: 0...max(0, rows.count - height))
  }

  mutating func scroll(by step: Int, height: Int) {
    guard rows.count > height else { return select(selection + step.signum()) }
    top = (top + step).clamped(to: 0...(rows.count - height))
    select(selection + step)
  }

  func visible(height: Int) -> Range<Int> { (top..<(top + height)).clamped(to: rows.indices) }
}
