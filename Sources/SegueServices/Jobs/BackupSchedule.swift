import SegueCore
import SegueStore
import SegueSystem

/// Has the player see now and then whether the library is due for a backup.
struct BackupSchedule: Sendable {
  private static let firstSeconds: Double = 20
  private static let intervalSeconds: Double = 1800

  let library: Library
  let notices: Notices

  /// The thread only keeps the time.
  func start(on thread: SerialThread, after seconds: Double = firstSeconds) {
    thread.schedule("backup", after: seconds) { [weak thread] in
      Thread.detach("backup", background: true) { backUp() }
      if let thread { start(on: thread, after: Self.intervalSeconds) }
    }
  }

  private func backUp() {
    do {
      try Backups(library: library.path).makeIfDue(of: library)
    } catch {
      notices.report(Failure(error).about("No backup was made"))
    }
  }
}
