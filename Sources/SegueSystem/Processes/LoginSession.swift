import CSystem
import Glibc
import SegueCore

/// The login that a process belongs to. It is known by its runtime folder, which the system empties
/// at the last logout.
package enum LoginSession {
  private static let variable: String = "XDG_RUNTIME_DIR"

  /// Cron names no runtime folder, and without one neither the sound server nor the bus is found.
  /// To be called before any thread starts.
  package static func joinIfOutside() {
    guard Environment[variable] == nil else { return }
    let usualFolder = "/run/user/\(getuid())"
    guard FileSystem.statusIfReachable(FilePath(usualFolder))?.isOwnedByUser == true else { return }
    setenv(variable, usualFolder, 1)
  }

  /// Calls `onEnd`, on a thread of its own, when the logout removes `folder`.
  package static func watch(_ folder: FilePath, onEnd: @escaping @Sendable () -> Void) throws {
    let inotify = File(owning: inotify_init1(Int32(IN_CLOEXEC)))
    let watch = folder.withCString { folder in
      inotify_add_watch(inotify.descriptor, folder, UInt32(IN_DELETE_SELF))
    }
    guard watch >= 0 else { throw Failure.system("Cannot watch \(folder)") }
    Thread.detach("logout") {
      while !waitForInput([inotify.descriptor], seconds: nil)[0].isReady {}
      onEnd()
    }
  }
}
