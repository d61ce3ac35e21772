import SegueCore
import SegueSystem

/// Tells hooks and scrobbling of each turn that playback takes.
final class MilestoneWatch: Sendable {
  typealias Listener = @Sendable (Milestone, PlayerStatus) -> Void

  private struct State {
    var finder: MilestoneFinder = MilestoneFinder()
    var subscription: Notices.Subscription?
  }

  private let queue: QueueActor
  private let listener: Listener
  private let state: Monitor<State> = Monitor(State())

  /// The listener is called on playback's own thread, and must not block.
  init(of queue: QueueActor, notices: Notices, listener: @escaping Listener) {
    self.queue = queue
    self.listener = listener
    let subscription = notices.subscribe { [weak self] notice in
      if notice == .playerChanged { self?.look(at: queue.status) }
    }
    state.withLock { $0.subscription = subscription }
  }

  /// Quitting counts as a stop, and nothing comes after it.
  func finish() {
    _ = state.withLock { exchange(&$0.subscription, with: nil) }
    var last = queue.status
    last.state = .stopped
    look(at: last)
  }

  private func look(at status: PlayerStatus) {
    state.withLock { state in
      if let milestone = state.finder.milestone(at: status) { listener(milestone, status) }
    }
  }
}
