import CSQLite

/// Owns one prepared statement.
final class Statement {
  private struct KnownColumn {
    let name: UnsafePointer<UInt8>
    let index: Int32
  }

  let sql: String
  let handle: OpaquePointer
  /// Columns by the address of the literal that named them, so that reading a row by name costs
  /// no comparing of text.
  private var knownColumns: [KnownColumn] = []

  init(sql: String, handle: OpaquePointer) {
    self.sql = sql
    self.handle = handle
  }

  deinit { sqlite3_finalize(handle) }

  /// Whether its results are being read just now.
  var isBusy: Bool { sqlite3_stmt_busy(handle) != 0 }

  func column(named name: StaticString) -> Int32 {
    for known in knownColumns where known.name == name.utf8Start {
      return known.index
    }
    let index = column(named: name.description)
    knownColumns.append(KnownColumn(name: name.utf8Start, index: index))
    return index
  }

  private func column(named name: String) -> Int32 {
    for index in 0..<sqlite3_column_count(handle) {
      // Another program may have declared its columns in capitals.
      if sqlite3_stricmp(sqlite3_column_name(handle, index), name) == 0 { return index }
    }
    preconditionFailure("There is no column \(name) in: \(sql)")
  }
}
