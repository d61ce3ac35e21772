import SegueCore
import SegueSystem

/// Passes notices to whoever has subscribed: the screen, MPRIS, anyone following the status, and
/// the services that act on a change.
package final class Notices: Sendable {
  package typealias Listener = @Sendable (Notice) -> Void

  /// Stops the notices when it is let go.
  package final class Subscription: Sendable {
    private let cancel: @Sendable () -> Void

    fileprivate init(cancel: @escaping @Sendable () -> Void) {
      self.cancel = cancel
    }

    deinit { cancel() }
  }

  private struct Listeners {
    var byNumber: [Int: Listener] = [:]
    var lastNumber: Int = 0
  }

  private let listeners: Monitor<Listeners> = Monitor(Listeners())
  private let lastProgress: Monitor<[Progress]> = Monitor([])

  /// The jobs that are going on, as they were last posted.
  package var progress: [Progress] { lastProgress.current }

  /// The listener is called on the poster's thread, and must not block.
  package func subscribe(_ listener: @escaping Listener) -> Subscription {
    let number = listeners.withLock { listeners in
      listeners.lastNumber += 1
      listeners.byNumber[listeners.lastNumber] = listener
      return listeners.lastNumber
    }
    return Subscription { [listeners] in
      // The listener is let go outside the lock, since it may own another subscription.
      _ = listeners.withLock { $0.byNumber.removeValue(forKey: number) }
    }
  }

  package func post(_ notice: Notice) {
    if case .message(let text, isError: true) = notice { Log.write(text) }
    if case .progress(let jobs) = notice { lastProgress.withLock { $0 = jobs } }
    for listener in listeners.current.byNumber.values {
      listener(notice)
    }
  }

  /// For an error in work that nobody is waiting for.
  func report(_ error: any Error) {
    post(.message(Failure(error).message, isError: true))
  }
}
