import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// Brings the library and a server in step. Without targets, it only sends the listener's marks.
final class ServerScan: Scan {
  private let source: Source
  private let library: Library
  private let secrets: Secrets
  private let tally: ScanTally

  init(
    of source: Source, into library: Library, secrets: Secrets,
    didChangeLibrary: @escaping @Sendable () -> Void
  ) {
    self.source = source
    self.library = library
    self.secrets = secrets
    tally = ScanTally(of: source, in: library, didChangeLibrary: didChangeLibrary)
  }

  var report: ScanReport { tally.report.current }

  func run(_ targets: [FilePath], control: JobControl) throws {
    let lock = try tally.begin(control)
    defer { withExtendedLifetime(lock) {} }
    guard let current = try library.read({ try $0.sources.current(source) }),
      let server = try library.read({ try $0.servers.server(at: source.path) })
    else { return }

    var hasAnswered = false
    do {
      let visit = try ServerVisit(
        to: Login(to: server, secret: .kept(secrets)), for: current, library: library, tally: tally,
        control: control)
      try visit.client.ping()
      hasAnswered = true
      try sync(during: visit, onlySending: targets.isEmpty && !current.isOffline)
    } catch let failure as Failure where !failure.isAboutLibrary {
      try note(failure, hasAnswered: hasAnswered)
    }
  }

  private func sync(during visit: ServerVisit, onlySending: Bool) throws {
    if !onlySending { try fetchNews(during: visit) }
    let areIDsTrue = try MarkSender(visit: visit).send()
    guard !areIDsTrue else { return }
    // Only a whole listing tells the new ids, which the rest must be sent under.
    try library.write { try $0.servers.forgetListing(at: source.path) }
    try fetchNews(during: visit)
    try MarkSender(visit: visit).send()
  }

  private func fetchNews(during visit: ServerVisit) throws {
    let lister = SongLister(visit: visit)
    let known = try library.read { try $0.servers.listing(of: visit.server.id) }
    let timeOfChange = try visit.client.timeOfChange(since: known?.timeOfChange)
    let isUnchanged = try known.map { try lister.holds($0, timeOfChange: timeOfChange) } ?? false
    if isUnchanged {
      try MarkFetcher(visit: visit).fetch()
      let count = try library.read { try $0.sources.presentCount(of: source.id) }
      tally.report.withLock { $0.counts.unchanged = count }
    } else {
      try lister.listAll(timeOfChange: timeOfChange)
    }
    try tally.setProblem(nil)
    try PlaylistFetcher(visit: visit).fetch(evenIfUnchanged: report.counts.added > 0)
    try library.write { try $0.sources.markSynced(source.id, rootIdentity: nil) }
  }

  /// A server that has answered and then says something wrong may still play its songs.
  private func note(_ failure: Failure, hasAnswered: Bool) throws {
    guard hasAnswered, failure.kind != .network, failure.kind != .login else {
      tally.report.withLock { $0.isLoginRefused = failure.kind == .login }
      return try tally.setProblem(failure.message)
    }
    tally.warn(.leftOut(failure.about("Cannot sync \(source.path)").message))
    tally.report.withLock { $0.hasFailed = true }
  }
}

extension Failure {
  fileprivate var isAboutLibrary: Bool { [.cancelled, .storage, .damagedLibrary].contains(kind) }
}
