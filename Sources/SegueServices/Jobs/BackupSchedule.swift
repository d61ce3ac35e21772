import SegueCore
import SegueStore
import SegueSystem

/// Says when to see whether the library is due for a backup.
struct BackupSchedule: Sendable {
  private static let firstSeconds: Double = 20
  private static let intervalSeconds: Double = 1800
  /// A larger library would keep a command waiting.
  private static let quickBytes: Int = 32 << 20

  let library: Library

  /// For the player, which backs up in the background. The thread only keeps the time.
  func start(on thread: SerialThread, after seconds: Double = firstSeconds) {
    thread.schedule("backup", after: seconds) { [weak thread] in
      Thread.detach("backup", background: true) { backUp(ifSmallerThan: .max) }
      if let thread { start(on: thread, after: Self.intervalSeconds) }
    }
  }

  /// For a command that runs with no player.
  func backUpIfQuick() {
    backUp(ifSmallerThan: Self.quickBytes)
  }

  private func backUp(ifSmallerThan bytes: Int) {
    guard !library.isReadOnly else { return }
    do {
      guard try FileSystem.status(library.path).stamp.size < bytes else { return }
      try Backups(library: library.path).makeIfDue()
    } catch {
      Log.write("No backup was made: \(error)")
    }
  }
}
