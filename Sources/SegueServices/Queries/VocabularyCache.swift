import SegueCore
import SegueStore
import SegueSystem

/// Keeps the library's words in memory between searches.
final class VocabularyCache: Sendable {
  private struct State {
    var vocabulary: Vocabulary = Vocabulary()
    var isStale: Bool = true
    /// Until then it is used even if it is stale.
    var keptUntil: Double = 0
  }

  /// A load that is quicker than this is made whenever the words have changed.
  private static let cheapSeconds: Double = 0.003
  /// During an import the words change all the time, so after a slower load the next must wait
  /// this many times as long.
  private static let restFactor: Double = 300

  private let state: Monitor<State> = Monitor(State())

  func markStale() {
    state.withLock { $0.isStale = true }
  }

  func current(in database: Database) throws -> Vocabulary {
    let cached = state.current
    guard cached.isStale, Clock.now >= cached.keptUntil else { return cached.vocabulary }
    let started = Clock.now
    let fresh = try database.vocabulary()
    let cost = Clock.now - started
    let keptUntil = cost < Self.cheapSeconds ? 0 : Clock.now + cost * Self.restFactor
    state.withLock { $0 = State(vocabulary: fresh, isStale: false, keptUntil: keptUntil) }
    return fresh
  }
}
