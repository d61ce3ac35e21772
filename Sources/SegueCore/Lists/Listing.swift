/// The answer to a `ListQuery`.
package struct Listing: Equatable, Sendable {
  package var rows: RowList
  /// False when only the first rows are here.
  package var isComplete: Bool = true
  /// Rows that come ready to show: headings, and those too slow to fetch while drawing.
  package var details: [RowID: Row] = [:]
  package var totals: Totals?
  /// Where each entry stands in the whole list, if a search has left some out.
  package var positions: [Int]?
  /// For the history, the listen behind each entry of the whole list.
  package var listens: [Listen] = []
  /// The artist or album whose name is just what was searched for.
  package var namedRow: RowID?
  /// The playlist that it lists, as that is now.
  package var playlist: Playlist?
  /// What was searched for as well, when the words as typed found little.
  package var correction: String?
  /// Whether everything found came from `correction`.
  package var isAllCorrected: Bool = false
  /// What was not understood in the search.
  package var doubt: String?
  /// Whether loading it again would give other rows.
  package var isDrawnAtRandom: Bool = false

  package init(_ rows: RowList = .rows([]), totals: Totals? = nil) {
    self.rows = rows
    self.totals = totals
  }

  /// A listing whose rows all come ready to show.
  package init(_ ready: [(id: RowID, row: Row)]) {
    rows = .rows(ready.map(\.id))
    for (id, row) in ready {
      details[id] = row
    }
  }

  /// Adds rows, if there are any, to a listing that is not of entries.
  package mutating func add(_ more: [RowID], heading: String? = nil) {
    guard case .rows(var all) = rows, !more.isEmpty else { return }
    // Letting go of the array here saves a copy of it.
    rows = .rows([])
    if let heading {
      all.append(.heading(heading))
      details[.heading(heading)] = .heading(heading)
    }
    all += more
    rows = .rows(all)
  }

  /// Adds the rows of another listing, with those that come ready to show.
  package mutating func add(_ other: Listing, heading: String? = nil) {
    add(Array(other.rows), heading: heading)
    details.merge(other.details) { own, _ in own }
  }

  package func listen(at position: Int) -> Listen? {
    listens[safe: positions?[position] ?? position]
  }

  /// Says that more rows follow, so that the totals are not known.
  package mutating func markAsFirstRows() {
    isComplete = false
    totals = nil
  }

  /// Turns the order round. Headings would then stand below their rows, so they go.
  package mutating func reverse() {
    switch rows {
    case .rows(let ids): rows = .rows(ids.reversed().filter { $0.kind != .heading })
    case .entries(let entries): rows = .entries(EntryList(entries.entries.reversed()))
    }
  }
}
