import SegueCore
import SegueSystem

/// The library's database: one writer that threads take turns at, and readers that never wait for it.
///
/// It is safe to share because each connection is lent to one thread at a time, under `turns` or `readers`.
package final class Library: @unchecked Sendable {
  package let path: FilePath
  package let isReadOnly: Bool
  private let writer: Database
  private let turns: Monitor<(next: Int, serving: Int)> = Monitor((0, 0))
  private var isClosed: Bool = false
  private let readers: Monitor<[Database]> = Monitor([])

  /// Opens the library, making or migrating it as needed. A damaged one is set aside, and the error says so.
  package convenience init(path: FilePath) throws {
    try self.init(path: path, migrations: Migrations.all)
  }

  init(path: FilePath, migrations: [String]) throws {
    self.path = path
    try FileSystem.makeFolders(path.parent)
    isReadOnly = FileSystem.exists(path) && !FileSystem.isWritable(path.parent)
    do {
      writer = try Database(path, frozen: isReadOnly)
      try Migrations.apply(migrations, to: writer, at: path)
    } catch let failure as Failure where failure.kind == .damagedLibrary && !isReadOnly {
      throw try Backups(library: path).setAsideDamaged()
    }
    if !isReadOnly {
      try writer.execute(
        "PRAGMA wal_autocheckpoint = 8000; PRAGMA cache_size = -64000; PRAGMA secure_delete = OFF"
      )
    }
  }

  /// Runs `body` on one consistent view of the library.
  package func read<Value>(
    unless isCancelled: (() -> Bool)? = nil, _ body: (Database) throws -> Value
  ) throws -> Value {
    let database = try readers.withLock { $0.popLast() } ?? newReader()
    defer { readers.withLock { if $0.count < 3 { $0.append(database) } } }
    return try database.transaction(writing: false) {
      database.isCancelled = isCancelled
      return try body(database)
    }
  }

  /// Runs `body` as one transaction, which survives a power cut once this returns. One that is not `durable` still
  /// survives a crash, and suits what a rescan would find again.
  @discardableResult
  package func write<Value>(durable: Bool = true, _ body: (Database) throws -> Value) throws
    -> Value
  {
    try inTurn {
      guard !isClosed else {
        throw Failure("Segue is quitting, so nothing was changed", kind: .cancelled)
      }
      try writer.execute(durable ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL")
      return try writer.transaction(writing: true) { try body(writer) }
    }
  }

  /// Refuses further writes, and leaves the library whole in its one file, so that a copy of that lacks nothing.
  /// If another process is using it just then, that one does so at its own end.
  package func close() {
    inTurn {
      isClosed = true
      if !isReadOnly { writer.emptyLog(waitingMilliseconds: writer.hasWritten ? 2000 : 0) }
    }
  }

  /// Frees the caches that a large job has filled.
  package func releaseMemory() {
    inTurn { writer.releaseMemory() }
    Thread.releaseFreeMemory()
  }

  /// What is wrong inside the database and its search indexes, if anything.
  package func problems() throws -> [String] {
    var found = try read { try $0.all("PRAGMA quick_check") { $0.text() } }.filter { $0 != "ok" }
    if isReadOnly { return found }
    let indexes = [
      ("song_index", "songs WHERE place = 1"), ("file_index", "files"), ("artist_index", "artists"),
      ("album_index", "albums"),
    ]
    for (index, rows) in indexes {
      try write(durable: false) { database in
        try database.run("INSERT INTO \(index)(\(index)) VALUES ('integrity-check')")
        let indexed =
          index == "file_index"
          ? try database.files.indexed()
          : try database.ints("SELECT id FROM \(index)_docsize ORDER BY 1")
        if try indexed != database.ints("SELECT id FROM \(rows) ORDER BY 1") {
          found.append("\(index) does not match its rows")
        }
      }
    }
    return found
  }

  /// Readers cache little, since the system has the pages too.
  private func newReader() throws -> Database {
    let reader = try Database(path, frozen: isReadOnly)
    try reader.execute("PRAGMA cache_size = -500")
    return reader
  }

  /// First come, first served: an edit waits for one batch of an import, never for the whole of it.
  private func inTurn<Value>(_ body: () throws -> Value) rethrows -> Value {
    let ticket = turns.withLock { turns in
      turns.next += 1
      return turns.next - 1
    }
    turns.wait { $0.serving == ticket }
    defer { turns.update { $0.serving += 1 } }
    return try body()
  }
}
