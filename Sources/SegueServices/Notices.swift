import SegueCore
import SegueSystem

/// Passes notices from the actors to the screen, MPRIS and anyone following the status.
package final class Notices: Sendable {
  /// Stops the notices when it is let go.
  package final class Subscription: Sendable {
    private let cancel: @Sendable () -> Void

    fileprivate init(cancel: @escaping @Sendable () -> Void) { self.cancel = cancel }
    deinit { cancel() }
  }

  private let listeners: Monitor<(next: Int, all: [Int: @Sendable (Notice) -> Void])> = Monitor(
    (0, [:]))
  private let work: Monitor<[String: Progress]> = Monitor([:])

  package var progress: [Progress] { work.current.sorted { $0.key < $1.key }.map(\.value) }

  /// The listener is called on the poster's thread, and must not block.
  package func subscribe(_ listener: @escaping @Sendable (Notice) -> Void) -> Subscription {
    let id = listeners.withLock { listeners in
      listeners.next += 1
      listeners.all[listeners.next] = listener
      return listeners.next
    }
    // The listener is let go outside the lock, since it may own another subscription.
    return Subscription { [listeners] in _ = listeners.withLock { $0.all.removeValue(forKey: id) } }
  }

  package func post(_ notice: Notice) {
    if case .message(let text, true) = notice { Log.write(text) }
    for listener in listeners.current.all.values { listener(notice) }
  }

  func report(_ progress: Progress?, for job: String) {
    let old = work.withLock { work in
      defer { work[job] = progress }
      return work[job]
    }
    if old != progress { post(.progress(self.progress)) }
  }
}

/// Whoever asked for a command, and how to reach them while it runs.
package struct Console: Sendable {
  package var wantsJSON: Bool = false
  /// Whether a command should return only when its background work is done. The screen shows that work instead.
  package var waits: Bool = true
  package var write: @Sendable (String) throws -> Void = { _ in }
  package var warn: @Sendable (String) -> Void = { _ in }
  /// A line that replaces the last such line.
  package var showProgress: @Sendable (String) -> Void = { _ in }
  package var hasLeft: @Sendable () -> Bool = { false }

  package init() {}
}

/// What a command has to say when it is done.
package struct Reply: Sendable {
  package var message: String?
  /// Nil when the command has written its own.
  package var json: JSON?
  package var isUndoable: Bool = false
  /// Whether the command has told of a failure in its own output.
  package var isFailure: Bool = false

  package init(_ message: String?, json: (any JSONConvertible)? = nil, isUndoable: Bool = false) {
    self.message = message
    self.json = json?.json ?? JSON(["ok": true, "message": message])
    self.isUndoable = isUndoable
  }

  package static var written: Reply {
    var reply = Reply(nil)
    reply.json = nil
    return reply
  }
}
