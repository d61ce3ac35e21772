import SegueCore
import SegueStore
import SegueSystem

/// Writes the queue, the position and play counts on its own thread, so that playback never waits for the disk.
package final class SessionKeeper: Sendable {
  private struct Unsaved {
    var queue: PlayQueue?
    var settings: [String: String] = [:]
    var notes: [@Sendable (Database) throws -> Void] = []

    var isEmpty: Bool { queue == nil && settings.isEmpty && notes.isEmpty }
  }

  private let thread: SerialThread = SerialThread("session")
  private let library: Library
  private let notices: Notices
  private let unsaved: Monitor<Unsaved> = Monitor(Unsaved())
  private let pages: Monitor<StoredPages>
  private let failure: Monitor<Failure?> = Monitor(nil)

  init(library: Library, notices: Notices, pages: StoredPages) {
    (self.library, self.notices, self.pages) = (library, notices, Monitor(pages))
  }

  func save(
    queue: PlayQueue? = nil, settings: [String: String] = [:],
    note: (@Sendable (Database) throws -> Void)? = nil
  ) {
    guard !library.isReadOnly else { return }
    unsaved.withLock { unsaved in
      unsaved.queue = queue ?? unsaved.queue
      unsaved.settings.merge(settings) { $1 }
      unsaved.notes += note.map { [$0] } ?? []
    }
    thread.perform { self.write() }
  }

  func whenSaved(_ work: @escaping @Sendable () -> Void) { thread.perform(work) }

  /// Returns once all is on disk, or throws why it is not.
  func flush() throws {
    let done = Promise<Failure?>()
    thread.perform { done.resolve(.success(self.failure.current)) }
    if let failure = try done.wait() { throw failure }
  }

  private func write() {
    let work = unsaved.withLock { unsaved in
      defer { unsaved = Unsaved() }
      return unsaved
    }
    guard !work.isEmpty else { return }
    do {
      let saved = try library.write(durable: work.queue != nil) { database in
        try database.session.set(work.settings)
        for note in work.notes { try note(database) }
        return try work.queue.map { try database.session.save($0, over: pages.current) }
      }
      if let saved { pages.withLock { $0 = saved } }
      failure.withLock { $0 = nil }
    } catch {
      // It is tried again with the next change.
      unsaved.withLock {
        $0 = Unsaved(
          queue: $0.queue ?? work.queue, settings: work.settings.merging($0.settings) { $1 },
          notes: work.notes + $0.notes)
      }
      if failure.current == nil {
        notices.post(.message("The queue is not being saved. \(error)", isError: true))
      }
      failure.withLock { $0 = Failure(error) }
    }
  }
}
