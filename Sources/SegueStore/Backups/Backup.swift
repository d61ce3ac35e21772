import SegueCore
import SegueSystem

/// One copy of a library, in any format.
package struct Backup {
  package let path: FilePath
  /// When it was made, in nanoseconds since 1970.
  let modified: Int

  init(at path: FilePath) throws {
    self.path = path
    modified = try FileSystem.status(path).stamp.modified
  }

  var date: Int { modified / 1_000_000_000 }

  var day: String { Clock.text(date, format: "%F") }
  var moment: String { Clock.text(date, format: "%F %R") }
  /// In seconds. It is negative for one that was made while the clock was ahead.
  var age: Int { Clock.date - date }

  /// Reads all of it. Nil if it is a whole library that this Segue can open.
  var fault: Failure? {
    do {
      let database = try Database(path, access: .frozen)
      let format = try database.number("PRAGMA user_version")
      guard format <= Format.all.count else { return Failure("It is from a newer Segue") }
      guard format > 0 else { return Failure("It holds no library") }
      return try database.passes(.integrityCheck) ? nil : Self.damage
    } catch {
      let failure = Failure(error)
      return failure.kind == .damagedLibrary ? Self.damage : failure
    }
  }

  private static let damage: Failure = Failure("It is damaged", kind: .damagedLibrary)
}
