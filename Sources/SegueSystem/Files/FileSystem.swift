import CSystem
import Glibc
import SegueCore

/// Operations on files by path. Failures name the cause; the caller names the file.
///
/// A call whose name ends in `IfPresent` gives nil when nothing is at the path, and still throws
/// for real faults, such as a folder that may not be entered or a mount that has died.
package enum FileSystem {
  package static var workingFolder: FilePath {
    // The shell's own idea of it keeps the links that the listener went through.
    if let named = Environment["PWD"], named.isAbsolute, isSameFile(named, ".") { return named }
    return realPath(".") ?? "/"
  }

  package static func status(_ path: FilePath, followingLinks: Bool = true) throws -> FileStatus {
    var raw = stat()
    let flags = followingLinks ? 0 : AT_SYMLINK_NOFOLLOW
    try check(path.withCString { fstatat(AT_FDCWD, $0, &raw, flags) })
    return FileStatus(raw: raw)
  }

  package static func statusIfPresent(
    _ path: FilePath,
    followingLinks: Bool = true
  ) throws -> FileStatus? {
    try unlessAbsent { try status(path, followingLinks: followingLinks) }
  }

  /// The room that this user has left on the disk that holds a path.
  package static func freeBytes(at path: FilePath) throws -> Int {
    var disk = statvfs()
    try check(path.withCString { statvfs($0, &disk) })
    // Some network and FUSE file systems state no size at all.
    guard disk.f_blocks > 0 else { return .max }
    return Int(clamping: disk.f_bavail.multipliedReportingOverflow(by: disk.f_frsize).partialValue)
  }

  /// A whole regular file, of at most `limit` bytes.
  package static func contents(of path: FilePath, limit: Int) throws -> [UInt8] {
    let file = try File.regular(path)
    let size = try file.status().stamp.size
    guard size <= limit else { throw Failure.overLimit("It", bytes: limit) }
    return try file.read(size, at: 0)
  }

  package static func contentsIfPresent(of path: FilePath, limit: Int) throws -> [UInt8]? {
    try unlessAbsent { try contents(of: path, limit: limit) }
  }
}

// MARK: - What can be reached

// These answer for this user at this moment. What cannot be reached, for whatever reason, is "no".
extension FileSystem {
  package static func exists(_ path: FilePath) -> Bool { statusIfReachable(path) != nil }
  package static func isFolder(_ path: FilePath) -> Bool {
    statusIfReachable(path)?.isFolder == true
  }

  package static func isRegular(_ path: FilePath) -> Bool {
    statusIfReachable(path)?.isRegular == true
  }

  /// Whether reading there may go over a network.
  package static func isDistant(_ path: FilePath) -> Bool {
    path.withCString { segue_is_distant($0) }
  }

  package static func isMountPoint(_ path: FilePath) -> Bool {
    path.withCString { segue_is_mount_point($0) }
  }

  package static func isWritable(_ path: FilePath) -> Bool {
    path.withCString { access($0, W_OK) == 0 }
  }

  package static func isSameFile(_ first: FilePath, _ second: FilePath) -> Bool {
    guard let identity = statusIfReachable(first)?.identity else { return false }
    return identity == statusIfReachable(second)?.identity
  }

  package static func statusIfReachable(_ path: FilePath) -> FileStatus? {
    var raw = stat()
    let result = path.withCString { fstatat(AT_FDCWD, $0, &raw, 0) }
    return result == 0 ? FileStatus(raw: raw) : nil
  }

  /// The path with every link followed.
  package static func realPath(_ path: FilePath) -> FilePath? {
    guard let resolved = path.withCString({ realpath($0, nil) }) else { return nil }
    defer { free(resolved) }
    return FilePath(cString: resolved)
  }
}

// MARK: - Changing

extension FileSystem {
  private static let draftPrefix: String = ".segue-"

