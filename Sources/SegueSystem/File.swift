import CSystem
import Glibc
import SegueCore

extension Failure {
  /// The failure of the system call that was just made.
  package static func system(_ subject: String? = nil, code: Int32 = errno) -> Failure {
    let kind: Kind =
      [ENOENT, ENOTDIR].contains(code)
      ? .notFound : [ENOSPC, EDQUOT, EROFS, EFBIG].contains(code) ? .storage : .unreadable
    let failure = Failure(String(cString: strerror(code)), kind: kind)
    return subject.map(failure.about) ?? failure
  }
}

extension FilePath {
  package func withCString<Output>(_ body: (UnsafePointer<CChar>) throws -> Output) rethrows
    -> Output
  {
    try withUnsafeTemporaryAllocation(of: CChar.self, capacity: bytes.count + 1) { buffer in
      for index in bytes.indices { buffer[index] = CChar(truncatingIfNeeded: bytes[index]) }
      buffer[bytes.count] = 0
      return try body(UnsafePointer(buffer.baseAddress.unsafelyUnwrapped))
    }
  }

  package init(cString: UnsafePointer<CChar>) {
    self.init(bytes: Array(UnsafeRawBufferPointer(start: cString, count: strlen(cString))))
  }
}

package struct FileStatus: Sendable {
  package let raw: stat

  package var isFolder: Bool { raw.st_mode & S_IFMT == S_IFDIR }
  package var isRegular: Bool { raw.st_mode & S_IFMT == S_IFREG }
  package var isLink: Bool { raw.st_mode & S_IFMT == S_IFLNK }
  package var diskBytes: Int { Int(raw.st_blocks) * 512 }
  /// The same for all names of one file.
  package var identity: [UInt] { [UInt(raw.st_dev), UInt(raw.st_ino)] }

  package var stamp: FileStamp {
    FileStamp(
      size: raw.st_size, modified: raw.st_mtim.tv_sec &* 1_000_000_000 &+ raw.st_mtim.tv_nsec)
  }
}

/// Owns one open descriptor. Its failures name the cause; the caller names the file.
package final class File: Sendable {
  package let descriptor: Int32

  package init(owning descriptor: Int32) { self.descriptor = descriptor }

  /// `folder`, if given, is the path's own, and saves the system from looking that up again.
  package convenience init(
    _ path: FilePath, in folder: File? = nil, flags: Int32 = O_RDONLY, mode: mode_t = 0o600
  )
    throws
  {
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    let descriptor = (folder == nil ? path : path.name).withCString {
      openat(folder?.descriptor ?? AT_FDCWD, $0, flags | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, mode)
    }
    guard descriptor >= 0 else { throw Failure.system() }
    self.init(owning: descriptor)
  }

  deinit { close(descriptor) }

  /// Opens a file for reading, but never a folder, a pipe or a device.
  package static func regular(_ path: FilePath) throws -> File {
    let status = try FileSystem.status(path)
    guard status.isRegular else {
      throw Failure(
        status.isFolder ? "It is a folder" : "It is not a regular file", kind: .unreadable)
    }
    return try File(path)
  }

  package static func folder(_ path: FilePath) throws -> File {
    try File(path, flags: O_RDONLY | O_DIRECTORY)
  }

  /// Opens a file for reading and writing, making it if it is not there.
  package static func writable(_ path: FilePath) throws -> File {
    try File(path, flags: O_RDWR | O_CREAT)
  }

  /// A file that lives in memory alone.
  package static func inMemory() -> File { File(owning: segue_memory_file()) }
}

extension File {
  package func status() throws -> FileStatus {
    var raw = stat()
    guard fstat(descriptor, &raw) == 0 else { throw Failure.system() }
    return FileStatus(raw: raw)
  }

  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    while true {
      let count = pread(descriptor, buffer.baseAddress, buffer.count, offset)
      if count >= 0 { return count }
      guard errno == EINTR else { throw Failure.system() }
    }
  }

  /// Fewer bytes than asked for come only at the end of the file.
  package func read(_ count: Int, at offset: Int) throws -> [UInt8] {
    try [UInt8](upTo: count) { try read(into: $0, at: offset + $1) }
  }

  package func write(_ bytes: [UInt8], at offset: Int? = nil) throws {
    try Self.write(bytes, to: descriptor, at: offset)
  }

  package static func write(_ bytes: [UInt8], to descriptor: Int32, at offset: Int? = nil) throws {
    var done = 0
    while done < bytes.count {
      let count = bytes[done...].withUnsafeBytes { rest in
        offset.map { pwrite(descriptor, rest.baseAddress, rest.count, $0 + done) }
          ?? Glibc.write(descriptor, rest.baseAddress, rest.count)
      }
      if count < 0, errno == EAGAIN {
        var waiting = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&waiting, 1, -1)
      } else if count < 0, errno != EINTR {
        throw Failure.system()
      }
      done += max(0, count)
    }
  }

  /// Hands the whole file to `body` in pieces.
  package func forEachPiece(_ body: (_ bytes: [UInt8], _ offset: Int) throws -> Void) throws {
    var offset = 0
    while case let bytes = try read(1 << 18, at: offset), !bytes.isEmpty {
      try body(bytes, offset)
      offset += bytes.count
    }
  }

  package func synchronize() throws { guard fsync(descriptor) == 0 else { throw Failure.system() } }
  package func truncate(to size: Int = 0) { _ = ftruncate(descriptor, size) }
  package func discard(_ range: Range<Int>) {
    segue_punch_hole(descriptor, range.lowerBound, range.count)
  }

  /// Takes the file's lock, which lasts until it is closed, if no other opening of it has it.
  package func tryLock() -> Bool { flock(descriptor, LOCK_EX | LOCK_NB) == 0 }

  /// Takes on the owner, permissions and extended attributes of another file.
  package func takePermissions(of original: File) throws {
    let status = try original.status().raw
    _ = fchown(descriptor, status.st_uid, status.st_gid)
    guard fchmod(descriptor, status.st_mode & 0o7777) == 0 || errno == EPERM || errno == ENOTSUP
    else {
      throw Failure.system()
    }
    segue_copy_extended_attributes(original.descriptor, descriptor)
  }
}
