import SegueCore
import SegueSources
import SegueStore
import SegueSystem

/// Decides when servers are visited unasked: to send marks, to look for news, and to see whether
/// one that was away is back. Without a server it sets no timer.
final class ServerSchedule: Sendable {
  private struct State {
    var subscription: Notices.Subscription?
    var retrySeconds: Double = retries.lowerBound
  }

  /// Marks that come within this time are sent together.
  private static let gatheringSeconds: Double = 0.3
  private static let syncSeconds: Double = 60 * 60
  /// The pause doubles while a server stays away.
  private static let retries: ClosedRange<Double> = 5...60
  /// How long a command waits for its marks to arrive. They are sent later otherwise.
  private static let sendingSeconds: Double = 3
  // These run on the importer's thread, so their names must differ from its own timers'.
  private static let marksTimer: String = "marks"
  private static let syncTimer: String = "servers"
  private static let retryTimer: String = "away"

  private let importer: ImportActor
  private let jobs: JobRunner
  private let notices: Notices
  private let syncsUnasked: Bool
  private let state: Monitor<State> = Monitor(State())

  init(importer: ImportActor, jobs: JobRunner, notices: Notices, syncsUnasked: Bool) {
    self.importer = importer
    self.jobs = jobs
    self.notices = notices
    self.syncsUnasked = syncsUnasked
  }

  func start() {
    let subscription = notices.subscribe { [weak self] notice in
      guard case .libraryChanged(let changes) = notice else { return }
      if changes.intersects([.favourites, .plays, .songs, .sources]) { self?.reviewSoon() }
    }
    state.withLock { $0.subscription = subscription }
    reviewSoon()
  }

  /// For a command from a shell. If its process is about to end, what is under way is cancelled.
  func sendMarksNow(cancellingLateOnes: Bool) throws {
    let started = try importer.ask { $0.sendMarks(to: $0.serversToVisit) }
    let deadline = Clock.now + Self.sendingSeconds
    for (source, result) in started {
      let isOver = try hasEnded(result, within: deadline - Clock.now)
      guard !isOver, cancellingLateOnes else { continue }
      try jobs.cancel(.scans(of: source))
      _ = try hasEnded(result, within: Self.sendingSeconds)
    }
  }

  private func hasEnded(_ result: Promise<ScanReport>, within seconds: Double) throws -> Bool {
    do {
      return try result.wait(seconds: seconds) != nil
    } catch let failure as Failure where failure.kind == .cancelled {
      return true
    }
  }

  private func reviewSoon() {
    importer.send { [self] importer in
      guard !importer.thread.isScheduled(Self.marksTimer), !importer.servers.isEmpty else { return }
      importer.send(Self.marksTimer, after: Self.gatheringSeconds) { self.review($0) }
    }
  }

  private func review(_ importer: isolated ImportActor) {
    let servers = importer.serversToVisit
    importer.sendMarks(to: servers.filter { !$0.isOffline })
    if servers.contains(where: \.isOffline) {
      retryLater(importer)
    } else {
      state.withLock { $0.retrySeconds = Self.retries.lowerBound }
    }
    guard syncsUnasked, !servers.isEmpty, !importer.thread.isScheduled(Self.syncTimer) else {
      return
    }
    importer.send(Self.syncTimer, after: Self.syncSeconds) { [self] importer in
      for server in importer.serversToVisit { importer.scan(server, quietly: true) }
      review(importer)
    }
  }

  private func retryLater(_ importer: isolated ImportActor) {
    guard !importer.thread.isScheduled(Self.retryTimer) else { return }
    let seconds = state.current.retrySeconds
    state.withLock { $0.retrySeconds = (seconds * 2).clamped(to: Self.retries) }
    importer.send(Self.retryTimer, after: seconds) { [self] importer in
      let away = importer.serversToVisit.filter(\.isOffline)
      for server in away { importer.scan(server, quietly: true) }
      review(importer)
    }
  }
}

extension ImportActor {
  fileprivate var servers: [Source] { sources().filter { $0.kind == .server } }

  /// Trying a wrong password again and again could have the account locked.
  fileprivate var serversToVisit: [Source] { servers.filter { !refusedLogins.contains($0.id) } }

  /// Starts a scan for each that has something to hear.
  @discardableResult
  fileprivate func sendMarks(to servers: [Source]) -> [(SourceID, Promise<ScanReport>)] {
    let due = listed { database in
      try servers.filter { source in
        guard let server = try database.servers.server(at: source.path) else { return false }
        return try !database.marks(on: server.id).unsent().isEmpty
      }
    }
    return due.map { ($0.id, scan($0, targets: [], quietly: true)) }
  }
}
