import Glibc
import SegueCore

/// Operations on files by path. Failures name the cause; the caller names the file.
package enum FileSystem {
  package struct Child: Sendable {
    package enum Kind: Sendable {
      case file, folder, link, other
    }

    package let name: FilePath
    package let kind: Kind
    /// Only for the files that were asked about.
    package let stamp: FileStamp?
  }

  package static var workingFolder: FilePath {
    // The shell's own idea of it keeps the links that the listener went through.
    if let named = Environment["PWD"], named.isAbsolute,
      (try? status(named).identity) == (try? status(".").identity)
    {
      return named
    }
    return realPath(".") ?? "/"
  }

  package static func status(_ path: FilePath, followingLinks: Bool = true) throws -> FileStatus {
    var raw = stat()
    guard
      path.withCString({ fstatat(AT_FDCWD, $0, &raw, followingLinks ? 0 : AT_SYMLINK_NOFOLLOW) })
        == 0
    else {
      throw Failure.system()
    }
    return FileStatus(raw: raw)
  }

  package static func exists(_ path: FilePath) -> Bool { (try? status(path)) != nil }
  package static func isFolder(_ path: FilePath) -> Bool { (try? status(path).isFolder) ?? false }
  package static func isWritable(_ path: FilePath) -> Bool {
    path.withCString { access($0, W_OK) == 0 }
  }

  package static func realPath(_ path: FilePath) -> FilePath? {
    guard let resolved = path.withCString({ realpath($0, nil) }) else { return nil }
    defer { free(resolved) }
    return FilePath(cString: resolved)
  }

  /// What is in a folder, by name. Nothing in it is opened.
  package static func children(
    of folder: FilePath, stamping wantsStamp: (FilePath) -> Bool = { _ in false }
  ) throws
    -> [Child]
  {
    guard let directory = folder.withCString({ opendir($0) }) else { throw Failure.system() }
    defer { closedir(directory) }
    var children: [Child] = []
    while true {
      errno = 0
      guard let entry = readdir(directory) else {
        guard errno == 0 else { throw Failure.system() }
        return children.sorted { $0.name < $1.name }
      }
      let text = (UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0))
        .assumingMemoryBound(
          to: CChar.self)
      let name = FilePath(cString: text)
      if name.bytes.count <= 2, name.bytes.allSatisfy({ $0 == 0x2E }) { continue }
      var (type, stamp) = (Int(entry.pointee.d_type), FileStamp?.none)
      var raw = stat()
      if type == DT_UNKNOWN || (type == DT_REG && wantsStamp(name)),
        fstatat(dirfd(directory), text, &raw, AT_SYMLINK_NOFOLLOW) == 0
      {
        (type, stamp) = (Int(raw.st_mode & S_IFMT) >> 12, FileStatus(raw: raw).stamp)
      }
      let kind: Child.Kind =
        type == DT_REG ? .file : type == DT_DIR ? .folder : type == DT_LNK ? .link : .other
      children.append(Child(name: name, kind: kind, stamp: stamp))
    }
  }

  package static func contents(of path: FilePath, limit: Int) throws -> [UInt8] {
    let file = try File.regular(path)
    let size = try file.status().stamp.size
    guard size <= limit else {
      throw Failure("It is larger than the limit of \(limit >> 20) MiB", kind: .unsupported)
    }
    return try file.read(size, at: 0)
  }

  package static func makeFolders(_ path: FilePath) throws {
    if isFolder(path) { return }
    if path.parent != path { try makeFolders(path.parent) }
    guard path.withCString({ mkdir($0, 0o700) }) == 0 || isFolder(path) else {
      throw Failure.system("Cannot make \(path)")
    }
  }

  /// Makes a folder if need be, and checks that it is this user's alone.
  package static func makePrivateFolder(_ path: FilePath) throws {
    try makeFolders(path)
    let found = try status(path, followingLinks: false)
    guard found.isFolder, found.raw.st_uid == getuid() else {
      throw Failure("\(path) belongs to someone else. Remove it.")
    }
    if found.raw.st_mode & 0o077 != 0 { _ = path.withCString { chmod($0, 0o700) } }
  }

  /// Makes `link` a symbolic link, in place of whatever it was.
  package static func link(_ link: FilePath, to target: FilePath) throws {
    remove(link)
    guard target.withCString({ target in link.withCString { symlink(target, $0) } }) == 0 else {
      throw Failure.system()
    }
  }

  package static func remove(_ path: FilePath) { _ = path.withCString { Glibc.remove($0) } }

  package static func removeTree(_ path: FilePath) {
    for child in (try? children(of: path)) ?? [] {
      if child.kind == .folder { removeTree(path / child.name) } else { remove(path / child.name) }
    }
    remove(path)
  }

  package static func rename(_ old: FilePath, to new: FilePath) throws {
    guard old.withCString({ old in new.withCString { Glibc.rename(old, $0) } }) == 0 else {
      throw Failure.system()
    }
  }

  /// Replaces a file all at once or not at all. `fill` writes, and may check, a hidden file beside it.
  package static func replace(_ path: FilePath, fill: (File, FilePath) throws -> Void) throws {
    // One name for each target, so that a later try clears away what a crash left.
    let draft =
      path.parent
      / FilePath(".segue-\(String(UInt(bitPattern: path.name.bytes.stableHash()), radix: 36))")
    let file = try File(draft, flags: O_RDWR | O_CREAT | O_NOFOLLOW, mode: 0o666)
    guard file.tryLock() else { throw Failure("Another process is writing it") }
    do {
      file.truncate()
      try fill(file, draft)
      try file.synchronize()
      try rename(draft, to: path)
    } catch {
      remove(draft)
      throw error
    }
    try? File(path.parent).synchronize()
  }

  package static func write(_ bytes: [UInt8], to path: FilePath) throws {
    try replace(path) { file, _ in try file.write(bytes) }
  }

  /// Marks a file as just used.
  package static func touch(_ path: FilePath) {
    _ = path.withCString { utimensat(AT_FDCWD, $0, nil, 0) }
  }
}
