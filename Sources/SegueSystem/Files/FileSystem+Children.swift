import CSystem
import Glibc
import SegueCore

extension FileSystem {
  /// One entry of a folder.
  package struct Child: Sendable {
    package enum Kind: Sendable {
      case file, folder, link, other
    }

    package let name: FilePath
    package let kind: Kind
    /// Only for the files that were asked about.
    package let stamp: FileStamp?
  }

  /// What is in a folder, in the order of its names. Nothing in it is opened.
  package static func children(
    of folder: FilePath,
    stamping wantsStamp: (_ name: FilePath) -> Bool = { _ in false }
  ) throws -> [Child] {
    guard let directory = folder.withCString({ opendir($0) }) else { throw Failure.system() }
    defer { closedir(directory) }
    var children: [Child] = []
    while let entry = try nextEntry(in: directory) {
      let rawName: UnsafePointer<CChar> = segue_entry_name(entry)
      let name = FilePath(cString: rawName)
      if name.isFolderItselfOrParent { continue }
      // Some file systems do not say what their entries are.
      let statedKind = Child.Kind(entryType: entry.pointee.d_type)
      let needsStatus = statedKind == nil || (statedKind == .file && wantsStamp(name))
      if needsStatus, let status = statusIfReachable(rawName, in: directory) {
        children.append(Child(name: name, kind: Child.Kind(status), stamp: status.stamp))
      } else {
        children.append(Child(name: name, kind: statedKind ?? .other, stamp: nil))
      }
    }
    return children.sorted { $0.name < $1.name }
  }

  package static func childrenIfPresent(
    of folder: FilePath,
    stamping wantsStamp: (_ name: FilePath) -> Bool = { _ in false }
  ) throws -> [Child]? {
    try unlessAbsent { try children(of: folder, stamping: wantsStamp) }
  }

  private static func nextEntry(
    in directory: OpaquePointer
  ) throws -> UnsafeMutablePointer<dirent>? {
    // Only `errno` tells a fault from the end.
    errno = 0
    if let entry = readdir(directory) { return entry }
    guard errno == 0 else { throw Failure.system() }
    return nil
  }

  private static func statusIfReachable(
    _ name: UnsafePointer<CChar>,
    in directory: OpaquePointer
  ) -> FileStatus? {
    var raw = stat()
    let result = fstatat(dirfd(directory), name, &raw, AT_SYMLINK_NOFOLLOW)
    return result == 0 ? FileStatus(raw: raw) : nil
  }
}

extension FileSystem.Child.Kind {
  fileprivate init?(entryType: UInt8) {
    switch Int(entryType) {
    case DT_UNKNOWN: return nil
    case DT_REG: self = .file
    case DT_DIR: self = .folder
    case DT_LNK: self = .link
    default: self = .other
    }
  }

  fileprivate init(_ status: FileStatus) {
    if status.isRegular {
      self = .file
    } else if status.isFolder {
      self = .folder
    } else {
      self = status.isLink ? .link : .other
    }
  }
}

extension FilePath {
  /// Whether it is `.` or `..`, told without making either: this runs for every file of a scan.
  fileprivate var isFolderItselfOrParent: Bool {
    bytes.count <= 2 && bytes.allSatisfy { $0 == UInt8(ascii: ".") }
  }
}
