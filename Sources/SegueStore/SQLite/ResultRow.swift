import CSQLite
import SegueCore

/// One row of a result. It is valid only inside the closure that is given it.
struct ResultRow {
  private let statement: Statement

  init(_ statement: Statement) {
    self.statement = statement
  }

  /// NULL is nil for an optional, and zero or empty for any other type.
  subscript<Value: CellValue>(name: StaticString) -> Value {
    Value(Cell(statement: statement.handle, column: statement.column(named: name)))
  }

  /// The value of a row that has one column.
  func only<Value: CellValue>() -> Value {
    Value(Cell(statement: statement.handle, column: 0))
  }
}

/// One column of the current row.
struct Cell {
  let statement: OpaquePointer
  let column: Int32

  var isNull: Bool { sqlite3_column_type(statement, column) == SQLITE_NULL }

  var bytes: UnsafeRawBufferPointer {
    let start = sqlite3_column_blob(statement, column)
    let count = sqlite3_column_bytes(statement, column)
    return UnsafeRawBufferPointer(start: start, count: Int(count))
  }
}

/// A type that a cell can be read as.
protocol CellValue {
  init(_ cell: Cell)
}

extension Int: CellValue {
  init(_ cell: Cell) { self.init(sqlite3_column_int64(cell.statement, cell.column)) }
}

extension Bool: CellValue {
  init(_ cell: Cell) { self = Int(cell) != 0 }
}

extension Double: CellValue {
  init(_ cell: Cell) { self = sqlite3_column_double(cell.statement, cell.column) }
}

extension String: CellValue {
  init(_ cell: Cell) { self.init(decoding: cell.bytes, as: UTF8.self) }
}

extension [UInt8]: CellValue {
  init(_ cell: Cell) { self.init(cell.bytes) }
}

extension FilePath: CellValue {
  init(_ cell: Cell) { self.init(bytes: [UInt8](cell)) }
}

extension Location: CellValue {
  init(_ cell: Cell) { self.init(bytes: [UInt8](cell)) }
}

extension ReaderVersion: CellValue {
  init(_ cell: Cell) { self.init(rawValue: Int(cell)) }
}

extension Optional: CellValue where Wrapped: CellValue {
  init(_ cell: Cell) { self = cell.isNull ? nil : Wrapped(cell) }
}
