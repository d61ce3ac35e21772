import CSystem
import Glibc
import SegueCore
import SegueMedia
import SegueServices
import SegueSystem

/// Results on standard output; errors and progress on standard error.
final class StandardStreams: Sendable {
  private let isOnTerminal: Bool = isatty(STDERR_FILENO) == 1
  /// The progress line that is showing, and when one was last printed.
  private let progress: Monitor<(line: String, time: Double)> = Monitor(("", Clock.now - 1))

  func write(_ text: String) throws {
    showProgress("")
    do {
      try File.write(Array(text.utf8), to: STDOUT_FILENO)
    } catch {
      // A reader such as `head` that has seen enough is no failure.
      if errno == EPIPE { _exit(0) }
      throw Failure(error).about("Cannot write the output")
    }
  }

  func warn(_ text: String) {
    showProgress("")
    try? File.write(
      Array("segue: \(text.lines.map(\.withoutControls).joined(separator: "\n"))\n".utf8),
      to: STDERR_FILENO)
  }

  /// On a terminal each line replaces the last. Elsewhere, there is one every second or so.
  func showProgress(_ line: String) {
    progress.withLock { shown in
      guard line != shown.line, isOnTerminal || (!line.isEmpty && Clock.now - shown.time >= 1)
      else { return }
      var (columns, unused) = (Int32(80), (Int32(0), Int32(0), Int32(0)))
      _ = segue_terminal_size(STDERR_FILENO, &columns, &unused.0, &unused.1, &unused.2)
      var room = Int(columns) - 1
      let fitting = line.unicodeScalars.prefix {
        room -= $0.cellWidth
        return room >= 0
      }
      try? File.write(
        Array((isOnTerminal ? "\r\u{1B}[K" + String(fitting) : line + "\n").utf8), to: STDERR_FILENO
      )
      shown = (line, Clock.now)
    }
  }

  func console(wantsJSON: Bool) -> Console {
    var console = Console()
    console.wantsJSON = wantsJSON
    (console.write, console.warn, console.showProgress) = (
      { try self.write($0) }, { self.warn($0) }, { self.showProgress($0) }
    )
    return console
  }
}

extension Console {
  /// Runs a command, prints what came of it, and gives the exit status.
  func conclude(_ work: () throws -> Reply) -> Int32 {
    do {
      let reply = try work()
      showProgress("")
      if let text = wantsJSON ? reply.json?.text : reply.message { try write(text + "\n") }
      return reply.isFailure ? 1 : 0
    } catch {
      let failure = Failure(error)
      warn(failure.message)
      if wantsJSON { try? write(JSON(["ok": false, "error": failure.message]).text + "\n") }
      return failure.kind == .usage ? 2 : 1
    }
  }
}

extension Config {
  /// The listener's config, or the defaults. A file that cannot be read is one more problem to report.
  init(readingFrom path: FilePath) {
    do {
      self.init(
        FileSystem.exists(path)
          ? TextDecoding.decode(try FileSystem.contents(of: path, limit: Limits.configBytes)) : ""
      )
      problems = problems.map { "\(path), \($0)" }
    } catch {
      self.init()
      problems = [Failure(error).about(path.description).message]
    }
  }
}
