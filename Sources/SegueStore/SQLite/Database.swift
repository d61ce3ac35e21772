import CSQLite
import SegueCore
import SegueSystem

/// Owns one SQLite connection. `Library` lends it to one thread at a time.
package final class Database {
  enum Access: Equatable {
    case readWrite
    /// For a medium where nothing can be written, not even the index of the write-ahead log.
    case frozen
    /// A database in this process's memory, which lasts while any connection to it does.
    case memory(name: String)
  }

  private static let lockMilliseconds: Int32 = 60_000
  private static let stepsBetweenCancelChecks: Int32 = 1000
  /// Searches put their filters into their SQL, so there is no end of different statements.
  private static let statementsKept: Int = 200
  private static let configured: Void = segue_configure_sqlite()

  /// Hashes of words known to be in the vocabulary, which saves most attempts to add them again.
  var knownWords: Set<Int> = []
  /// Asked during long queries; true makes them stop with `Failure.cancelled`.
  var isCancelled: (() -> Bool)?

  private let handle: OpaquePointer
  private let path: FilePath
  /// By the length of their SQL, which is quicker to find than its hash.
  private var statements: [Int: [Statement]] = [:]
  private var statementCount: Int = 0

  init(_ path: FilePath, access: Access = .readWrite) throws {
    Self.configured
    self.path = path
    handle = try Self.open(path, access: access)
    sqlite3_busy_timeout(handle, Self.lockMilliseconds)
    watchForCancellation()
    defineFolding()
    if case .frozen = access, try Self.hasLog(path) {
      try execute("PRAGMA locking_mode = EXCLUSIVE")
    }
  }

  /// For the draft of `FileSystem.replace`, which needs no journal and is synchronised there.
  convenience init(draft: FilePath) throws {
    try self.init(draft)
    try execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
  }

  deinit {
    statements = [:]
    sqlite3_close(handle)
  }

  static func uri(ofMemory name: String) -> String {
    "file:/\(name)?vfs=memdb"
  }

  private static func open(_ path: FilePath, access: Access) throws -> OpaquePointer {
    let uri: String
    var mode = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
    switch access {
    case .readWrite:
      uri = path.uri
    case .frozen:
      // An immutable file is read without its log. One that a crash left must be read, with no
      // locks and with its index in memory.
      uri = path.uri + (try hasLog(path) ? "?vfs=unix-none" : "?immutable=1")
      mode = SQLITE_OPEN_READONLY
    case .memory(let name):
      uri = Self.uri(ofMemory: name)
    }
    var opened: OpaquePointer?
    let code = sqlite3_open_v2(uri, &opened, mode | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI, nil)
    guard code == SQLITE_OK, let opened else {
      defer { sqlite3_close(opened) }
      throw Failure(sqliteCode: code, connection: opened, library: path)
    }
    return opened
  }

  static func hasLog(_ path: FilePath) throws -> Bool {
    let log = path.appending("-wal")
    return try FileSystem.exists(log) && FileSystem.status(log).stamp.size > 0
  }

  /// Gives SQL the function `folded(text)`.
  private func defineFolding() {
    let fold:
      @convention(c) (OpaquePointer?, Int32, UnsafeMutablePointer<OpaquePointer?>?) -> Void = {
        context, _, values in
        let start = sqlite3_value_blob(values?[0])
        let bytes = UnsafeRawBufferPointer(
          start: start, count: Int(sqlite3_value_bytes(values?[0])))
        segue_result_text(context, String(decoding: bytes, as: UTF8.self).folded)
      }
    sqlite3_create_function(handle, "folded", 1, SQLITE_UTF8, nil, fold, nil, nil)
  }

  private func watchForCancellation() {
    let shouldStop: @convention(c) (UnsafeMutableRawPointer?) -> Int32 = { context in
      guard let context else { return 0 }
      let database = Unmanaged<Database>.fromOpaque(context).takeUnretainedValue()
      return database.isCancelled?() == true ? 1 : 0
    }
    let context = Unmanaged.passUnretained(self).toOpaque()
    sqlite3_progress_handler(handle, Self.stepsBetweenCancelChecks, shouldStop, context)
  }
}

// MARK: - Running statements

extension Database {
  /// The id of the row that was inserted last.
  var lastID: Int { Int(sqlite3_last_insert_rowid(handle)) }
  /// How many rows the last statement changed.
  var changes: Int { Int(sqlite3_changes(handle)) }
  var hasWritten: Bool { sqlite3_total_changes(handle) > 0 }

  /// Runs statements that have no parameters.
  func execute(_ script: String) throws {
    try check(sqlite3_exec(handle, script, nil, nil, nil))
  }

  func run(_ sql: String, binding bind: (inout Parameters) -> Void) throws {
    try step(sql, binding: bind) { _ in }
  }

  func forEachRow(_ sql: String, with values: [any Bindable], _ body: (ResultRow) throws -> Void)
    throws
  {
    let bind = { (parameters: inout Parameters) in
      for value in values { value.bind(to: &parameters) }
    }
    try step(sql, binding: bind, body: body)
  }

  func transaction<Value>(writing: Bool, _ body: () throws -> Value) throws -> Value {
    if statementCount > Self.statementsKept {
      statements = [:]
      statementCount = 0
    }
    try run(writing ? "BEGIN IMMEDIATE" : "BEGIN")
    do {
      let value = try body()
      isCancelled = nil
      try run("COMMIT")
      return value
    } catch {
      isCancelled = nil
      knownWords = []
      // After some errors SQLite has rolled back already.
      try? run("ROLLBACK")
      throw error
    }
  }

  private func step(
    _ sql: String,
    binding bind: (inout Parameters) -> Void,
    body: (ResultRow) throws -> Void
  ) throws {
    let statement = try idleStatement(for: sql)
    defer { sqlite3_reset(statement.handle) }
    var parameters = Parameters(statement)
    bind(&parameters)

    let row = ResultRow(statement)
    var code = sqlite3_step(statement.handle)
    while code == SQLITE_ROW {
      try body(row)
      code = sqlite3_step(statement.handle)
    }
    if code != SQLITE_DONE { try check(code) }
  }

  /// The same SQL may be run again from within its own results, and then gets a second statement.
  private func idleStatement(for sql: String) throws -> Statement {
    let length = sql.utf8.count
    if let known = statements[length]?.first(where: { $0.sql == sql && !$0.isBusy }) {
      return known
    }
    var prepared: OpaquePointer?
    try check(sqlite3_prepare_v2(handle, sql, -1, &prepared, nil))
    guard let prepared else { throw Failure("An SQL statement is empty") }
    let statement = Statement(sql: sql, handle: prepared)
    statements[length, default: []].append(statement)
    statementCount += 1
    return statement
  }

  private func check(_ code: Int32) throws {
    guard code != SQLITE_OK else { return }
    throw Failure(sqliteCode: code, connection: handle, library: path)
  }
}

// MARK: - Housekeeping

extension Database {
  func releaseMemory() {
    knownWords = []
    // The log keeps its size during a job, since growing it again is slow.
    emptyLog(waitingMilliseconds: 50)
    sqlite3_db_release_memory(handle)
  }

  /// Moves the write-ahead log into the database's own file, unless others keep it in use for
  /// longer than this. Nothing is lost if it stays.
  func emptyLog(waitingMilliseconds: Int32) {
    sqlite3_busy_timeout(handle, waitingMilliseconds)
    try? execute("PRAGMA wal_checkpoint(TRUNCATE)")
    sqlite3_busy_timeout(handle, Self.lockMilliseconds)
  }
}
