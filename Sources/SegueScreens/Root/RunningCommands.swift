/// The commands that the screen has sent and not yet heard back from.
struct RunningCommands: Sendable {
  private var count: Int = 0
  /// Whether one of them rearranges the visible list.
  private(set) var editsList: Bool = false
  /// The prompt behind the last of them, to come back if its answer is refused.
  var answeredPrompt: Prompt?

  var isEmpty: Bool { count == 0 }

  mutating func start(editingList: Bool) {
    count += 1
    if editingList { editsList = true }
  }

  mutating func finish() {
    count = max(0, count - 1)
    editsList = false
    answeredPrompt = nil
  }
}
