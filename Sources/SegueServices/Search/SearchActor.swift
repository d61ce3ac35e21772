import SegueCore
import SegueStore
import SegueSystem

/// Loads lists and searches for the screen. A new request interrupts the one before, whose answer is never given.
package actor SearchActor: ThreadedActor {
  package nonisolated let thread: SerialThread = SerialThread("search")
  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    thread.asUnownedSerialExecutor()
  }

  nonisolated let loader: ListLoader
  private nonisolated let library: Library
  private nonisolated let generation: Monitor<Int> = Monitor(0)
  private let subscription: Notices.Subscription

  init(library: Library, notices: Notices, queue: @escaping @Sendable () -> EntryList) {
    let loader = ListLoader(queue: queue)
    (self.library, self.loader) = (library, loader)
    subscription = notices.subscribe {
      if case .libraryChanged(let changes) = $0, changes != .plays { loader.noteLibraryChanged() }
    }
  }

  package nonisolated func load(
    _ query: ListQuery, whole: Bool, answer: @escaping @Sendable (Result<Listing, Failure>) -> Void
  ) {
    let mine = generation.withLock { generation in
      generation += 1
      return generation
    }
    let isOutdated: @Sendable () -> Bool = { [generation] in generation.current != mine }
    send { actor in
      guard !isOutdated() else { return }
      let result = Result {
        try actor.library.read(unless: isOutdated) {
          try actor.loader.listing(query, whole: whole, in: $0)
        }
      }
      if !isOutdated() { answer(result.mapError(Failure.init)) }
    }
  }

  /// Gets ready for typing, so that the first mistake is not the one that pays for loading the vocabulary.
  package nonisolated func prepare() {
    send { actor in _ = try? actor.library.read(actor.loader.vocabulary) }
  }
}
