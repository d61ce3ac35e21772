/// The shapes of answer that the repositories ask for.
extension Database {
  func run(_ sql: String, _ values: any Bindable...) throws {
    try forEachRow(sql, with: values) { _ in }
  }

  func forEachRow(_ sql: String, _ values: any Bindable..., body: (ResultRow) throws -> Void) throws
  {
    try forEachRow(sql, with: values, body)
  }

  func rows<Value>(_ sql: String, _ values: any Bindable..., read: (ResultRow) throws -> Value)
    throws -> [Value]
  {
    try rows(sql, with: values, read: read)
  }

  func rows<Value>(_ sql: String, with values: [any Bindable], read: (ResultRow) throws -> Value)
    throws -> [Value]
  {
    var found: [Value] = []
    try forEachRow(sql, with: values) { found.append(try read($0)) }
    return found
  }

  /// The values of a query that has one column.
  func column<Value: CellValue>(_ sql: String, _ values: any Bindable...) throws -> [Value] {
    try column(sql, with: values)
  }

  func column<Value: CellValue>(_ sql: String, with values: [any Bindable]) throws -> [Value] {
    var found: [Value] = []
    try forEachRow(sql, with: values) { found.append($0.only()) }
    return found
  }

  /// The value of a query that has one column and at most one row.
  func value<Value: CellValue>(_ sql: String, _ values: any Bindable...) throws -> Value? {
    let found: [Value] = try column(sql, with: values)
    return found.first
  }

  /// The value of a query that gives one number, such as a count.
  func number(_ sql: String, _ values: any Bindable...) throws -> Int {
    let found: [Int] = try column(sql, with: values)
    return found.first ?? 0
  }

  /// Whether a query has any row.
  func exists(_ sql: String, _ values: any Bindable...) throws -> Bool {
    let found: [Bool] = try column("SELECT EXISTS (\(sql))", with: values)
    return found == [true]
  }
}
