import SegueCore
import SegueSystem

/// Brings a library to the latest format in one transaction, so that it is in the old format or in
/// the new whenever the process ends.
package struct Migration {
  /// How far it has come.
  package enum Stage: Equatable, Sendable {
    case backingUp
    case converting(fraction: Double)
  }

  /// Where SQLite's file header keeps `user_version`, which is the format's number.
  private static let numberOffset: Int = 60
  private static let logSwitchTries: Int = 50

  let path: FilePath
  let formats: [Format]
  let report: (Stage) -> Void

  /// Whether opening the library may have to migrate it. It is cheap, as it reads four bytes, but
  /// must not be asked while this process has the library open: closing a file drops its locks.
  package static func mayBeDue(at path: FilePath) -> Bool {
    guard FileSystem.exists(path), FileSystem.isWritable(path.parent) else { return false }
    do {
      return try File(path).read(4, at: numberOffset).bigEndian < Format.all.count
    } catch {
      // Opening the library will then say what is wrong with it.
      return true
    }
  }

  /// The format that a database is in: zero if it is empty. A newer one is refused.
  func number(of database: Database) throws -> Int {
    let found = try database.number("PRAGMA user_version")
    guard found <= formats.count else {
      throw Failure(
        """
        The library \(path) was written by a newer Segue (format \(found); this one reads up to \
        \(formats.count)). It was left untouched. Upgrade Segue to open it.
        """, kind: .storage)
    }
    // Reading the schema shows damage before anything is written.
    _ = try database.number("SELECT count(*) FROM sqlite_schema")
    return found
  }

  /// Makes or migrates the library in its own file, which is backed up first.
  func run(on database: Database) throws {
    let found = try number(of: database)
    try useWriteAheadLog(database)
    guard found < formats.count else { return }
    do {
      try convert(database, backingUp: true)
    } catch let failure as Failure where failure.kind == .storage && found > 0 {
      // The pages of the failed try may be what has filled the disk.
      database.emptyLog(waitingMilliseconds: 0)
      throw failure.about("The library could not be upgraded, and is as it was")
    }
    // The new number must reach the file itself, where `mayBeDue` looks for it.
    database.emptyLog(waitingMilliseconds: 0)
    if found > 0 { database.releaseMemory() }
  }

  /// Migrates a copy in memory, for a library that cannot be written.
  func copy(_ original: Database, toMemory name: String) throws -> Database {
    let copy = try Database(path, access: .memory(name: name))
    try original.run("VACUUM INTO ?", Database.uri(ofMemory: name))
    try convert(copy, backingUp: false)
    try copy.execute("PRAGMA query_only = ON")
    return copy
  }

  private func convert(_ database: Database, backingUp: Bool) throws {
    try database.transaction(writing: true) {
      // Another process may have migrated it while this one waited for the lock.
      let found = try number(of: database)
      guard found < formats.count else { return }
      let isNew = found == 0
      if backingUp, !isNew {
        report(.backingUp)
        // A backup needs a connection that is in no transaction.
        try Backups(library: path).make(of: Database(path), named: "format-\(found)")
      }
      let steps = formats.dropFirst(found).flatMap(\.steps)
      for (done, step) in steps.enumerated() {
        if !isNew { report(.converting(fraction: Double(done) / Double(steps.count))) }
        try step(database)
      }
      try database.execute("PRAGMA user_version = \(formats.count)")
    }
  }

  /// SQLite does not wait for the lock that this switch needs, so two first starts at once must
  /// take turns here.
  private func useWriteAheadLog(_ database: Database) throws {
    for triesLeft in (0..<Self.logSwitchTries).reversed() {
      do {
        return try database.execute("PRAGMA journal_mode = WAL")
      } catch  where triesLeft > 0 {
        Clock.sleep(0.02)
      }
    }
  }
}
