import SegueCore
import SegueSystem

/// Starts commands in the order that they were given, and lets none wait behind a slower kind.
final class Dispatcher: Sendable {
  /// What a command may have to wait for.
  enum Pace {
    /// Nothing: it only reads the library.
    case immediate
    /// The library's writer.
    case edit
    /// The listener's files, which may lie on a mount that hangs, or a server.
    case files
  }

  /// An edit that takes less than this is over before the next command starts, which can then rely
  /// on it. A longer one is overtaken by all but other edits.
  private static let graceSeconds: Double = 0.03

  private let commands: SerialThread = SerialThread("commands")
  private let edits: SerialThread = SerialThread("edits")
  private let confirmations: SerialThread = SerialThread("confirmations")
  private let unfinishedEdits: Monitor<Int> = Monitor(0)

  /// `pace` is asked when the commands before have been started.
  func dispatch(pace: @escaping @Sendable () -> Pace, _ work: @escaping @Sendable () -> Void) {
    commands.perform { [self] in
      switch pace() {
      case .immediate: work()
      case .edit: startEdit(work)
      case .files: Thread.detach("command", work)
      }
    }
  }

  /// For waiting until an edit of the queue is on disk, which must hold up no later command.
  func confirm(_ work: @escaping @Sendable () -> Void) {
    confirmations.perform(work)
  }

  private func startEdit(_ work: @escaping @Sendable () -> Void) {
    let isBehindAnother = unfinishedEdits.withLock { count in
      count += 1
      return count > 1
    }
    edits.perform { [unfinishedEdits] in
      work()
      unfinishedEdits.update { $0 -= 1 }
    }
    guard !isBehindAnother else { return }
    unfinishedEdits.wait(seconds: Self.graceSeconds) { $0 == 0 }
  }
}
