import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// Carries out the `scrobble` commands, and keeps a `Scrobbler` for as long as the player has an
/// account to send to.
final class Scrobbling: Sendable {
  private struct State {
    /// Nil in any process but the player.
    var subscription: Notices.Subscription?
    var scrobbler: Scrobbler?
    /// One scrobbler hands it on to the next, so that no listen is under way twice.
    var thread: SerialThread?
  }

  /// How long quitting or logging out waits for the answer to listens that are on their way.
  private static let lastAnswerSeconds: Double = 2

  private let library: Library
  private let tokens: ScrobbleTokens
  private let notices: Notices
  private let state: Monitor<State> = Monitor(State())

  init(library: Library, tokens: ScrobbleTokens, notices: Notices) {
    self.library = library
    self.tokens = tokens
    self.notices = notices
  }

  func start() throws {
    let subscription = notices.subscribe { [weak self] notice in
      guard case .libraryChanged(let changes) = notice, changes.contains(.history) else { return }
      self?.state.current.scrobbler?.sendListens()
    }
    state.withLock { $0.subscription = subscription }
    try hireScrobbler()
  }

  func stop() {
    let last = state.withLock { exchange(&$0.scrobbler, with: nil) }
    last?.retire()
    last?.thread.drain(within: Self.lastAnswerSeconds)
  }

  /// What a station says it is playing is only ever a guess.
  func note(_ milestone: Milestone, at status: PlayerStatus) {
    guard let scrobbler = state.current.scrobbler, milestone == .song || milestone == .resume,
      !status.isLive, let playing = status.song.flatMap({ Scrobble(of: $0, date: nil) })
    else {
      return
    }
    scrobbler.announce(playing)
  }

  private func hireScrobbler() throws {
    guard state.current.subscription != nil else { return }
    guard let service = try library.read({ try $0.scrobbles.account() })?.service else { return }
    state.withLock { state in
      let thread = state.thread ?? SerialThread("scrobbler")
      state.thread = thread
      state.scrobbler?.retire()
      state.scrobbler = Scrobbler(
        for: service, on: thread, library: library, tokens: tokens, notices: notices)
      state.scrobbler?.sendListens()
    }
  }
}

// MARK: - Commands

extension Scrobbling {
  func run(_ command: ScrobbleCommand, console: Console) throws -> Reply {
    switch command {
    case .logIn(let service, let token): try logIn(to: service, token: token, console: console)
    case .logOut: try logOut()
    case .status: try status()
    }
  }

  /// Listens that wait stay waiting, also for a server that has a new address.
  private func logIn(to service: ListenService, token typed: Secret?, console: Console) throws
    -> Reply
  {
    do {
      let token = try typed ?? tokens.answerOfCommand(for: service)
      if try !ListenBrainzClient(of: service, token: token).checkToken() {
        console.warn(
          "The server cannot check tokens. See that listens arrive: \"segue scrobble status\"")
      }
    } catch {
      throw Failure(error).about("Cannot log in to \(service.address)")
    }
    try changeAccount { old, database in
      try tokens.store(typed, for: service)
      var account = try database.scrobbles.newAccount(at: service)
      if let old { account.takeOver(from: old) }
      return account
    }
    return Reply("Scrobbling to \(service.address)")
  }

  private func logOut() throws -> Reply {
    let unsent = try library.read(Self.standing).waiting
    try changeAccount { _, _ in nil }
    let loss = unsent == 0 ? "" : ". \(Wording.count(unsent, "listen")) will not be sent"
    return Reply("Scrobbling is off\(loss)")
  }

  /// The token of a service that is left is forgotten.
  private func changeAccount(_ change: (ScrobbleAccount?, Database) throws -> ScrobbleAccount?)
    throws
  {
    stop()
    let result = Result {
      try library.write { database in
        let old = try database.scrobbles.account()
        let new = try change(old, database)
        try database.scrobbles.set(new)
        if let old, old.service != new?.service { try tokens.store(nil, for: old.service) }
      }
    }
    try hireScrobbler()
    try result.get()
  }

  private func status() throws -> Reply {
    let (account, waiting) = try library.read(Self.standing)
    let json = JSON([
      "enabled": account != nil,
      "url": account?.service.address.redacted,
      "waiting": waiting,
      "sent": account?.sent ?? 0,
      "refused": account?.refused ?? 0,
      "problem": account?.problem,
    ])
    guard let account else {
      return Reply("Scrobbling is off. \"segue scrobble login\" turns it on", json: json)
    }
    var counts = ["\(Wording.number(account.sent)) sent", "\(Wording.number(waiting)) waiting"]
    if account.refused > 0 { counts.append("\(Wording.number(account.refused)) refused") }
    let problem = account.problem.map { ". The last try failed: \($0)" } ?? ""
    let text =
      "Scrobbling to \(account.service.address): \(counts.joined(separator: ", "))\(problem)"
    return Reply(text, json: json)
  }

  private static func standing(in database: Database) throws -> (
    account: ScrobbleAccount?, waiting: Int
  ) {
    guard let account = try database.scrobbles.account() else { return (nil, 0) }
    return (account, try database.scrobbles.waiting(for: account).count { $0.scrobble != nil })
  }
}
