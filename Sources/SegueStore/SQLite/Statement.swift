import CSQLite
import SegueCore

protocol Bindable {
  func bind(to statement: OpaquePointer, at index: Int32)
}

extension Int: Bindable {
  func bind(to statement: OpaquePointer, at index: Int32) {
    sqlite3_bind_int64(statement, index, Int64(self))
  }
}

extension Bool: Bindable {
  func bind(to statement: OpaquePointer, at index: Int32) {
    sqlite3_bind_int(statement, index, self ? 1 : 0)
  }
}

extension Double: Bindable {
  func bind(to statement: OpaquePointer, at index: Int32) {
    sqlite3_bind_double(statement, index, self)
  }
}

extension String: Bindable {
  func bind(to statement: OpaquePointer, at index: Int32) {
    var text = self
    _ = text.withUTF8 { segue_bind_text(statement, index, $0.baseAddress, Int32($0.count)) }
  }
}

extension [UInt8]: Bindable {
  func bind(to statement: OpaquePointer, at index: Int32) {
    segue_bind_blob(statement, index, self, Int32(count))
  }
}

extension FilePath: Bindable {
  func bind(to statement: OpaquePointer, at index: Int32) { bytes.bind(to: statement, at: index) }

  /// The bounds, both left out, between which the paths below this folder sort.
  var below: (low: FilePath, high: FilePath) {
    let low = self / ""
    return (low, FilePath(bytes: low.bytes[..<(low.bytes.count - 1)] + [UInt8(ascii: "0")]))
  }
}

extension Optional: Bindable where Wrapped: Bindable {
  func bind(to statement: OpaquePointer, at index: Int32) {
    if let self { self.bind(to: statement, at: index) } else { sqlite3_bind_null(statement, index) }
  }
}

/// UTF-8 bytes to be bound as text.
struct Text: Bindable {
  let bytes: [UInt8]

  init(_ bytes: [UInt8]) { self.bytes = bytes }

  func bind(to statement: OpaquePointer, at index: Int32) {
    segue_bind_text(statement, index, bytes, Int32(bytes.count))
  }
}

/// A statement's parameters, bound from left to right. An import uses these because they are compiled for their types,
/// which a variadic list is not.
struct Parameters {
  private let statement: OpaquePointer
  private var index: Int32 = 0

  init(_ statement: OpaquePointer) { self.statement = statement }

  mutating func add(_ value: some Bindable) {
    index += 1
    value.bind(to: statement, at: index)
  }

  mutating func add(_ first: some Bindable, _ second: some Bindable) {
    add(first)
    add(second)
  }

  mutating func add(
    _ first: some Bindable, _ second: some Bindable, _ third: some Bindable, _ fourth: some Bindable
  ) {
    add(first, second)
    add(third, fourth)
  }
}

/// One row of a result, read from left to right. It is valid only inside the closure that is given it.
struct Columns {
  private let statement: OpaquePointer
  private var index: Int32 = -1

  init(_ statement: OpaquePointer) { self.statement = statement }

  mutating func int() -> Int { optionalInt() ?? 0 }
  mutating func bool() -> Bool { int() != 0 }
  mutating func text() -> String { optionalText() ?? "" }
  mutating func bytes() -> [UInt8] { advance() ? Array(raw) : [] }
  mutating func path() -> FilePath { FilePath(bytes: bytes()) }
  mutating func optionalInt() -> Int? {
    advance() ? Int(sqlite3_column_int64(statement, index)) : nil
  }
  mutating func double() -> Double? { advance() ? sqlite3_column_double(statement, index) : nil }
  mutating func optionalText() -> String? { advance() ? String(decoding: raw, as: UTF8.self) : nil }
  mutating func totals() -> Totals { Totals(songs: int(), duration: double() ?? 0) }

  private var raw: UnsafeRawBufferPointer {
    let start = sqlite3_column_blob(statement, index)
    return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, index)))
  }

  /// Moves to the next column, and tells whether it has a value.
  private mutating func advance() -> Bool {
    index += 1
    return sqlite3_column_type(statement, index) != SQLITE_NULL
  }
}
