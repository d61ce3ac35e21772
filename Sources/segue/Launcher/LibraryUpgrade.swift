import SegueCore
import SegueServices
import SegueStore

/// Migrates an older library here, where its progress can be shown, before a player or a command
/// opens it.
struct LibraryUpgrade {
  let library: FilePath
  let console: Console

  func runIfDue() throws {
    guard Migration.mayBeDue(at: library) else { return }
    defer { console.showProgress("") }
    try Library(path: library, whileMigrating: show).close()
  }

  private func show(_ stage: Migration.Stage) {
    switch stage {
    case .backingUp:
      console.showProgress("Upgrading the library: making a backup")
    case .converting(let fraction):
      console.showProgress("Upgrading the library: \(Int(fraction * 100))%")
    }
  }
}
