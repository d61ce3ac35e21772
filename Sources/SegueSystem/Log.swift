import Glibc
import SegueCore

/// The player's log: one line for each thing that went wrong while nobody may have been looking.
///
/// It is where faults are reported last, so its own have nowhere to go, and the player does
/// without.
package enum Log {
  /// A log that has grown past this is set aside at the next start.
  private static let fullSize: Int = 1 << 20
  private static let file: Monitor<File?> = Monitor(nil)

  /// Starts logging, and sends standard error, with any crash report, there too.
  package static func open(_ path: FilePath) {
    guard let opened = try? openForAppending(path) else { return }
    dup2(opened.descriptor, STDERR_FILENO)
    file.withLock { $0 = opened }
  }

  /// Does nothing in a process that has not opened the log.
  package static func write(_ message: String) {
    guard let file = file.current else { return }
    let time = Clock.text(Clock.date, format: "%F %T")
    try? file.write(Array("\(time) \(message.withoutControls)\n".utf8))
  }

  private static func openForAppending(_ path: FilePath) throws -> File {
    try FileSystem.makeFolders(path.parent)
    if let status = try FileSystem.statusIfPresent(path), status.stamp.size > fullSize {
      try? FileSystem.rename(path, to: path.appending(".old"))
    }
    return try File(path, flags: O_WRONLY | O_CREAT | O_APPEND)
  }
}
