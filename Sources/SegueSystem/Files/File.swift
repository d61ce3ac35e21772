import CSystem
import Glibc
import SegueCore

/// Owns one open descriptor. Its failures name the cause; the caller names the file.
package final class File: Sendable {
  package let descriptor: Int32

  package init(owning descriptor: Int32) { self.descriptor = descriptor }

  deinit { close(descriptor) }
}

// MARK: - Opening

extension File {
  package convenience init(_ path: FilePath, flags: Int32 = O_RDONLY, mode: mode_t = 0o600) throws {
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    let allFlags = flags | O_CLOEXEC | O_NOCTTY | O_NONBLOCK
    let descriptor = path.withCString { open($0, allFlags, mode) }
    guard descriptor >= 0 else { throw Failure.system() }
    self.init(owning: descriptor)
  }

  /// Opens a file for reading, but never a folder, a pipe or a device.
  package static func regular(_ path: FilePath) throws -> File {
    let status = try FileSystem.status(path)
    if status.isFolder { throw Failure("It is a folder", kind: .unreadable) }
    guard status.isRegular else { throw Failure("It is not a regular file", kind: .unreadable) }
    return try File(path)
  }

  /// As `regular`, but nil if nothing is there.
  package static func regularIfPresent(_ path: FilePath) throws -> File? {
    try unlessAbsent { try regular(path) }
  }

  package static func folder(_ path: FilePath) throws -> File {
    try File(path, flags: O_RDONLY | O_DIRECTORY)
  }

  /// Opens a file for reading and writing, making it if it is not there.
  package static func writable(_ path: FilePath) throws -> File {
    try File(path, flags: O_RDWR | O_CREAT)
  }

  /// A file that lives in memory alone.
  package static func inMemory() throws -> File {
    let descriptor = segue_memory_file()
    guard descriptor >= 0 else { throw Failure.system() }
    return File(owning: descriptor)
  }
}

// MARK: - Reading

extension File {
  package static let pieceSize: Int = 1 << 18

  package func status() throws -> FileStatus {
    var raw = stat()
    try check(fstat(descriptor, &raw))
    return FileStatus(raw: raw)
  }

  /// Gives the count of bytes read: 0 only at the end of the file.
  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    while true {
      let count = pread(descriptor, buffer.baseAddress, buffer.count, offset)
      if count >= 0 { return count }
      guard errno == EINTR else { throw Failure.system() }
    }
  }

  /// Fewer bytes than asked for come only at the end of the file.
  package func read(_ count: Int, at offset: Int) throws -> [UInt8] {
    try [UInt8](upTo: count) { room, filled in
      try read(into: room, at: offset + filled)
    }
  }

  /// Makes the system fetch only what is read, and nothing ahead of it.
  package func stopReadingAhead() {
    posix_fadvise(descriptor, 0, 0, POSIX_FADV_RANDOM)
  }

  /// Has the system fetch some bytes in the background, as they will soon be read.
  package func prefetch(_ range: Range<Int>) {
    // Of a larger piece, Linux would fetch only as much as it reads ahead by itself.
    let pieceSize = 1 << 17
    for start in stride(from: range.lowerBound, to: range.upperBound, by: pieceSize) {
      let count = min(pieceSize, range.upperBound - start)
      posix_fadvise(descriptor, start, count, POSIX_FADV_WILLNEED)
    }
  }

  /// Hands the whole file to `body` in pieces.
  package func forEachPiece(_ body: (_ bytes: [UInt8], _ offset: Int) throws -> Void) throws {
    var offset = 0
    while true {
      let bytes = try read(Self.pieceSize, at: offset)
      if bytes.isEmpty { return }
      try body(bytes, offset)
      offset += bytes.count
    }
  }
}

// MARK: - Writing

extension File {
  /// Writes all the bytes: with no offset, after those written last.
  package func write(_ bytes: [UInt8], at offset: Int? = nil) throws {
    try Self.write(bytes, to: descriptor, at: offset)
  }

  /// The same for a descriptor that another owns.
  package static func write(_ bytes: [UInt8], to descriptor: Int32, at offset: Int? = nil) throws {
    var written = 0
    while written < bytes.count {
      let count = bytes[written...].withUnsafeBytes { rest in
        guard let offset else { return Glibc.write(descriptor, rest.baseAddress, rest.count) }
        return pwrite(descriptor, rest.baseAddress, rest.count, offset + written)
      }
      if count >= 0 {
        written += count
      } else if errno == EAGAIN {
        waitForRoom(in: descriptor)
      } else if errno != EINTR {
        throw Failure.system()
      }
    }
  }

  /// Returns once what was written is on the disk.
  package func synchronize() throws { try check(fsync(descriptor)) }

  package func truncate(to size: Int = 0) throws { try check(ftruncate(descriptor, size)) }

  /// Frees the room that some bytes take, if the file system can. They must not be read again.
  package func discard(_ range: Range<Int>) {
    segue_punch_hole(descriptor, range.lowerBound, range.count)
  }

  /// Takes the file's lock, which lasts until it is closed, if no other opening of it has it.
  package func tryLock() -> Bool { flock(descriptor, LOCK_EX | LOCK_NB) == 0 }

  /// Waits for the file's lock, which any number of openings can have at once if it is `shared`.
  package func lock(shared: Bool = false) throws {
    while flock(descriptor, shared ? LOCK_SH : LOCK_EX) != 0 {
      guard errno == EINTR else { throw Failure.system() }
    }
  }

  /// Takes on the owner, permissions and extended attributes of another file, as far as this user
  /// and this file system allow.
  package func takePermissions(of original: File) throws {
    let status = try original.status()
    // Only root may give a file away, and for others the copy is rightly their own.
    _ = fchown(descriptor, status.raw.st_uid, status.raw.st_gid)
    if fchmod(descriptor, status.permissions) != 0 {
      let keepsNoPermissions = errno == EPERM || errno == ENOTSUP
      guard keepsNoPermissions else { throw Failure.system() }
    }
    segue_copy_extended_attributes(original.descriptor, descriptor)
  }

  private static func waitForRoom(in descriptor: Int32) {
    var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
    let noTimeout: Int32 = -1
    poll(&request, 1, noTimeout)
  }
}
