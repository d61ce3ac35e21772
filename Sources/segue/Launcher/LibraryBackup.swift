import SegueCore
import SegueServices
import SegueStore
import SegueSystem

/// Makes the day's backup where no player is there to make it in the background. It comes after a
/// command's answer, and its failure is only a warning.
struct LibraryBackup {
  let path: FilePath
  let console: Console

  private var backups: Backups { Backups(library: path) }

  func makeIfDue(of library: Library) {
    warningOfFailure { try make(of: library) }
  }

  /// For after a player has ended, which may have been too soon for its own backup.
  func makeIfDue() {
    warningOfFailure {
      guard FileSystem.exists(path), try backups.isDue(), !Migration.mayBeDue(at: path) else {
        return
      }
      try make(of: Library(path: path))
    }
  }

  private func make(of library: Library) throws {
    defer { console.showProgress("") }
    try backups.makeIfDue(of: library) { console.showProgress("Making the library's daily backup") }
  }

  private func warningOfFailure(_ work: () throws -> Void) {
    do {
      try work()
    } catch {
      console.warn(Failure(error).about("No backup was made").message)
    }
  }
}
