import SegueCore
import SegueSystem

/// The library's database: one writer that threads take turns at, and readers that never wait.
///
/// It is safe to share because each connection is lent to one thread at a time, under `turns` or
/// `idleReaders`, and `isClosed` is only touched in a turn.
package final class Library: @unchecked Sendable {
  /// Tickets for the writer, served in the order that they were drawn.
  private struct Turns {
    var next: Int = 0
    var serving: Int = 0
  }

  /// The connection that writes, and how the others are to be opened.
  private struct Opened {
    let writer: Database
    var access: Database.Access = .readWrite
    /// See `LibraryFile.announceUse`.
    var lock: File?
    /// Set where it is read-only because the disk is full.
    var refusal: Failure?
  }

  private static let readersKept: Int = 3

  package let path: FilePath

  private let opened: Opened
  private let turns: Monitor<Turns> = Monitor(Turns())
  private let idleReaders: Monitor<[Database]> = Monitor([])
  private let commits: Monitor<Int> = Monitor(0)
  private var isClosed: Bool = false

  /// Opens the library, making or migrating it as needed. A damaged one is set aside, and the
  /// error says so.
  package convenience init(
    path: FilePath,
    whileMigrating report: @escaping (Migration.Stage) -> Void = { _ in }
  ) throws {
    try self.init(Migration(path: path, formats: Format.all, report: report))
  }

  init(_ migration: Migration) throws {
    path = migration.path
    try FileSystem.makeFolders(path.parent)
    let isWritable = !FileSystem.exists(path) || FileSystem.isWritable(path.parent)
    opened = try isWritable ? Self.openIfThereIsRoom(migration) : Self.openForReading(migration)
  }

  package var isReadOnly: Bool { opened.access != .readWrite }
  /// It changes with every write of this process. A later `read` sees at least those writes.
  package var revision: Int { commits.current }
  private var writer: Database { opened.writer }

  /// Runs `body` on one consistent view of the library.
  package func read<Value>(
    unless isCancelled: (() -> Bool)? = nil,
    _ body: (Database) throws -> Value
  ) throws -> Value {
    let reader = try idleReaders.withLock { $0.popLast() } ?? newReader()
    defer {
      idleReaders.withLock { idle in
        if idle.count < Self.readersKept { idle.append(reader) }
      }
    }
    return try reader.transaction(writing: false) {
      reader.isCancelled = isCancelled
      return try body(reader)
    }
  }

  /// Runs `body` as one transaction, which survives a power cut once this returns. One that is not
  /// `durable` still survives a crash, and suits what a scan would find again.
  @discardableResult
  package func write<Value>(durable: Bool = true, _ body: (Database) throws -> Value) throws
    -> Value
  {
    try inTurn {
      guard !isClosed else {
        throw Failure("Segue is quitting, so nothing was changed", kind: .cancelled)
      }
      if let refusal = opened.refusal { throw refusal }
      if !isReadOnly, try DiskReserve(in: path.parent).releaseIfDiskIsFull() {
        // The log then starts over, and needs no more room than it had.
        writer.emptyLog(waitingMilliseconds: 0)
      }
      try writer.execute(durable ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL")
      defer { commits.withLock { $0 += 1 } }
      return try writer.transaction(writing: true) { try body(writer) }
    }
  }

  /// Refuses further writes, and leaves the library whole in its one file, so that a copy of that
  /// lacks nothing. If another process is using it just then, that one does so at its own end.
  package func close() {
    inTurn {
      isClosed = true
      guard !isReadOnly else { return }
      writer.emptyLog(waitingMilliseconds: writer.hasWritten ? 2000 : 0)
      DiskReserve(in: path.parent).takeBack()
    }
  }

  /// Frees the caches that a large job has filled.
  package func releaseMemory() {
    inTurn { writer.releaseMemory() }
    Thread.releaseFreeMemory()
  }

  /// Readers cache little, since the system has the pages too.
  private func newReader() throws -> Database {
    let reader = try Database(path, access: opened.access)
    try reader.execute("PRAGMA cache_size = -500")
    return reader
  }

  /// First come, first served: an edit waits for one batch of an import, never for all of it.
  private func inTurn<Value>(_ body: () throws -> Value) rethrows -> Value {
    let ticket = turns.withLock { turns in
      defer { turns.next += 1 }
      return turns.next
    }
    turns.wait { $0.serving == ticket }
    defer { turns.update { $0.serving += 1 } }
    return try body()
  }
}

// MARK: - Opening

extension Library {
  /// On a full disk whose reserve is used up, the library can only be read.
  private static func openIfThereIsRoom(_ migration: Migration) throws -> Opened {
    let reserve = DiskReserve(in: migration.path.parent)
    let isFull = try reserve.releaseIfDiskIsFull()
    do {
      let opened = try openForWriting(migration)
      reserve.keepIfThereIsRoom()
      return opened
    } catch let failure as Failure where failure.kind == .storage && isFull {
      guard FileSystem.exists(migration.path) else { throw failure }
      var opened = try openForReading(migration)
      opened.refusal = .fullDisk(holding: migration.path)
      return opened
    }
  }

  private static func openForWriting(_ migration: Migration) throws -> Opened {
    let file = LibraryFile(path: migration.path)
    let lock = try file.announceUse()
    let identity = try file.prepare()
    do {
      let writer = try Database(migration.path)
      try writer.execute("PRAGMA cache_size = -64000; PRAGMA secure_delete = OFF")
      try migration.run(on: writer)
      try writer.execute("PRAGMA wal_autocheckpoint = 8000")
      return Opened(writer: writer, lock: lock)
    } catch let failure as Failure where failure.kind == .damagedLibrary {
      throw try file.setAsideDamaged(identity)
    }
  }

  private static func openForReading(_ migration: Migration) throws -> Opened {
    let frozen = try Database(migration.path, access: .frozen)
    if try migration.number(of: frozen) == migration.formats.count {
      return Opened(writer: frozen, access: .frozen)
    }
    let name = "library-\(UInt.random(in: 0...UInt.max))"
    return Opened(writer: try migration.copy(frozen, toMemory: name), access: .memory(name: name))
  }
}
