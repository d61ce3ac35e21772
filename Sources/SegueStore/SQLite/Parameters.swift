import CSQLite
import SegueCore

/// A statement's parameters, bound from left to right.
struct Parameters {
  fileprivate let statement: OpaquePointer
  private var index: Int32 = 0

  init(_ statement: Statement) {
    self.statement = statement.handle
  }

  /// An import binds with this because it is compiled for each type, which a list of `any
  /// Bindable` is not.
  mutating func add(_ value: some Bindable) {
    value.bind(to: &self)
  }

  fileprivate mutating func nextIndex() -> Int32 {
    index += 1
    return index
  }
}

/// A type that can stand for a statement's parameter.
protocol Bindable {
  func bind(to parameters: inout Parameters)
}

extension Int: Bindable {
  func bind(to parameters: inout Parameters) {
    sqlite3_bind_int64(parameters.statement, parameters.nextIndex(), Int64(self))
  }
}

extension Bool: Bindable {
  func bind(to parameters: inout Parameters) { parameters.add(self ? 1 : 0) }
}

extension Double: Bindable {
  func bind(to parameters: inout Parameters) {
    sqlite3_bind_double(parameters.statement, parameters.nextIndex(), self)
  }
}

extension String: Bindable {
  func bind(to parameters: inout Parameters) {
    var text = self
    text.withUTF8 { bytes in
      let index = parameters.nextIndex()
      segue_bind_text(parameters.statement, index, bytes.baseAddress, Int32(bytes.count))
    }
  }
}

extension [UInt8]: Bindable {
  func bind(to parameters: inout Parameters) {
    segue_bind_blob(parameters.statement, parameters.nextIndex(), self, Int32(count))
  }
}

extension FilePath: Bindable {
  func bind(to parameters: inout Parameters) { parameters.add(bytes) }
}

extension Location: Bindable {
  func bind(to parameters: inout Parameters) { parameters.add(bytes) }
}

extension ReaderVersion: Bindable {
  func bind(to parameters: inout Parameters) { parameters.add(rawValue) }
}

extension Optional: Bindable where Wrapped: Bindable {
  func bind(to parameters: inout Parameters) {
    if let self {
      parameters.add(self)
    } else {
      sqlite3_bind_null(parameters.statement, parameters.nextIndex())
    }
  }
}

/// UTF-8 bytes to be bound as text.
struct Text: Bindable {
  let bytes: [UInt8]

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
  }

  func bind(to parameters: inout Parameters) {
    segue_bind_text(parameters.statement, parameters.nextIndex(), bytes, Int32(bytes.count))
  }
}

/// The value for a `LIMIT ?`, where nil is no limit.
struct RowLimit: Bindable {
  let count: Int?

  init(_ count: Int?) {
    self.count = count
  }

  func bind(to parameters: inout Parameters) { parameters.add(count ?? -1) }
}
