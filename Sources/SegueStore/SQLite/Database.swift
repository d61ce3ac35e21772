import CSQLite
import SegueCore
import SegueSystem

/// One SQLite connection, from which the repositories are reached. `Library` lends it to one thread at a time.
package final class Database {
  private let handle: OpaquePointer
  private let path: FilePath
  /// By the length of their SQL, which is quicker to find than its hash.
  private var statements: [Int: [(sql: String, handle: OpaquePointer)]] = [:]
  /// Hashes of words known to be in the vocabulary, which saves most attempts to add them again.
  var knownWords: Set<Int> = []
  /// Asked during long queries; true makes them stop with `Failure.cancelled`.
  var isCancelled: (() -> Bool)?

  private static let lockMilliseconds: Int32 = 60_000
  private static let configured: Void = segue_configure_sqlite()

  /// `frozen` reads a file on a medium where not even the log's index can be written.
  init(_ path: FilePath, frozen: Bool = false) throws {
    Self.configured
    var opened: OpaquePointer?
    let flags =
      SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI
      | (frozen ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)
    // An immutable file is read without its log. One that a crash left is read with no locks and its index in memory.
    let hasFrozenLog =
      frozen && (try? FileSystem.status(path.appending("-wal")).stamp.size) ?? 0 > 0
    let frozenOptions = hasFrozenLog ? "?vfs=unix-none" : "?immutable=1"
    let code = sqlite3_open_v2(path.uri + (frozen ? frozenOptions : ""), &opened, flags, nil)
    guard code == SQLITE_OK, let opened else {
      defer { sqlite3_close(opened) }
      throw Self.failure(code, opened, path)
    }
    handle = opened
    self.path = path
    sqlite3_busy_timeout(handle, Self.lockMilliseconds)
    sqlite3_progress_handler(
      handle, 1000,
      {
        $0.flatMap { Unmanaged<Database>.fromOpaque($0).takeUnretainedValue().isCancelled?() }
          == true ? 1 : 0
      },
      Unmanaged.passUnretained(self).toOpaque())
    if hasFrozenLog { try execute("PRAGMA locking_mode = EXCLUSIVE") }
  }

  deinit {
    forgetStatements()
    sqlite3_close(handle)
  }

  var lastID: Int { Int(sqlite3_last_insert_rowid(handle)) }
  var hasWritten: Bool { sqlite3_total_changes(handle) > 0 }
  var changes: Int { Int(sqlite3_changes(handle)) }

  func execute(_ script: String) throws { try check(sqlite3_exec(handle, script, nil, nil, nil)) }

  func run<each Value: Bindable>(_ sql: String, _ values: repeat each Value) throws {
    try run(sql) { row in for value in repeat each values { row.add(value) } }
  }

  func run(_ sql: String, binding bind: (inout Parameters) throws -> Void) throws {
    try step(sql, binding: bind) { _ in }
  }

  /// Inserts rows of `width` values, many to a statement. `clause` is what stands between INSERT and VALUES. It should
  /// not abort on conflicts, since to allow for that SQLite copies every page before changing it.
  func insert<Row>(
    _ rows: [Row], as clause: String, width: Int,
    binding bind: (Row, inout Parameters) throws -> Void
  )
    throws
  {
    let slots = "(" + repeatElement("?", count: width).joined(separator: ",") + ")"
    var rest = rows[...]
    for size in [24, 1] where rest.count >= size {
      let sql =
        "INSERT \(clause) VALUES " + repeatElement(slots, count: size).joined(separator: ",")
      while rest.count >= size {
        try run(sql) { for row in rest.prefix(size) { try bind(row, &$0) } }
        rest.removeFirst(size)
      }
    }
  }

  func each(_ sql: String, _ values: [any Bindable], _ body: (inout Columns) throws -> Void) throws
  {
    try step(sql, binding: { for value in values { $0.add(value) } }, body: body)
  }

  func all<Value>(_ sql: String, _ values: any Bindable..., read: (inout Columns) throws -> Value)
    throws -> [Value]
  {
    var found: [Value] = []
    try each(sql, values) { found.append(try read(&$0)) }
    return found
  }

  func ints(_ sql: String, _ values: any Bindable...) throws -> [Int] {
    var found: [Int] = []
    try each(sql, values) { found.append($0.int()) }
    return found
  }

  func transaction<Value>(writing: Bool, _ body: () throws -> Value) throws -> Value {
    // Searches put their filters into their SQL, so there is no end of different statements.
    if statements.values.reduce(0, { $0 + $1.count }) > 200 { forgetStatements() }
    try run(writing ? "BEGIN IMMEDIATE" : "BEGIN")
    do {
      let value = try body()
      isCancelled = nil
      try run("COMMIT")
      return value
    } catch {
      (isCancelled, knownWords) = (nil, [])
      try? run("ROLLBACK")
      throw error
    }
  }

  func releaseMemory() {
    knownWords = []
    // The log keeps its size during a job, since growing it again is slow. It stays if it is being read just now.
    emptyLog(waitingMilliseconds: 50)
    sqlite3_db_release_memory(handle)
  }

  /// Moves the write-ahead log into the database's own file, unless others keep it in use for longer than this.
  func emptyLog(waitingMilliseconds: Int32) {
    sqlite3_busy_timeout(handle, waitingMilliseconds)
    try? execute("PRAGMA wal_checkpoint(TRUNCATE)")
    sqlite3_busy_timeout(handle, Self.lockMilliseconds)
  }

  private func step(
    _ sql: String, binding bind: (inout Parameters) throws -> Void,
    body: (inout Columns) throws -> Void
  ) throws {
    let statement = try idleStatement(for: sql)
    defer { sqlite3_reset(statement) }
    var parameters = Parameters(statement)
    try bind(&parameters)
    while case let code = sqlite3_step(statement), code != SQLITE_DONE {
      guard code == SQLITE_ROW else { return try check(code) }
      var columns = Columns(statement)
      try body(&columns)
    }
  }

  /// The same SQL may be run again from within its own results, and then gets a second statement.
  private func idleStatement(for sql: String) throws -> OpaquePointer {
    let length = sql.utf8.count
    if let known = statements[length]?.first(where: {
      $0.sql == sql && sqlite3_stmt_busy($0.handle) == 0
    }) {
      return known.handle
    }
    var prepared: OpaquePointer?
    try check(sqlite3_prepare_v2(handle, sql, -1, &prepared, nil))
    guard let prepared else { throw Failure("An SQL statement is empty") }
    statements[length, default: []].append((sql, prepared))
    return prepared
  }

  private func forgetStatements() {
    for statement in statements.values.joined() { sqlite3_finalize(statement.handle) }
    statements = [:]
  }

  private func check(_ code: Int32) throws {
    guard code == SQLITE_OK else { throw Self.failure(code, handle, path) }
  }

  private static func failure(_ code: Int32, _ handle: OpaquePointer?, _ path: FilePath) -> Failure
  {
    let detail = String(cString: sqlite3_errmsg(handle))
    switch code & 0xFF {
    case SQLITE_INTERRUPT: return .cancelled
    case SQLITE_CORRUPT, SQLITE_NOTADB:
      return Failure(
        "The library \(path) is damaged (\(detail)). \"segue restore\" goes back to its latest backup.",
        kind: .damagedLibrary)
    case SQLITE_FULL:
      return Failure(
        "The disk that holds \(path) is full. Free some space and try again.", kind: .storage)
    case SQLITE_READONLY:
      return Failure("The library \(path) is read-only, so nothing was changed.", kind: .storage)
    case SQLITE_BUSY:
      return Failure("Another program has kept \(path) locked for a minute.", kind: .storage)
    default:
      let cause = sqlite3_system_errno(handle)
      let reason =
        [SQLITE_IOERR, SQLITE_CANTOPEN].contains(code & 0xFF) && cause != 0
        ? Failure.system(code: cause).message : detail
      return Failure("Cannot use the library \(path): \(reason)", kind: .storage)
    }
  }
}
