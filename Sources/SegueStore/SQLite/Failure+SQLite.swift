import CSQLite
import SegueCore
import SegueSystem

extension Failure {
  package static func fullDisk(holding path: FilePath) -> Failure {
    Failure("The disk that holds \(path) is full. Free some space and try again.", kind: .storage)
  }

  static func damage(to library: FilePath, detail: String? = nil) -> Failure {
    let aside: String = detail.map { " (\($0))" } ?? ""
    let advice = "\"segue restore\" goes back to its latest backup."
    return Failure("The library \(library) is damaged\(aside). \(advice)", kind: .damagedLibrary)
  }

  /// Words the error that a connection has just given.
  init(sqliteCode code: Int32, connection: OpaquePointer?, library path: FilePath) {
    let detail = String(cString: sqlite3_errmsg(connection))
    let systemCode = sqlite3_system_errno(connection)
    // The higher bits only say which of SQLite's own steps failed.
    switch code & 0xFF {
    case SQLITE_INTERRUPT:
      self = .cancelled
    case SQLITE_CORRUPT, SQLITE_NOTADB:
      self = .damage(to: path, detail: detail)
    case SQLITE_FULL:
      self = .fullDisk(holding: path)
    case SQLITE_IOERR where Failure.isLackOfRoom(code: systemCode):
      self = .fullDisk(holding: path)
    case SQLITE_READONLY:
      self.init("The library \(path) is read-only, so nothing was changed.", kind: .storage)
    case SQLITE_BUSY:
      self.init("Another program has kept \(path) locked for a minute.", kind: .storage)
    case SQLITE_IOERR where systemCode != 0, SQLITE_CANTOPEN where systemCode != 0:
      let cause = Failure.system(code: systemCode).message
      self.init("Cannot use the library \(path): \(cause)", kind: .storage)
    default:
      self.init("Cannot use the library \(path): \(detail)", kind: .storage)
    }
  }
}
