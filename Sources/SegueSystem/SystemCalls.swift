import Glibc
import SegueCore

extension Failure {
  /// The failure of the system call that was just made.
  package static func system(_ subject: String? = nil, code: Int32 = errno) -> Failure {
    let failure = Failure(String(cString: strerror(code)), kind: Kind(errorNumber: code))
    return subject.map(failure.about) ?? failure
  }

  package static func isLackOfRoom(code: Int32) -> Bool { code == ENOSPC || code == EDQUOT }
}

extension Failure.Kind {
  fileprivate init(errorNumber: Int32) {
    switch errorNumber {
    case ENOENT, ENOTDIR: self = .notFound
    case ENOSPC, EDQUOT, EROFS, EFBIG: self = .storage
    default: self = .unreadable
    }
  }
}

/// Throws for the result of a system call that answers 0 when it succeeds.
func check(_ result: Int32) throws {
  guard result == 0 else { throw Failure.system() }
}

/// The result of `body`, or nil if it fails because something is not there. Other faults are
/// thrown.
package func unlessAbsent<Value>(_ body: () throws -> Value) throws -> Value? {
  do {
    return try body()
  } catch let failure as Failure where failure.kind == .notFound {
    return nil
  }
}

extension FilePath {
  package init(cString: UnsafePointer<CChar>) {
    self.init(bytes: Array(UnsafeRawBufferPointer(start: cString, count: strlen(cString))))
  }

  package func withCString<Output>(
    _ body: (UnsafePointer<CChar>) throws -> Output
  ) rethrows -> Output {
    try withUnsafeTemporaryAllocation(of: CChar.self, capacity: bytes.count + 1) { buffer in
      UnsafeMutableRawBufferPointer(buffer).copyBytes(from: bytes)
      buffer[bytes.count] = 0
      return try body(UnsafePointer(buffer.baseAddress.unsafelyUnwrapped))
    }
  }
}
