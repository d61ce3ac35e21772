import CSystem
import Glibc
import SegueCore
import SegueSystem

/// Reports changes in folders through inotify.
final class FolderWatcher: Sendable {
  private let inotify: File
  private let folders: Monitor<[Int32: FilePath]> = Monitor([:])

  /// `onChange` gets the paths that changed, or nil when the system lost track. Nil if inotify is not to be had.
  init?(onChange: @escaping @Sendable ([FilePath]?) -> Void) {
    let descriptor = inotify_init1(Int32(IN_CLOEXEC))
    guard descriptor >= 0 else { return nil }
    inotify = File(owning: descriptor)
    Thread.detach("watcher") { [self] in
      var buffer = [UInt8](repeating: 0, count: 1 << 15)
      while case let count = read(descriptor, &buffer, buffer.count), count > 0 || errno == EINTR {
        onChange(buffer.prefix(max(0, count)).withUnsafeBytes(changes))
      }
    }
  }

  /// False when the system has no more watches to give.
  func watch(_ folder: FilePath) -> Bool {
    let events =
      IN_CLOSE_WRITE | IN_MOVED_FROM | IN_MOVED_TO | IN_CREATE | IN_DELETE | IN_DELETE_SELF
      | IN_MOVE_SELF | IN_ATTRIB
    let watch = folder.withCString { inotify_add_watch(inotify.descriptor, $0, UInt32(events)) }
    guard watch >= 0 else { return errno != ENOSPC }
    folders.withLock { $0[watch] = folder }
    return true
  }

  private func changes(in events: UnsafeRawBufferPointer) -> [FilePath]? {
    var (paths, offset) = ([FilePath](), 0)
    while offset + 16 <= events.count {
      let (watch, mask) = (
        events.loadUnaligned(fromByteOffset: offset, as: Int32.self),
        events.loadUnaligned(fromByteOffset: offset + 4, as: Int32.self)
      )
      let size = Int(events.loadUnaligned(fromByteOffset: offset + 12, as: UInt32.self))
      let name = FilePath(bytes: events.dropFirst(offset + 16).prefix(size).prefix { $0 != 0 })
      offset += 16 + size
      if mask & IN_Q_OVERFLOW != 0 { return nil }
      guard
        let folder = folders.withLock({
          mask & IN_IGNORED != 0 ? $0.removeValue(forKey: watch) : $0[watch]
        }),
        !name.isHidden
      else { continue }
      paths.append(name.bytes.isEmpty ? folder : folder / name)
    }
    return paths
  }
}
