import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// Sends the history's plays to the listener's account, oldest first, and says what is playing.
/// Only the player has one, so no two processes send the same listen.
actor Scrobbler: ThreadedActor {
  /// The pause doubles while the server stays away.
  private static let retries: ClosedRange<Double> = 2...120
  /// A song that is skipped within this time is not announced.
  private static let settlingSeconds: Double = 0.3

  nonisolated let thread: SerialThread
  nonisolated var unownedExecutor: UnownedSerialExecutor { thread.asUnownedSerialExecutor() }

  private let service: ListenService
  private let library: Library
  private let tokens: ScrobbleTokens
  private let notices: Notices
  private let isRetired: Monitor<Bool> = Monitor(false)

  private var madeClient: ListenBrainzClient?
  private var retrySeconds: Double = retries.lowerBound
  /// It shrinks to single out a listen that the server refuses.
  private var batchSize: Int = ListenBrainzClient.listensPerRequest
  /// Nothing more is tried with it, until the next login or start.
  private var hasBadToken: Bool = false

  init(
    for service: ListenService, on thread: SerialThread, library: Library, tokens: ScrobbleTokens,
    notices: Notices
  ) {
    self.thread = thread
    self.service = service
    self.library = library
    self.tokens = tokens
    self.notices = notices
  }

  nonisolated func sendListens(after seconds: Double = 0) {
    // Its timer would take the place of its successor's.
    guard !isRetired.current else { return }
    send("listens", after: seconds) { $0.sendNextBatch() }
  }

  /// This is of the moment, so it is never tried again.
  nonisolated func announce(_ playing: Scrobble) {
    send("playing", after: Self.settlingSeconds) { scrobbler in
      guard scrobbler.maySend, scrobbler.quietSeconds <= 0 else { return }
      do {
        try scrobbler.client().announce(playing)
      } catch {
        scrobbler.note(Failure(error))
      }
    }
  }

  /// Starts nothing more. The answer to what is under way is still noted.
  nonisolated func retire() {
    isRetired.withLock { $0 = true }
  }

  private var maySend: Bool { !hasBadToken && !isRetired.current }
  private var quietSeconds: Double { (madeClient?.quietUntil ?? 0) - Clock.now }

  private func client() throws -> ListenBrainzClient {
    let client =
      try madeClient ?? ListenBrainzClient(of: service, token: tokens.token(for: service))
    madeClient = client
    return client
  }

  private func sendNextBatch() {
    guard maySend else { return }
    guard quietSeconds <= 0 else { return sendListens(after: quietSeconds) }
    do {
      let waiting = try library.read { database in
        try ownAccount(in: database).map {
          try database.scrobbles.waiting(for: $0, limit: batchSize)
        }
      }
      guard let waiting, let last = waiting.last else { return }
      try submit(waiting.compactMap(\.scrobble), upTo: last.id)
      retrySeconds = Self.retries.lowerBound
      sendListens()
    } catch {
      note(Failure(error))
      sendListens(after: quietSeconds > 0 ? quietSeconds : retrySeconds)
      retrySeconds = (retrySeconds * 2).clamped(to: Self.retries)
    }
  }

  /// The server takes all of a request or none of it.
  private func submit(_ listens: [Scrobble], upTo last: EntryID) throws {
    var refused = 0
    do {
      if !listens.isEmpty { try client().submit(listens) }
    } catch let failure as Failure where failure.kind == .unsupported {
      guard listens.count == 1 else {
        batchSize = listens.count / 2
        return
      }
      Log.write(failure.about("A listen was not taken").message)
      refused = 1
    }
    batchSize = min(batchSize * 2, ListenBrainzClient.listensPerRequest)
    try updateAccount { account in
      account.lastListen = max(account.lastListen, last)
      account.sent += listens.count - refused
      account.refused += refused
      account.problem = nil
    }
  }

  private func note(_ failure: Failure) {
    // A late answer says nothing about the login that has come since.
    guard !isRetired.current else { return }
    if failure.kind == .login {
      hasBadToken = true
      notices.report(failure.about("Listens wait until \"segue scrobble login\""))
    }
    do {
      try updateAccount { $0.problem = failure.message }
    } catch {
      Log.write("Cannot note why listens wait: \(error)")
    }
  }

  private func updateAccount(_ change: (inout ScrobbleAccount) -> Void) throws {
    try library.write { database in
      guard var account = try ownAccount(in: database) else { return }
      change(&account)
      try database.scrobbles.set(account)
    }
  }

  /// Nil once the listener has logged out, or in to another service.
  private func ownAccount(in database: Database) throws -> ScrobbleAccount? {
    try database.scrobbles.account().flatMap { $0.service == service ? $0 : nil }
  }
}
