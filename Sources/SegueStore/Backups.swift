import SegueCore
import SegueSystem

/// The automatic copies of a library, and the way back from a damaged one. Nothing here overwrites
/// a library.
package struct Backups {
  package struct Backup {
    package let path: FilePath
    /// When it was made, in seconds since 1970.
    package let date: Int

    var moment: String { Clock.text(date, format: "%F %R") }
  }

  private static let secondsBetween: Int = 86400
  private static let dailiesKept: Int = 3

  private let library: FilePath
  private var folder: FilePath { library.parent / "backups" }
  /// The backup that was latest when damage was found. It is out of the rotation until it is used.
  private var offered: FilePath { folder / "before-damage.sqlite" }

  package init(library: FilePath) {
    self.library = library
  }

  /// The backup that `restore` would take.
  package func latest() throws -> Backup? {
    try FileSystem.exists(offered) ? backup(at: offered) : dailies().last.map(backup)
  }

  /// Keeps one backup a day, and the last few of them.
  package func makeIfDue() throws {
    let last = try dailies().last.map(backup)
    if let last, Clock.date - last.date < Self.secondsBetween { return }
    let database = try Database(library)
    guard try database.exists("SELECT 1 FROM songs") else { return }
    try make(of: database, named: Self.dailyName(at: Clock.date))
    for old in try dailies().dropLast(Self.dailiesKept) {
      FileSystem.remove(old)
    }
  }

  func make(of database: Database, named name: String) throws {
    try FileSystem.makeFolders(folder)
    try FileSystem.replace(path(named: name)) { _, draft in
      try database.run("VACUUM INTO ?", Text(draft.bytes))
    }
  }

  private static func dailyName(at date: Int) -> String {
    "daily-" + Clock.text(date, format: "%F")
  }

  private func path(named name: String) -> FilePath {
    folder / FilePath(name + ".sqlite")
  }

  /// The oldest first.
  private func dailies() throws -> [FilePath] {
    guard FileSystem.isFolder(folder) else { return [] }
    return try FileSystem.children(of: folder)
      .filter { $0.name.text.hasPrefix("daily-") && $0.name.fileExtension == "sqlite" }
      .map { folder / $0.name }
  }

  private func backup(at path: FilePath) throws -> Backup {
    let nanoseconds = try FileSystem.status(path).stamp.modified
    return Backup(path: path, date: nanoseconds / 1_000_000_000)
  }
}

// MARK: - Restoring

extension Backups {
  /// Sets the library aside and puts the latest backup, or with `fresh` nothing, where it was.
  /// Gives what to tell the listener.
  package func restore(fresh: Bool) throws -> String {
    try fresh ? startAfresh() : restoreLatest()
  }

  /// Gives the failure that tells the listener what was done and what they can do.
  func setAsideDamaged() throws -> Failure {
    let aside = try setAside(as: "damaged") ?? library
    if let last = try dailies().last, !FileSystem.exists(offered) {
      try FileSystem.rename(last, to: offered)
    }
    var advice = "There is no backup, so the next start makes a new one."
    if let backup = try latest() {
      advice = "\"segue restore\" brings back the backup of \(backup.moment)."
    }
    let message = "The library was damaged and has been set aside as \(aside). \(advice)"
    return Failure(message, kind: .damagedLibrary)
  }

  private func startAfresh() throws -> String {
    guard let aside = try setAside(as: "replaced") else { return "Started an empty library." }
    return "Started an empty library. The old one is \(aside)"
  }

  private func restoreLatest() throws -> String {
    guard let backup = try latest() else {
      let advice = "\"segue restore --fresh\" starts an empty library."
      throw Failure("There is no backup in \(folder). \(advice)")
    }
    let original = try File.regular(backup.path)
    var report = "Restored the backup of \(backup.moment)."
    try FileSystem.replace(library) { copy, _ in
      try original.forEachPiece { bytes, offset in try copy.write(bytes, at: offset) }
      if let aside = try setAside(as: "replaced") {
        report += " The library before it is \(aside)"
      }
    }
    if backup.path == offered {
      try FileSystem.rename(offered, to: path(named: Self.dailyName(at: backup.date)))
    }
    return report
  }

  /// Renames the library and its log, and gives its new path. Nil if there is no library.
  private func setAside(as reason: String) throws -> FilePath? {
    guard FileSystem.exists(library) else { return nil }
    var aside = library.appending(".\(reason)-\(Clock.text(Clock.date, format: "%F-%H%M%S"))")
    while FileSystem.exists(aside) {
      aside = aside.appending("+")
    }
    for suffix in ["-wal", "-shm", ""] where FileSystem.exists(library.appending(suffix)) {
      try FileSystem.rename(library.appending(suffix), to: aside.appending(suffix))
    }
    return aside
  }
}
