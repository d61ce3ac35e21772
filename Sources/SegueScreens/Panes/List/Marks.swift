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

extension ListPage {
  /// For fewer marks than this, looking each up is quicker than going through the list.
  private static let fewMarks: Int = 50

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
    return withoutAlbumsOverSongs(marked.filter { rows[$0].kind != .heading })
  }

  /// A range that runs through a discography would otherwise hold each song twice.
  private func withoutAlbumsOverSongs(_ positions: [Int]) -> [Int] {
    guard case .discography = scope else { return positions }
    let all = Set(positions)
    return positions.filter { rows[$0].kind != .album || !all.contains($0 + 1) }
  }

  /// Ends a range, and leaves its rows marked.
  mutating func closeRange() {
    marks = marks.adding(markedRange.map { rows[$0] })
  }

  /// Marks every row, or none if all are marked. Among mixed results it marks only the songs.
  mutating func toggleAllMarks() {
    let all = rows.filter { scope.playsOnlyItsSongs ? $0.kind == .song : $0.kind != .heading }
    marks = all.allSatisfy(marks.contains) ? Marks() : marks.adding(all)
  }
}
