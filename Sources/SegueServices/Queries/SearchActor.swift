import SegueCore
import SegueStore
import SegueSystem

/// Loads lists and searches for the screen. A new request interrupts the one before, whose answer
/// is never given.
package actor SearchActor: ThreadedActor {
  package nonisolated let thread: SerialThread = SerialThread("search")
  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    thread.asUnownedSerialExecutor()
  }

  nonisolated let lists: ListLoader
  private let library: Library
  private let notices: Notices
  private let subscription: Notices.Subscription
  private nonisolated let latestRequest: Monitor<Int> = Monitor(0)
  /// With the revision of the library that they were found in.
  private var remembered: (matches: RecentMatches, revision: Int)?

  init(library: Library, lists: ListLoader, notices: Notices) {
    self.library = library
    self.lists = lists
    self.notices = notices
    subscription = notices.subscribe { notice in
      guard case .libraryChanged(let changes) = notice, changes.contains(.songs) else { return }
      lists.vocabulary.markStale()
    }
  }

  /// Unless it is asked for `whole`, a long list may come with only its first rows.
  package nonisolated func load(
    _ query: ListQuery,
    whole: Bool,
    answer: @escaping @Sendable (Result<Listing, Failure>) -> Void
  ) {
    let request = latestRequest.withLock { latest in
      latest += 1
      return latest
    }
    let isOutdated: @Sendable () -> Bool = { self.latestRequest.current != request }
    send { actor in
      guard !isOutdated() else { return }
      let recent = actor.recentMatches()
      let result = Result {
        try actor.library.read(unless: isOutdated) { database in
          try actor.lists.listing(query, whole: whole, after: recent, in: database)
        }
      }
      if !isOutdated() { answer(result.mapError(Failure.init)) }
    }
  }

  /// Gets ready for typing, so that the first mistake does not pay for loading the vocabulary.
  package nonisolated func prepare() {
    send { actor in
      // Another process may have changed the library since the last search.
      actor.remembered = nil
      do {
        _ = try actor.library.read(actor.lists.vocabulary.current)
      } catch {
        actor.notices.report(error)
      }
    }
  }

  private func recentMatches() -> RecentMatches {
    let revision = library.revision
    if let remembered, remembered.revision == revision { return remembered.matches }
    let matches = RecentMatches()
    remembered = (matches, revision)
    return matches
  }
}
