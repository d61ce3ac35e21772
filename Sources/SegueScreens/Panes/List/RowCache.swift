import SegueCore

/// The rows that have been on view lately. All panes read the same one.
struct RowCache: Sendable {
  private static let capacity: Int = 2000

  private var rows: [RowID: Row] = [:]
  /// Those that have been asked for. One that turned out not to exist is not asked for again.
  private var requested: Set<RowID> = []

  subscript(id: RowID) -> Row? { rows[id] }

  /// Gives those of the rows that must be fetched, and counts them as asked for.
  mutating func request(_ ids: [RowID]) -> [RowID] {
    if requested.count > Self.capacity { removeAll() }
    return ids.filter { requested.insert($0).inserted }
  }

  mutating func store(_ fetched: [RowID: Row]) {
    rows.merge(fetched) { _, new in new }
  }

  mutating func removeAll() {
    self = RowCache()
  }
}
