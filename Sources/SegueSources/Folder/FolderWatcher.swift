import CSystem
import Glibc
import SegueCore
import SegueSystem

/// Reports changes in folders through inotify.
package final class FolderWatcher: Sendable {
  package enum Event: Sendable {
    case changed([FilePath])
    /// So much has changed that the system dropped some of it.
    case lostTrack
    /// The system has no more watches to give, so some folders are not watched.
    case outOfWatches
  }

  private static let wantedEvents: Int32 =
    IN_CLOSE_WRITE | IN_MOVED_FROM | IN_MOVED_TO | IN_CREATE | IN_DELETE | IN_DELETE_SELF
    | IN_MOVE_SELF | IN_ATTRIB

  private let inotify: File
  private let report: @Sendable (Event) -> Void
  private let foldersByWatch: Monitor<[Int32: FilePath]> = Monitor([:])

  /// `report` is called on any thread. Nil if inotify is not to be had.
  package init?(report: @escaping @Sendable (Event) -> Void) {
    let descriptor = inotify_init1(Int32(IN_CLOEXEC))
    guard descriptor >= 0 else { return nil }
    inotify = File(owning: descriptor)
    self.report = report
    Thread.detach("watcher") { self.listen() }
  }

  /// Any other failure than the lack of watches shows when the folder is listed.
  func watch(_ folder: FilePath) {
    let watch = folder.withCString { path in
      inotify_add_watch(inotify.descriptor, path, UInt32(Self.wantedEvents))
    }
    if watch >= 0 {
      foldersByWatch.withLock { $0[watch] = folder }
    } else if errno == ENOSPC {
      report(.outOfWatches)
    }
  }

  private func listen() {
    var buffer = [UInt8](repeating: 0, count: 1 << 15)
    while true {
      let count = read(inotify.descriptor, &buffer, buffer.count)
      if count > 0 {
        report(buffer.prefix(count).withUnsafeBytes(event))
      } else if errno != EINTR {
        return Log.write("Folders are no longer watched: \(Failure.system())")
      }
    }
  }

  /// Each record is an `inotify_event`, followed by a name that is padded with zeros.
  private func event(in records: UnsafeRawBufferPointer) -> Event {
    let headerSize = MemoryLayout<inotify_event>.size
    var paths: [FilePath] = []
    var offset = 0
    while offset + headerSize <= records.count {
      let header = records.loadUnaligned(fromByteOffset: offset, as: inotify_event.self)
      let paddedName = records.dropFirst(offset + headerSize).prefix(Int(header.len))
      offset += headerSize + paddedName.count

      if header.mask & UInt32(IN_Q_OVERFLOW) != 0 { return .lostTrack }
      let name = FilePath(bytes: paddedName.prefix { $0 != 0 })
      guard let folder = folder(of: header) else { continue }
      let concernsWholeFolder =
        name.bytes.isEmpty || name.isCueSheet || name == UnwantedFolders.marker
      if concernsWholeFolder {
        paths.append(folder)
      } else if !name.isHidden {
        paths.append(folder / name)
      }
    }
    return .changed(paths)
  }

  private func folder(of event: inotify_event) -> FilePath? {
    let hasEnded = event.mask & UInt32(IN_IGNORED) != 0
    return foldersByWatch.withLock { folders in
      hasEnded ? folders.removeValue(forKey: event.wd) : folders[event.wd]
    }
  }
}
