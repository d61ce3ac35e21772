import Glibc
import SegueCore

/// What the system knows of a file without reading it.
package struct FileStatus: Sendable {
  /// The same for all names of one file.
  package struct Identity: Hashable, Sendable {
    let device: dev_t
    let inode: ino_t

    /// A hash that is the same in every run.
    package var number: Int { "\(device):\(inode)".utf8.stableHash() }
  }

  /// The unit of `st_blocks`, whatever the file system's own blocks are.
  private static let blockSize: Int = 512
  private static let nanosecondsPerSecond: Int = 1_000_000_000

  package let raw: stat

  package var isFolder: Bool { type == S_IFDIR }
  package var isRegular: Bool { type == S_IFREG }
  package var isLink: Bool { type == S_IFLNK }
  package var isOwnedByUser: Bool { raw.st_uid == getuid() }
  package var identity: Identity { Identity(device: raw.st_dev, inode: raw.st_ino) }

  /// The room that it takes, which for a sparse file is less than its size.
  package var diskBytes: Int { Int(raw.st_blocks) * Self.blockSize }

  package var stamp: FileStamp {
    let modified = raw.st_mtim.tv_sec &* Self.nanosecondsPerSecond &+ raw.st_mtim.tv_nsec
    return FileStamp(size: raw.st_size, modified: modified)
  }

  /// The bits that `chmod` sets.
  package var permissions: mode_t { raw.st_mode & ~S_IFMT }

  private var type: mode_t { raw.st_mode & S_IFMT }
}
