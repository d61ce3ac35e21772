import Glibc
import SegueCore
import SegueSystem

/// Stream sockets that are named by a path of any length.
enum UnixSocket {
  /// `bind` or `connect`.
  private typealias AddressCall = (Int32, UnsafePointer<sockaddr>?, socklen_t) -> Int32

  /// What `sun_path` holds, without its final zero.
  private static let longestPath: Int = 107
  private static let backlog: Int32 = 128

  /// Nil if nobody listens there. The reason does not matter: a missing folder, a missing file and
  /// a socket that a killed process left all mean the same.
  static func connected(to path: FilePath) -> File? {
    do {
      return try socket(at: path, Glibc.connect)
    } catch {
      return nil
    }
  }

  /// A socket for this user alone, in place of whatever was at the path.
  static func listening(at path: FilePath) throws -> File {
    FileSystem.remove(path)
    do {
      let socket = try socket(at: path, Glibc.bind)
      // Some file systems have no permissions. Each caller's user is checked as well.
      _ = path.withCString { chmod($0, 0o600) }
      guard Glibc.listen(socket.descriptor, backlog) == 0 else { throw Failure.system() }
      return socket
    } catch {
      throw Failure(error).about("Cannot make the socket \(path)")
    }
  }

  /// Whether a path names a socket, and not a link to one.
  static func isItself(at path: FilePath) -> Bool {
    var status = stat()
    let exists = path.withCString { lstat($0, &status) == 0 }
    return exists && status.st_mode & S_IFMT == S_IFSOCK
  }

  private static func socket(at path: FilePath, _ call: AddressCall) throws -> File {
    if path.bytes.count <= longestPath { return try socket(atShort: path, call) }
    // A longer path's folder is named through a descriptor.
    let folder = try File.folder(path.parent)
    defer { withExtendedLifetime(folder) {} }
    return try socket(atShort: FilePath("/proc/self/fd/\(folder.descriptor)") / path.name, call)
  }

  private static func socket(atShort path: FilePath, _ call: AddressCall) throws -> File {
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.bytes) }
    let addressSize = socklen_t(MemoryLayout<sockaddr_un>.size)

    let socket = File(owning: Glibc.socket(AF_UNIX, Channel.streamType, 0))
    let result = withUnsafePointer(to: &address) { pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
        call(socket.descriptor, address, addressSize)
      }
    }
    guard result == 0 else { throw Failure.system() }
    return socket
  }
}
