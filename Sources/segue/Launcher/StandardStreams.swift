import CSystem
import Glibc
import SegueCore
import SegueRemote
import SegueServices
import SegueSystem

/// Results on standard output; errors and progress on standard error.
final class StandardStreams: Sendable {
  private struct ShownProgress {
    var line: String = ""
    var time: Double = -.infinity
  }

  /// How far apart lines of progress are where they cannot replace each other, as in a log.
  private static let loggedProgressSeconds: Double = 1
  private static let usualColumns: Int32 = 80
  private static let eraseLine: String = "\r\u{1B}[K"

  private let isErrorOnTerminal: Bool = isatty(STDERR_FILENO) == 1
  private let progress: Monitor<ShownProgress> = Monitor(ShownProgress())

  func write(_ text: String) throws {
    showProgress("")
    do {
      try File.write(Array(text.utf8), to: STDOUT_FILENO)
    } catch {
      // A reader such as `head` that has seen enough is no failure.
      if errno == EPIPE { _exit(ExitStatus.success) }
      throw Failure(error).about("Cannot write the output")
    }
  }

  func warn(_ text: String) {
    showProgress("")
    let safeText = text.lines.map(\.withoutControls).joined(separator: "\n")
    Self.writeError("segue: \(safeText)\n")
  }

  /// On a terminal each line replaces the last, and an empty one clears it.
  func showProgress(_ line: String) {
    progress.withLock { shown in
      guard line != shown.line else { return }
      if isErrorOnTerminal {
        Self.writeError(Self.eraseLine + Self.cutToTerminal(line))
      } else {
        let isDue = Clock.now - shown.time >= Self.loggedProgressSeconds
        guard isDue, !line.isEmpty else { return }
        Self.writeError(line + "\n")
      }
      shown = ShownProgress(line: line, time: Clock.now)
    }
  }

  func console(wantsJSON: Bool) -> Console {
    var console = Console()
    console.wantsJSON = wantsJSON
    console.write = { try self.write($0) }
    console.warn = { self.warn($0) }
    console.showProgress = { self.showProgress($0) }
    return console
  }

  private static func writeError(_ text: String) {
    do {
      try File.write(Array(text.utf8), to: STDERR_FILENO)
    } catch {
      // There is nowhere left to tell of this.
    }
  }

  /// A line that reached the last column would wrap, and could not be replaced.
  private static func cutToTerminal(_ line: String) -> String {
    var room = terminalColumns() - 1
    var kept = ""
    for scalar in line.unicodeScalars {
      room -= scalar.cellWidth
      if room < 0 { break }
      kept.unicodeScalars.append(scalar)
    }
    return kept
  }

  private static func terminalColumns() -> Int {
    var columns = usualColumns
    var rows: Int32 = 0
    var pixelWidth: Int32 = 0
    var pixelHeight: Int32 = 0
    _ = segue_terminal_size(STDERR_FILENO, &columns, &rows, &pixelWidth, &pixelHeight)
    return Int(columns)
  }
}
