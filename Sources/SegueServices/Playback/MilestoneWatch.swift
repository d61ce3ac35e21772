import SegueCore
import SegueSystem

/// Tells hooks and scrobbling of each turn that playback takes. Only the player has one.
final class MilestoneWatch: Sendable {
  private struct State {
    var finder: MilestoneFinder = MilestoneFinder()
    /// That of the latest milestone.
    var song: Song?
    var isOver: Bool = false
    var subscription: Notices.Subscription?
  }

  private let queue: QueueActor
  private let scrobbling: Scrobbling
  private let hooks: HookRunner?
  private let state: Monitor<State> = Monitor(State())

  init(of queue: QueueActor, scrobbling: Scrobbling, hooks: [Hook: String], notices: Notices) {
    self.queue = queue
    self.scrobbling = scrobbling
    self.hooks = HookRunner(hooks, notices: notices)
    let subscription = notices.subscribe { [weak self] notice in
      if notice == .playerChanged { self?.look(at: queue.status) }
    }
    state.withLock { $0.subscription = subscription }
  }

  /// Quitting counts as a stop, and nothing comes after it.
  func noteQuitting() {
    var last = queue.status
    last.state = .stopped
    look(at: last, isLast: true)
  }

  /// Gives the last hook time to start, and listens that are on their way time to arrive.
  func finish() {
    hooks?.finish()
    scrobbling.stop()
  }

  /// It runs on playback's own thread, and must not block.
  private func look(at status: PlayerStatus, isLast: Bool = false) {
    state.withLock { state in
      guard !state.isOver else { return }
      state.isOver = isLast
      guard let milestone = state.finder.milestone(at: status) else { return }
      var told = status
      // A queue that has run out has no song, so the stop is told of the last one.
      if milestone == .stop { told.song = status.song ?? state.song }
      state.song = told.song
      scrobbling.note(milestone, at: told)
      hooks?.note(milestone, at: told)
    }
  }
}
