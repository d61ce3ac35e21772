import SegueCore
import SegueStore
import SegueSystem

/// Writes the queue, the position and the history on its own threads, so that playback never waits
/// for the disk or for the library's writer. While the library keeps it waiting, the queue and the
/// settings go to the `StandbySession`.
package final class SessionKeeper: Sendable {
  private struct State {
    var waiting: UnsavedSession = UnsavedSession()
    /// What the library is being given just now.
    var writing: UnsavedSession = UnsavedSession()
    var pages: StoredPages

    // Each is the number of an update.
    var latest: Int
    var inLibrary: Int
    var onStandby: Int = 0
    var lastFailed: Int = 0

    /// Why the last write to the library failed, if it did.
    var failure: Failure?
  }

  /// How long the library has to take an update.
  private static let patienceSeconds: Double = 0.02
  private static let standbyTimer: String = "standby"

  /// As the last run left it.
  let initial: (queue: PlayQueue, settings: SessionSettings)

  private let libraryThread: SerialThread = SerialThread("session")
  private let standbyThread: SerialThread = SerialThread("standby")
  private let library: Library
  private let standby: StandbySession
  private let notices: Notices
  private let writes: Bool
  private let state: Monitor<State>

  /// Only the process that holds the player's lock `owns` the session. Any other saves nothing.
  init(library: Library, notices: Notices, owns: Bool) throws {
    self.library = library
    self.notices = notices
    standby = StandbySession(beside: library)
    writes = owns && !library.isReadOnly

    let (storedQueue, inLibrary) = try library.read { database in
      (try database.session.loadQueue(), SessionUpdate(settings: try database.session.settings()))
    }
    let onStandby = Self.leftover(in: standby, laterThan: inLibrary.number, notices: notices)
    let latest = inLibrary.followed(by: onStandby ?? SessionUpdate())
    initial = (queue: latest.queue ?? storedQueue.queue, settings: SessionSettings(latest.settings))
    state = Monitor(
      State(pages: storedQueue.pages, latest: latest.number, inLibrary: inLibrary.number))

    guard writes else { return }
    if let onStandby {
      state.withLock { $0.onStandby = onStandby.number }
      enqueue(UnsavedSession(onStandby))
    } else {
      standby.remove()
    }
  }

  func save(_ change: SessionChange) {
    enqueue(UnsavedSession(change))
  }

  func save(settings: [String: String]) {
    enqueue(UnsavedSession(SessionUpdate(settings: settings)))
  }

  /// Returns once the queue and the settings would survive a crash, or throws why they would not.
  /// After `seconds` it returns anyway.
  func confirm(within seconds: Double? = nil) throws {
    guard writes else { return }
    let number = state.withLock { $0.latest }
    try state.wait(seconds: seconds) { state -> Void? in
      if max(state.inLibrary, state.onStandby) >= number { return () }
      if state.lastFailed >= number, let failure = state.failure { throw failure }
      return nil
    }
  }

  /// Returns once the library has everything, or throws why it has not.
  package func flush() throws {
    libraryThread.drain()
    standbyThread.drain()
    if let failure = state.withLock({ $0.failure }) { throw failure }
  }

  private static func leftover(in standby: StandbySession, laterThan number: Int, notices: Notices)
    -> SessionUpdate?
  {
    do {
      guard let update = try standby.read(), update.number > number else { return nil }
      return update
    } catch {
      notices.report(Failure(error).about("The last changes to the queue are lost"))
      return nil
    }
  }

  private func enqueue(_ changes: UnsavedSession) {
    guard writes else { return }
    state.withLock { state in
      state.latest += 1
      state.waiting = state.waiting.followed(by: changes)
      state.waiting.update.number = state.latest
    }
    libraryThread.perform { self.writeToLibrary() }
    guard !standbyThread.isScheduled(Self.standbyTimer) else { return }
    standbyThread.schedule(Self.standbyTimer, after: Self.patienceSeconds) { self.updateStandby() }
  }
}

// MARK: - Writing

extension SessionKeeper {
  private func writeToLibrary() {
    let (changes, pages) = state.withLock { state in
      state.writing = exchange(&state.waiting, with: UnsavedSession())
      return (state.writing, state.pages)
    }
    guard !changes.isEmpty else { return }
    do {
      let isDurable = changes.update.queue != nil
      let newPages = try library.write(durable: isDurable) {
        try changes.write(to: $0, over: pages)
      }
      noteWritten(changes, pages: newPages)
    } catch {
      noteFailure(Failure(error), of: changes)
    }
  }

  private func noteWritten(_ changes: UnsavedSession, pages: StoredPages) {
    let hasStandby = state.update { state in
      state.writing = UnsavedSession()
      state.pages = pages
      state.inLibrary = changes.update.number
      state.failure = nil
      return state.onStandby > 0
    }
    if hasStandby { standbyThread.perform { self.dropStandbyIfOutdated() } }
    if !changes.changeSet.isEmpty { notices.post(.libraryChanged(changes.changeSet)) }
  }

  /// The changes are tried again with the next. The listener is told only the first time.
  private func noteFailure(_ failure: Failure, of changes: UnsavedSession) {
    let earlier = state.update { state in
      state.writing = UnsavedSession()
      state.waiting = changes.followed(by: state.waiting)
      state.lastFailed = changes.update.number
      return exchange(&state.failure, with: failure)
    }
    if earlier == nil { notices.report(failure.about("The queue is not being saved")) }
  }

  private func updateStandby() {
    let update = state.withLock { $0.writing.update.followed(by: $0.waiting.update) }
    guard state.withLock({ update.number > max($0.inLibrary, $0.onStandby) }) else { return }
    do {
      try standby.write(update)
      state.update { $0.onStandby = update.number }
      dropStandbyIfOutdated()
    } catch {
      // The library may yet take it, and if not, that is told.
      Log.write("Cannot save the queue beside the library: \(error)")
    }
  }

  private func dropStandbyIfOutdated() {
    guard state.withLock({ $0.inLibrary >= $0.onStandby }) else { return }
    standby.remove()
    state.withLock { $0.onStandby = 0 }
  }
}
