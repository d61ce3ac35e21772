import SegueCore

/// The imports and copies that are going on, and the room that offline copies take.
struct WorkPane: Sendable {
  struct OfflineUsage: Sendable {
    var songs: Int = 0
    var bytes: Int = 0
  }

  private static let rowsPerJob: Int = 4
  private static let rowsForUsage: Int = 2

  var offlineUsage: OfflineUsage = OfflineUsage()
  private var isUsageOutdated: Bool = true

  /// The rows that it would like.
  func height(with surroundings: Surroundings) -> Int {
    surroundings.progress.count * Self.rowsPerJob + (offlineUsage.songs > 0 ? Self.rowsForUsage : 0)
  }

  mutating func libraryChanged(_ changes: ChangeSet) {
    if changes.intersects([.songs, .offlineCopies]) { isUsageOutdated = true }
  }

  mutating func refresh() -> [Request] {
    guard isUsageOutdated else { return [] }
    isUsageOutdated = false
    return [.effect(.fetchOfflineUsage)]
  }

  func draw(in rect: Rect, on grid: inout CellGrid, with surroundings: Surroundings) {
    let palette = surroundings.palette
    var rest = rect
    for job in surroundings.progress {
      let pace = grid.put(job.pace, palette.muted, in: rest.row(0), .right)
      grid.put(job.headline, palette.accent.bold, in: rest.row(0).inset(right: pace.width + 2))
      grid.drawBar(job.fraction, in: rest.row(1), palette)
      grid.put(surroundings.abbreviated(job.current), palette.muted, in: rest.row(2))
      rest = rest.inset(top: Self.rowsPerJob)
    }
    guard offlineUsage.songs > 0 else { return }
    let songs = Wording.count(offlineUsage.songs, "song")
    let size = Wording.size(offlineUsage.bytes)
    let menuKey = surroundings.keys.label(for: .menu)
    let usage = "↓ Offline copies: \(songs), \(size). \(menuKey) can free them."
    grid.put(usage, palette.muted, in: rest.row(0))
  }
}
