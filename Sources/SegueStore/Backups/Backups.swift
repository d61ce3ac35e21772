import SegueCore
import SegueSystem

/// The automatic copies of a library: one a day, of which the last few are kept.
package struct Backups {
  private static let secondsBetween: Int = 86400
  private static let dailiesKept: Int = 3
  private static let dailyPrefix: String = "daily-"
  private static let keptPrefix: String = "kept-"

  let library: FilePath
  var folder: FilePath { library.parent / "backups" }

  package init(library: FilePath) {
    self.library = library
  }

  /// The backup that `restore` would take, and why it passes over any that are newer.
  package func newestGood() throws -> (backup: Backup?, faults: [Failure]) {
    var faults: [Failure] = []
    for backup in try all() {
      guard let fault = backup.fault else { return (backup, faults) }
      faults.append(fault.about("Passed over \(backup.path)"))
    }
    return (nil, faults)
  }

  /// The newest first. Those from the future come last, or they would be the newest for years.
  private func all() throws -> [Backup] {
    let names = try FileSystem.childrenIfPresent(of: folder)?.map(\.name) ?? []
    let backups = try names.filter { $0.fileExtension == "sqlite" && !$0.isHidden }
      .compactMap { name in try unlessAbsent { try Backup(at: folder / name) } }
      .sorted { $0.modified > $1.modified }
    let earliestAge = -Self.secondsBetween
    return backups.filter { $0.age >= earliestAge } + backups.filter { $0.age < earliestAge }
  }

  private func dailies() throws -> [Backup] {
    try all().filter { $0.path.name.text.hasPrefix(Self.dailyPrefix) }
  }

  private func path(named name: String) -> FilePath {
    folder / FilePath(name + ".sqlite")
  }
}

// MARK: - Making

extension Backups {
  /// It does not open the library.
  package func isDue() throws -> Bool {
    guard let newest = try dailies().first else { return true }
    return abs(newest.age) >= Self.secondsBetween
  }

  /// An old backup goes only once the new one has passed its check. `willStart` is called if there
  /// is work to do.
  package func makeIfDue(of open: Library, willStart: () -> Void = {}) throws {
    guard !open.isReadOnly, try isDue() else { return }
    guard try open.read({ try $0.exists("SELECT 1 FROM songs") }) else { return }
    try FileSystem.makeFolders(folder)
    let lock = try File.folder(folder)
    defer { withExtendedLifetime(lock) {} }
    // Another process may be at it, or have just finished.
    guard lock.tryLock(), try isDue() else { return }

    FileSystem.removeDrafts(in: folder)
    // A try that filled the disk would make other writes fail meanwhile.
    guard try FileSystem.freeBytes(at: folder) > FileSystem.status(library).stamp.size else {
      throw Failure("There is no room for it in \(folder)", kind: .storage)
    }
    willStart()
    let name = Self.dailyPrefix + Clock.text(Clock.date, format: "%F")
    // The full check takes longer than the copy, so it is made of the library, at the same time.
    let isWhole = Promise<Bool>()
    Thread.detach("backup check") { [library] in
      isWhole.resolve(Result { try Database(library).passes(.integrityCheck) })
    }
    try make(of: Database(library), named: name) { copy in
      try requireSound { try Database(copy.path, access: .frozen).passes(.quickCheck) }
      try requireSound(isWhole.wait)
    }
    try dropOld()
  }

  func make(of database: Database, named name: String, check: (Backup) throws -> Void = { _ in })
    throws
  {
    try FileSystem.makeFolders(folder)
    try FileSystem.replace(path(named: name)) { _, draft in
      try database.run("VACUUM INTO ?", Text(draft.bytes))
      try check(Backup(at: draft))
    }
  }

  private func requireSound(_ check: () throws -> Bool) throws {
    do {
      if try check() { return }
    } catch let failure as Failure where failure.kind == .damagedLibrary {
      // It is reported below, with advice.
    }
    throw Failure.damage(to: library)
  }

  private func dropOld() throws {
    for old in try dailies().dropFirst(Self.dailiesKept) {
      FileSystem.remove(old.path)
    }
  }
}

// MARK: - Keeping one out of the rotation

extension Backups {
  /// For when a new library is begun, whose own backups would soon push out those of the old one.
  func keepNewestForGood() throws {
    guard let newest = try dailies().first(where: { $0.fault == nil }) else { return }
    var name = Self.keptPrefix + newest.day
    while FileSystem.exists(path(named: name)) {
      name += "+"
    }
    try FileSystem.rename(newest.path, to: path(named: name))
  }

  /// The last backup of the library that there was before the present one was begun.
  func lastKept() throws -> Backup? {
    try all().first { $0.path.name.text.hasPrefix(Self.keptPrefix) }
  }

  func returnToRotation(_ backup: Backup) throws {
    let daily = path(named: Self.dailyPrefix + backup.day)
    guard !FileSystem.exists(daily) else { return }
    try FileSystem.rename(backup.path, to: daily)
  }
}
