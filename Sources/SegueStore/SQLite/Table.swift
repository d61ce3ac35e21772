/// Says how values of one type are written to a table, with each column's name beside its value.
struct Table<Record>: Sendable {
  struct Column: Sendable {
    let name: String
    let bind: @Sendable (Record, inout Parameters) -> Void

    init(_ name: String, _ value: @escaping @Sendable (Record) -> some Bindable & SendableMetatype)
    {
      self.name = name
      bind = { record, parameters in parameters.add(value(record)) }
    }
  }

  /// What an insert does with a row whose key is taken. Aborting is not offered: to allow for it,
  /// SQLite copies every page before it changes it.
  enum Conflict: String {
    case fail = "FAIL"
    case ignore = "IGNORE"
  }

  /// Rows are inserted this many to a statement, which is faster than one by one.
  private static var batchSize: Int { 24 }

  private let columns: [Column]
  private let insertOne: String
  private let insertBatch: String
  private let updateOne: String

  /// The first column is the key by which `update` finds a row.
  init(_ name: String, onConflict conflict: Conflict = .fail, columns: [Column]) {
    self.columns = columns

    let names = columns.map(\.name)
    let insert = "INSERT OR \(conflict.rawValue) INTO \(name) (\(names.joined(separator: ", ")))"
    let slots = "(" + names.map { _ in "?" }.joined(separator: ",") + ")"
    let batchSlots = repeatElement(slots, count: Self.batchSize).joined(separator: ",")
    insertOne = "\(insert) VALUES \(slots)"
    insertBatch = "\(insert) VALUES \(batchSlots)"

    let assignments = zip(names, 1...).map { name, number in "\(name) = ?\(number)" }
    let changes = assignments.dropFirst().joined(separator: ", ")
    updateOne = "UPDATE \(name) SET \(changes) WHERE \(assignments[0])"
  }

  func insert(_ records: [Record], into database: Database) throws {
    var rest = records[...]
    while rest.count >= Self.batchSize {
      try database.run(insertBatch) { parameters in
        for record in rest.prefix(Self.batchSize) { bind(record, to: &parameters) }
      }
      rest.removeFirst(Self.batchSize)
    }
    for record in rest {
      try database.run(insertOne) { bind(record, to: &$0) }
    }
  }

  func update(_ record: Record, in database: Database) throws {
    try database.run(updateOne) { bind(record, to: &$0) }
  }

  private func bind(_ record: Record, to parameters: inout Parameters) {
    for column in columns { column.bind(record, &parameters) }
  }
}
