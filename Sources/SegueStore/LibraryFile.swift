import SegueCore
import SegueSystem

/// The library's file as a whole: making it, setting it aside, and the locks that keep processes
/// from doing so under one another.
struct LibraryFile {
  enum Reason: String {
    case damaged, replaced
  }

  static let pageSize: Int = 8192
  /// SQLite would take a file that is shorter than its header for a new one, and delete its log.
  private static let headerSize: Int = 100
  /// The files that belong to the library, by what follows its name.
  private static let companions: [String] = ["-wal", "-shm", StandbySession.suffix]
  private static let vacancySeconds: Double = 5

  let path: FilePath

  /// Keeps `restore` away for as long as the result is kept.
  func announceUse() throws -> File {
    let lock = try lockFile(".in-use")
    try lock.lock(shared: true)
    return lock
  }

  /// Keeps all other processes from the library for as long as the result is kept.
  func claimForReplacing() throws -> File {
    let lock = try lockFile(".in-use")
    let deadline = Clock.now + Self.vacancySeconds
    while !lock.tryLock() {
      guard Clock.now < deadline else {
        throw Failure("Another segue command is using the library. Try again when it has ended.")
      }
      Clock.sleep(0.01)
    }
    return lock
  }

  /// Makes the file if there is none, and gives its identity. It comes into being with its header
  /// or not at all, so one that lacks it has been emptied, which is damage.
  func prepare() throws -> FileStatus.Identity {
    if !FileSystem.exists(path) { try inTurn(makeIfAbsent) }
    let status = try FileSystem.status(path)
    guard status.stamp.size >= Self.headerSize else { throw try setAsideDamaged(status.identity) }
    return status.identity
  }

  /// Gives the failure that tells the listener what was done and what they can do.
  func setAsideDamaged(_ identity: FileStatus.Identity) throws -> Failure {
    let aside = try inTurn {
      // Another process may have found the damage too, and a third made a new library since.
      let isStillThere = try FileSystem.statusIfPresent(path)?.identity == identity
      return try isStillThere ? setAside(as: .damaged) : lastDamaged()
    }
    var advice = "There is no backup, so the next start makes a new one."
    if let backup = try Backups(library: path).newestGood().backup {
      advice = "\"segue restore\" brings back the backup of \(backup.moment)."
    }
    let message = "The library was damaged and has been set aside as \(aside ?? path). \(advice)"
    return Failure(message, kind: .damagedLibrary)
  }

  /// Renames the library and its companions, and gives its new path. Nil if there is no library.
  @discardableResult
  func setAside(as reason: Reason) throws -> FilePath? {
    var aside = pathAside(for: reason, at: Clock.date)
    while FileSystem.exists(aside) {
      aside = aside.appending("+")
    }
    for suffix in Self.companions + [""] where FileSystem.exists(path.appending(suffix)) {
      try FileSystem.rename(path.appending(suffix), to: aside.appending(suffix))
    }
    return FileSystem.exists(aside) ? aside : nil
  }

  /// The library that was last set aside as damaged.
  func lastDamaged() throws -> FilePath? {
    let prefix = path.name.appending(".\(Reason.damaged.rawValue)-").text
    let name = try FileSystem.children(of: path.parent).map(\.name.text).last { name in
      name.hasPrefix(prefix) && !Self.companions.contains(where: name.hasSuffix)
    }
    return name.map { path.parent / FilePath($0) }
  }

  func lastDamaged(since date: Int) throws -> FilePath? {
    guard let last = try lastDamaged() else { return nil }
    return last < pathAside(for: .damaged, at: date) ? nil : last
  }

  private func pathAside(for reason: Reason, at date: Int) -> FilePath {
    path.appending(".\(reason.rawValue)-\(Clock.text(date, format: "%F-%H%M%S"))")
  }

  private func makeIfAbsent() throws {
    guard !FileSystem.exists(path) else { return }
    // The log of a library that was deleted must not be applied to the new one.
    try setAside(as: .replaced)
    try Backups(library: path).keepNewestForGood()
    do {
      try FileSystem.replace(path) { _, draft in
        try Database(draft: draft).execute("PRAGMA page_size = \(Self.pageSize); VACUUM")
      }
    } catch {
      throw Failure(error).about("Cannot make the library \(path)")
    }
  }

  private func inTurn<Value>(_ body: () throws -> Value) throws -> Value {
    let lock = try lockFile(".making")
    try lock.lock()
    return try withExtendedLifetime(lock, body)
  }

  private func lockFile(_ name: FilePath) throws -> File {
    do {
      return try File.writable(path.parent / name)
    } catch {
      throw Failure(error).about("Cannot use the library \(path)")
    }
  }
}
