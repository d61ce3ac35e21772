import CSQLite
import SegueCore
import SegueSystem

/// One SQLite connection, from which the repositories are reached. `Library` lends it to one thread at a time.
package final class Database {
  private let handle: OpaquePointer
  private let path: FilePath
  private var statements: [String: OpaquePointer] = [:]
  /// Hashes of words known to be in the vocabulary, which saves most attempts to add them again.
  var knownWords: Set<Int> = []
  /// Asked during long queries; true makes them stop with `Failure.cancelled`.
  var isCancelled: (() -> Bool)?

  private static let configured: Void = segue_configure_sqlite()

  /// `frozen` reads a file on a medium where not even the log's index can be written.
  init(_ path: FilePath, frozen: Bool = false) throws {
    Self.configured
    var opened: OpaquePointer?
    let flags =
      SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI
      | (frozen ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)
    let code = sqlite3_open_v2(path.uri + (frozen ? "?immutable=1" : ""), &opened, flags, nil)
    guard code == SQLITE_OK, let opened else {
      defer { sqlite3_close(opened) }
      throw Self.failure(code, opened, path)
    }
    handle = opened
    self.path = path
    sqlite3_busy_timeout(handle, 60_000)
    sqlite3_progress_handler(
      handle, 1000,
      { $0.flatMap { Unmanaged<Database>.fromOpaque($0).takeUnretainedValue().isCancelled?() } == true ? 1 : 0 },
      Unmanaged.passUnretained(self).toOpaque())
  }

  deinit {
    forgetStatements()
    sqlite3_close(handle)
  }

  var lastID: Int { Int(sqlite3_last_insert_rowid(handle)) }
  var changes: Int { Int(sqlite3_changes(handle)) }

  func execute(_ script: String) throws { try check(sqlite3_exec(handle, script, nil, nil, nil)) }

  func run(_ sql: String, _ values: any Bindable...) throws { try each(sql, values) { _ in } }

  func each(_ sql: String, _ values: [any Bindable], _ body: (inout Columns) throws -> Void) throws {
    // Taking the statement out of the cache lets `body` run the same SQL again.
    guard let statement = try statements.removeValue(forKey: sql) ?? prepare(sql) else { return }
    defer {
      sqlite3_reset(statement)
      if statements.count > 200 { forgetStatements() }
      sqlite3_finalize(statements.updateValue(statement, forKey: sql))
    }
    for index in values.indices { values[index].bind(to: statement, at: Int32(index + 1)) }
    while case let code = sqlite3_step(statement), code != SQLITE_DONE {
      guard code == SQLITE_ROW else { return try check(code) }
      var columns = Columns(statement)
      try body(&columns)
    }
  }

  func all<Value>(_ sql: String, _ values: any Bindable..., read: (inout Columns) throws -> Value) throws -> [Value] {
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
    sqlite3_db_release_memory(handle)
  }

  private func prepare(_ sql: String) throws -> OpaquePointer? {
    var statement: OpaquePointer?
    try check(sqlite3_prepare_v2(handle, sql, -1, &statement, nil))
    return statement
  }

  private func forgetStatements() {
    for statement in statements.values { sqlite3_finalize(statement) }
    statements = [:]
  }

  private func check(_ code: Int32) throws {
    guard code == SQLITE_OK else { throw Self.failure(code, handle, path) }
  }

  private static func failure(_ code: Int32, _ handle: OpaquePointer?, _ path: FilePath) -> Failure {
    let detail = String(cString: sqlite3_errmsg(handle))
    switch code & 0xFF {
    case SQLITE_INTERRUPT: return .cancelled
    case SQLITE_CORRUPT, SQLITE_NOTADB:
      return Failure(
        "The library \(path) is damaged (\(detail)). \"segue restore\" goes back to its latest backup.",
        kind: .damagedLibrary)
    case SQLITE_FULL:
      return Failure("The disk that holds \(path) is full. Free some space and try again.", kind: .storage)
    case SQLITE_READONLY: return Failure("The library \(path) is read-only, so nothing was changed.", kind: .storage)
    case SQLITE_BUSY: return Failure("Another program has kept \(path) locked for a minute.", kind: .storage)
    default:
      let cause = sqlite3_system_errno(handle)
      let reason =
        [SQLITE_IOERR, SQLITE_CANTOPEN].contains(code & 0xFF) && cause != 0
        ? Failure.system(code: cause).message : detail
      return Failure("Cannot use the library \(path): \(reason)", kind: .storage)
    }
  }
}
