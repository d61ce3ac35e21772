import SegueCore

/// The rows that the listener has picked out to act on together.
struct Marks: Sendable {
  /// In the order they were marked, since rows marked in other lists have no position in this one.
  let rows: [RowID]
  /// Where a range begins that runs to the selection, while one is being drawn out.
  var rangeStart: RowID?
  private let members: Set<RowID>

  /// Headings and repeats are left out.
  init(_ marked: [RowID] = []) {
    rows = marked.filter { $0.kind != .heading }.uniqued()
    members = Set(rows)
  }

  var isEmpty: Bool { rows.isEmpty && rangeStart == nil }

  func contains(_ row: RowID) -> Bool { members.contains(row) }

  func adding(_ more: [RowID]) -> Marks { Marks(rows + more) }

  func toggling(_ row: RowID) -> Marks {
    contains(row) ? Marks(rows.filter { $0 != row }) : adding([row])
  }
}