  /// Makes a folder, and those above it, where they are not there yet.
  package static func makeFolders(_ path: FilePath) throws {
    if isFolder(path) { return }
    if path.parent != path { try makeFolders(path.parent) }
    let isMade = path.withCString { mkdir($0, S_IRWXU) } == 0
    let code = errno
    // Another process may have made it meanwhile.
    guard isMade || isFolder(path) else { throw Failure.system("Cannot make \(path)", code: code) }
  }

  /// Makes a folder if need be, and sees that it is this user's alone.
  package static func makePrivateFolder(_ path: FilePath) throws {
    try makeFolders(path)
    let found = try status(path, followingLinks: false)
    guard found.isFolder, found.isOwnedByUser else {
      throw Failure("\(path) belongs to someone else. Remove it.")
    }
    let isOpenToOthers = found.permissions & (S_IRWXG | S_IRWXO) != 0
    // A file system that keeps no permissions refuses this, and is usable all the same.
    if isOpenToOthers { _ = path.withCString { chmod($0, S_IRWXU) } }
  }

  /// Makes `link` a symbolic link, in place of whatever it was.
  package static func link(_ link: FilePath, to target: FilePath) throws {
    remove(link)
    try link.withCString { link in
      try check(target.withCString { symlink($0, link) })
    }
  }

  package static func rename(_ old: FilePath, to new: FilePath) throws {
    try old.withCString { old in
      try check(new.withCString { Glibc.rename(old, $0) })
    }
  }

  /// Replaces a file all at once or not at all. `fill` writes, and may check, a hidden draft.
  package static func replace(
    _ path: FilePath,
    isPrivate: Bool = false,
    fill: (_ draft: File, _ draftPath: FilePath) throws -> Void
  ) throws {
    // One name for each target, so that a later try clears away what a crash left.
    let draftPath = path.parent / FilePath(draftPrefix + path.name.bytes.stableName())
    let mode: mode_t = isPrivate ? 0o600 : 0o666
    let draft = try File(draftPath, flags: O_RDWR | O_CREAT | O_NOFOLLOW, mode: mode)
    // Another process's draft becomes the target when that is done, and is unlocked then.
    guard draft.tryLock(), try draft.status().identity == statusIfPresent(draftPath)?.identity
    else {
      throw Failure("Another process is writing it")
    }

    do {
      try draft.truncate()
      try fill(draft, draftPath)
      try draft.synchronize()
      try rename(draftPath, to: path)
    } catch {
      remove(draftPath)
      throw error
    }
    // The file is replaced by now, also where a folder cannot be read or synchronised.
    try? File(path.parent).synchronize()
  }

  /// Replaces a file all at once or not at all.
  package static func write(_ bytes: [UInt8], to path: FilePath) throws {
    try replace(path) { draft, _ in try draft.write(bytes) }
  }
}

// MARK: - Tidying

// These do what they can. Nothing may depend on their having succeeded.
extension FileSystem {
  /// Removes a file or an empty folder.
  package static func remove(_ path: FilePath) {
    _ = path.withCString { Glibc.remove($0) }
  }

  package static func removeTree(_ path: FilePath) {
    for child in (try? children(of: path)) ?? [] {
      if child.kind == .folder {
        removeTree(path / child.name)
      } else {
        remove(path / child.name)
      }
    }
    remove(path)
  }

  /// Removes the drafts that crashes have left in a folder. One that is being written is locked.
  package static func removeDrafts(in folder: FilePath) {
    for child in (try? children(of: folder)) ?? [] where child.name.text.hasPrefix(draftPrefix) {
      guard let draft = try? File(folder / child.name), draft.tryLock() else { continue }
      withExtendedLifetime(draft) { remove(folder / child.name) }
    }
  }

  /// Marks a file as just used.
  package static func touch(_ path: FilePath) {
    _ = path.withCString { utimensat(AT_FDCWD, $0, nil, 0) }
  }
}
