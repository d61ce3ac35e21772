import SegueCore
import SegueSystem

/// The way back from a damaged library. Nothing here overwrites one: it is set aside. Each function
/// gives what to tell the listener.
extension Backups {
  private var file: LibraryFile { LibraryFile(path: library) }

  package func startAfresh() throws -> String {
    let lock = try file.claimForReplacing()
    defer { withExtendedLifetime(lock) {} }
    guard let aside = try file.setAside(as: .replaced) else { return "Started an empty library." }
    return "Started an empty library. The old one is \(aside)"
  }

  /// Puts a backup in the library's place: the one that is named, or else the newest good one.
  package func restore(_ named: FilePath? = nil) throws -> String {
    let lock = try file.claimForReplacing()
    defer { withExtendedLifetime(lock) {} }
    let (backup, faults) = try choose(named)

    let inventory = try Inventory(of: backup.path)
    var lines = ["Restored the backup of \(backup.moment). It has \(inventory.summary)."]
    lines.append(shortfall(of: inventory, in: backup))
    lines += faults.map { $0.message + "." }
    if let aside = try replaceLibrary(with: backup) {
      lines.append("The library before it is \(aside)")
    }

    guard let kept = try lastKept() else { return lines.joined(separator: "\n") }
    if FileSystem.isSameFile(kept.path, backup.path) {
      try returnToRotation(kept)
    } else if named == nil {
      let order = "\"segue restore \(kept.path)\" takes that."
      lines.append("An earlier library was last backed up on \(kept.day). \(order)")
    }
    return lines.joined(separator: "\n")
  }

  private func checkedBackup(at path: FilePath) throws -> Backup {
    do {
      _ = try File.regular(path)
      let backup = try Backup(at: path)
      if let fault = backup.fault { throw fault }
      // A copy of its file alone would lack what is in its log.
      guard try !Database.hasLog(path) else { throw Failure("It is in use, or was not closed") }
      return backup
    } catch {
      throw Failure(error).about("Cannot restore \(path)")
    }
  }

  /// The failures say why newer backups were passed over.
  private func choose(_ named: FilePath?) throws -> (Backup, [Failure]) {
    if let named { return (try checkedBackup(at: named), []) }
    let (backup, faults) = try newestGood()
    if let backup { return (backup, faults) }
    let kind = faults.isEmpty ? "backup" : "good backup"
    let advice = "\"segue restore --fresh\" starts an empty library."
    let lines = faults.map { $0.message + "." } + ["There is no \(kind) in \(folder). \(advice)"]
    throw Failure(lines.joined(separator: "\n"))
  }

  private func shortfall(of inventory: Inventory, in backup: Backup) -> String {
    let span = Wording.span(Double(backup.age))
    let general = "It lacks any imports, plays, playlist changes and edits of the last \(span)"
    do {
      guard let latest = try latestInventory(since: backup) else { return general + "." }
      let parts = inventory.shortfall(beside: latest)
      return general + (parts.isEmpty ? "." : ": \(parts.joined(separator: ", ")).")
    } catch {
      return general + ". The damaged library no longer tells which."
    }
  }

  /// Any command may have made an empty library since the damaged one was set aside.
  private func latestInventory(since backup: Backup) throws -> Inventory? {
    let current = try FileSystem.exists(library) ? Inventory(of: library) : nil
    if let current, current.songs > 0 { return current }
    return try file.lastDamaged(since: backup.date).map(Inventory.init) ?? current
  }

  /// Gives where the old library is now, if there was one.
  private func replaceLibrary(with backup: Backup) throws -> FilePath? {
    var aside: FilePath?
    do {
      let original = try File.regular(backup.path)
      try FileSystem.replace(library) { copy, _ in
        try original.forEachPiece { bytes, offset in try copy.write(bytes, at: offset) }
        try copy.synchronize()
        aside = try file.setAside(as: .replaced)
      }
    } catch {
      throw Failure(error).about("Cannot restore \(backup.path)")
    }
    return aside
  }
}
