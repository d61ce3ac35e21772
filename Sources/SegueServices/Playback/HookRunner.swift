import SegueCore
import SegueSystem

/// Runs the config's `on_song`, `on_pause` and `on_stop`, each on a thread of its own.
final class HookRunner: Sendable {
  /// A hook that takes less than this is over before the next starts, so quick ones keep their
  /// order. A slower one is overtaken.
  private static let graceSeconds: Double = 0.25

  private let commands: [Hook: String]
  private let notices: Notices
  private let starter: SerialThread = SerialThread("hooks")
  private let runningCount: Monitor<Int> = Monitor(0)
  /// The listener is told of each hook's failure once.
  private let failed: Monitor<Set<Hook>> = Monitor([])

  /// Nil if there are no commands.
  init?(_ commands: [Hook: String], notices: Notices) {
    guard !commands.isEmpty else { return nil }
    self.commands = commands
    self.notices = notices
  }

  func note(_ milestone: Milestone, at status: PlayerStatus) {
    guard let hook = Hook(for: milestone), let text = commands[hook] else { return }
    starter.perform { [self] in
      start(ShellCommand(text, variables: Self.variables(of: status)), as: hook)
    }
  }

  /// Gives the last hook time to start. It then outlives the player.
  func finish() {
    starter.drain(within: 2 * Self.graceSeconds)
  }

  private func start(_ command: ShellCommand, as hook: Hook) {
    let othersCount = runningCount.current
    guard othersCount < Limits.runningHooks else {
      return report(Failure("\(Limits.runningHooks) hooks are still running"), of: hook)
    }
    runningCount.withLock { $0 += 1 }
    Thread.detach("hook") { [self] in
      do {
        _ = try command.output(upTo: 0, within: Limits.hookSeconds)
      } catch {
        report(Failure(error), of: hook)
      }
      runningCount.update { $0 -= 1 }
    }
    // Behind a slow one there is no order left to keep.
    if othersCount == 0 { runningCount.wait(seconds: Self.graceSeconds) { $0 == 0 } }
  }

  private func report(_ failure: Failure, of hook: Hook) {
    guard failed.withLock({ $0.insert(hook).inserted }) else { return }
    let named = failure.about("\(hook.rawValue) failed")
    Log.write(named.message)
    notices.report(named)
  }

  /// `SEGUE_TITLE` for `{title}`, and so on. A system refuses very long variables.
  private static func variables(of status: PlayerStatus) -> [String: String] {
    let pairs = status.templateValues.map { name, value in
      ("SEGUE_" + name.uppercased(), String(value.unicodeScalars.prefix(Limits.variableCharacters)))
    }
    return Dictionary(uniqueKeysWithValues: pairs)
  }
}

extension Hook {
  fileprivate init?(for milestone: Milestone) {
    switch milestone {
    case .song: self = .song
    case .pause: self = .pause
    case .stop: self = .stop
    case .resume: return nil
    }
  }
}
