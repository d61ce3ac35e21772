import SegueCore
import SegueSystem

/// Another player's SQLite file. It is read without locks, and nothing is made beside it.
enum ForeignDatabase {
  static func read<Value>(_ path: FilePath, _ body: (Database) throws -> Value) throws -> Value {
    guard try File.regular(path).status().stamp.size <= Limits.foreignFileBytes else {
      throw Failure.overLimit("It", bytes: Limits.foreignFileBytes)
    }
    do {
      let database = try Database(path, access: .frozen)
      let verdict: String? = try database.value("PRAGMA quick_check(1)")
      guard verdict == "ok" else { throw Failure("", kind: .damagedLibrary) }
      return try body(database)
    } catch let failure as Failure where [.damagedLibrary, .storage].contains(failure.kind) {
      // Their own words are about Segue's library.
      throw Failure("It is cut off, damaged or another program's database", kind: .unsupported)
    }
  }
}
