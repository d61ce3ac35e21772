import SegueCore

/// The commands that the screen has sent and not yet heard back from. They end in any order.
struct RunningCommands: Sendable {
  private struct Running {
    let command: Command
    /// The tab whose list it rearranges, if it does.
    let editedTab: Tab?
  }

  private var running: [Running] = []
  /// The prompt behind the last of them, to come back if its answer is refused.
  var answeredPrompt: Prompt?

  var isEmpty: Bool { running.isEmpty }

  func editsList(of tab: Tab) -> Bool {
    running.contains { $0.editedTab == tab }
  }

  /// An edit of the queue is never long, while an undo may be of anything.
  func mayBeLongInEditingList(of tab: Tab) -> Bool {
    running.contains { running in
      if case .queue = running.command { false } else { running.editedTab == tab }
    }
  }

  mutating func start(_ command: Command, editingListOf tab: Tab?) {
    running.append(Running(command: command, editedTab: tab))
  }

  /// Gives the tab whose list it has rearranged, if it has.
  mutating func finish(_ command: Command) -> Tab? {
    answeredPrompt = nil
    guard let index = running.firstIndex(where: { $0.command == command }) else { return nil }
    return running.remove(at: index).editedTab
  }
}
