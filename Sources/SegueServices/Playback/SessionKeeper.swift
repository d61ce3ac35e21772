import SegueCore
import SegueStore
import SegueSystem

/// Writes the queue, the position and play counts on its own thread, so that playback never waits
/// for the disk or for the library's writer.
package final class SessionKeeper: Sendable {
  /// Changes that are yet to be written. Of each value only the latest is kept.
  private struct Unsaved {
    var queue: PlayQueue?
    var settings: [String: String] = [:]
    var bookmarks: [SongID: Double?] = [:]
    var durations: [SongID: Double] = [:]
    var plays: [SongID] = []

    var isEmpty: Bool {
      let hasSongChanges = !bookmarks.isEmpty || !durations.isEmpty || !plays.isEmpty
      return queue == nil && settings.isEmpty && !hasSongChanges
    }

    init(settings: [String: String] = [:]) {
      self.settings = settings
    }

    init(_ change: SessionChange) {
      switch change {
      case .queue(let queue): self.queue = queue
      case .modes(let modes): settings = SessionSettings(modes).values
      case .position(let position, let heard):
        settings = SessionSettings(position: position, heard: heard).values
      case .bookmark(let position, let song): bookmarks = [song: position]
      case .duration(let duration, let song): durations = [song: duration]
      case .play(let song): plays = [song]
      }
    }

    func followed(by later: Unsaved) -> Unsaved {
      var all = self
      all.queue = later.queue ?? queue
      all.settings.merge(later.settings) { _, latest in latest }
      all.bookmarks.merge(later.bookmarks) { _, latest in latest }
      all.durations.merge(later.durations) { _, latest in latest }
      all.plays += later.plays
      return all
    }
  }

  private let thread: SerialThread = SerialThread("session")
  private let library: Library
  private let notices: Notices
  private let unsaved: Monitor<Unsaved> = Monitor(Unsaved())
  private let storedPages: Monitor<StoredPages>
  /// Why the last write failed, if it did.
  private let lastFailure: Monitor<Failure?> = Monitor(nil)

  init(library: Library, notices: Notices, pages: StoredPages) {
    self.library = library
    self.notices = notices
    storedPages = Monitor(pages)
  }

  func save(_ change: SessionChange) {
    enqueue(Unsaved(change))
  }

  func save(settings: [String: String]) {
    enqueue(Unsaved(settings: settings))
  }

  /// Returns once all is on disk, or throws why it is not. After `seconds` it returns anyway, and
  /// a failure is told as a notice.
  func flush(within seconds: Double? = nil) throws {
    let done = Promise<Void>()
    thread.perform { [lastFailure] in
      done.resolve(lastFailure.current.map { .failure($0) } ?? .success(()))
    }
    if let seconds {
      _ = try done.wait(seconds: seconds)
    } else {
      try done.wait()
    }
  }

  private func enqueue(_ changes: Unsaved) {
    guard !library.isReadOnly else { return }
    unsaved.withLock { $0 = $0.followed(by: changes) }
    thread.perform { self.writeUnsaved() }
  }

  private func writeUnsaved() {
    let changes = unsaved.withLock { unsaved in
      defer { unsaved = Unsaved() }
      return unsaved
    }
    guard !changes.isEmpty else { return }
    do {
      try write(changes)
      lastFailure.withLock { $0 = nil }
      if !changes.plays.isEmpty { notices.post(.libraryChanged(.plays)) }
    } catch {
      // They are tried again with the next change. The listener is told only the first time.
      unsaved.withLock { $0 = changes.followed(by: $0) }
      if lastFailure.current == nil {
        notices.post(.message("The queue is not being saved. \(error)", isError: true))
      }
      lastFailure.withLock { $0 = Failure(error) }
    }
  }

  private func write(_ changes: Unsaved) throws {
    let pages: StoredPages? = try library.write(durable: changes.queue != nil) { database in
      try database.session.set(changes.settings)
      for (song, duration) in changes.durations {
        try database.songs.learnDuration(duration, of: song)
      }
      for (song, position) in changes.bookmarks {
        try database.songs.setBookmark(position, of: song)
      }
      for song in changes.plays {
        try database.songs.countPlay(of: song)
      }
      guard let queue = changes.queue else { return nil }
      return try database.session.save(queue, over: storedPages.current)
    }
    if let pages { storedPages.withLock { $0 = pages } }
  }
}
