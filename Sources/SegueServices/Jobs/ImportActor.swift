import SegueCore
import SegueSources
import SegueStore
import SegueSystem

/// Decides when each source is scanned, and tells what came of it.
actor ImportActor: ThreadedActor {
  /// Changes that come within this time are scanned together.
  private static let gatheringSeconds: Double = 0.8
  /// With more changed paths than this, their whole source is scanned.
  private static let targetsAtMost: Int = 500
  private static let offlineRetrySeconds: Double = 5
  private static let unwatchedRescanSeconds: Double = 300
  /// While a scan goes on, lists are told to reload no more often than this.
  private static let noticeSeconds: Double = 1
  private static let notResponding: String = Failure.notResponding.message
  private static let changesTimer: String = "changes"
  private static let offlineTimer: String = "offline"
  private static let noticeTimer: String = "notice"

  nonisolated let thread: SerialThread = SerialThread("imports")
  nonisolated var unownedExecutor: UnownedSerialExecutor { thread.asUnownedSerialExecutor() }

  private let library: Library
  private let access: SourceAccess
  private let playlists: FollowedPlaylists
  private let jobs: JobRunner
  private let copies: OfflineCopies
  private let notices: Notices

  private var latestJobs: [SourceID: ScanJob] = [:]
  private var watcher: FolderWatcher?
  private var followsChanges: Bool = false
  private var isOutOfWatches: Bool = false
  private var changedPaths: Set<FilePath> = []
  private var lastNotice: Double = 0
  /// The sources that are offline only because a scan of them, which may yet go on, has stalled.
  private var stalledSources: Set<SourceID> = []
  /// The servers whose latest scan was not let in.
  private(set) var refusedLogins: Set<SourceID> = []

  init(
    library: Library,
    access: SourceAccess,
    playlists: FollowedPlaylists,
    jobs: JobRunner,
    copies: OfflineCopies,
    notices: Notices
  ) {
    self.playlists = playlists
    self.library = library
    self.access = access
    self.jobs = jobs
    self.copies = copies
    self.notices = notices
  }

  /// Catches up with what happened while the player was not running, and follows changes from
  /// then on.
  func start(watching: Bool) {
    followsChanges = watching
    if watching {
      watcher = FolderWatcher { [weak self] event in self?.send { $0.react(to: event) } }
      if watcher == nil { fallBackOnRescans() }
    }
    scanQuietly { watching || $0.isUnfinished || hasOutdatedReadings($0) }
  }

  /// Without `targets`, it scans the whole source.
  @discardableResult
  func scan(_ source: Source, targets: [FilePath]? = nil, quietly: Bool = false)
    -> Promise<ScanReport>
  {
    var request = ScanJob.Request(targets: targets ?? [source.path], isQuiet: quietly)
    let isBehind = source.isOffline || source.isUnfinished
    if isBehind, source.kind == .folder { request.targets = [source.path] }
    if let job = latestJobs[source.id], job.source.path == source.path, job.join(request) {
      return job.result
    }
    let scan = access.scan(of: source, watcher: watcher) {
      self.send { $0.announceChangesSoon() }
    }
    let job = ScanJob(scan, of: source, request: request, playlists: playlists) { job, ending in
      self.send { $0.conclude(job, ending: ending) }
    }
    latestJobs[source.id] = job
    jobs.start(job)
    return job.result
  }

  /// Scans some paths soon, together with others that change meanwhile.
  func noteChanges(at paths: [FilePath]) {
    changedPaths.formUnion(paths)
    guard !changedPaths.isEmpty, !thread.isScheduled(Self.changesTimer) else { return }
    send(Self.changesTimer, after: Self.gatheringSeconds) { $0.scanChangedPaths() }
  }
}

// MARK: - Scanning unasked

extension ImportActor {
  private func react(to event: FolderWatcher.Event) {
    switch event {
    case .changed(let paths): noteChanges(at: paths)
    case .lostTrack: noteChanges(at: sources().map(\.path))
    case .outOfWatches: fallBackOnRescans()
    }
  }

  private func scanChangedPaths() {
    scanQuietly(at: exchange(&changedPaths, with: []))
  }

  private func scanQuietly(at paths: Set<FilePath>) {
    for source in sources() {
      let targets = paths.filter(source.path.contains)
      guard !targets.isEmpty else { continue }
      scan(
        source, targets: targets.count > Self.targetsAtMost ? nil : Array(targets), quietly: true)
    }
  }

  func scanQuietly(where isWanted: (Source) -> Bool) {
    for source in sources() where isWanted(source) {
      scan(source, quietly: true)
    }
  }

  /// Nothing can be watched where a drive is missing, so it is looked for now and then.
  private func retryOfflineSourcesLater() {
    guard followsChanges, !thread.isScheduled(Self.offlineTimer) else { return }
    guard !offlinePaths().isEmpty else { return }
    send(Self.offlineTimer, after: Self.offlineRetrySeconds) {
      $0.scanQuietly(at: Set($0.offlinePaths()))
    }
  }

  /// Those of folders and of volumes. Servers have a schedule of their own.
  private func offlinePaths() -> [FilePath] {
    let volumes = listed { try $0.volumes.all(below: "/") }
    let folders = sources().filter { $0.kind == .folder && $0.isOffline }
    return folders.map(\.path) + volumes.filter(\.isAway).map(\.path)
  }

  private func fallBackOnRescans() {
    guard !isOutOfWatches else { return }
    isOutOfWatches = true
    let advice = """
      Out of inotify watches, so sources are rescanned every 5 minutes. \
      Raise fs.inotify.max_user_watches.
      """
    notices.post(.message(advice, isError: true))
    rescanLater()
  }

  private func rescanLater() {
    send("rescan", after: Self.unwatchedRescanSeconds) { importer in
      importer.scanQuietly { _ in true }
      importer.rescanLater()
    }
  }

  private func hasOutdatedReadings(_ source: Source) -> Bool {
    listed { [try $0.files.hasOutdatedReadings(in: source.id)] } == [true]
  }

  func sources() -> [Source] {
    listed { try $0.sources.all() }
  }

  /// None if the library cannot be read, which is reported.
  func listed<Item>(_ list: (Database) throws -> [Item]) -> [Item] {
    do {
      return try library.read(list)
    } catch {
      notices.report(error)
      return []
    }
  }
}

// MARK: - Telling what came of it

extension ImportActor {
  private func announceChangesSoon() {
    guard !thread.isScheduled(Self.noticeTimer) else { return }
    let seconds = max(0, lastNotice + Self.noticeSeconds - Clock.now)
    send(Self.noticeTimer, after: seconds) { $0.announceChanges() }
  }

  private func announceChanges() {
    thread.cancel(Self.noticeTimer)
    lastNotice = Clock.now
    notices.post(.libraryChanged([.songs, .sources, .playlists]))
  }

  private func conclude(_ job: ScanJob, ending: JobEnding) {
    let report = job.scan.report
    if latestJobs[job.source.id] === job { latestJobs[job.source.id] = nil }
    switch ending {
    case .stalled:
      return giveUp(on: job)
    case .finished:
      refusedLogins.remove(job.source.id)
      if report.isLoginRefused { refusedLogins.insert(job.source.id) }
      endStall(of: job.source, after: report)
      announce(report, of: job)
      job.result.resolve(.success(report))
    case .cancelled:
      if job.hasStarted { announce(report, of: job) }
      job.result.resolve(.failure(Failure.cancelled))
    case .failed(let failure):
      announceChanges()
      notices.report(failure)
      job.result.resolve(.failure(failure))
    }
    retryOfflineSourcesLater()
  }

  private func announce(_ report: ScanReport, of job: ScanJob) {
    guard report.hasChangedLibrary || !job.isQuiet else { return }
    announceChanges()
    if report.hasChangedLibrary { copies.copyWhatIsDue(from: job.source.id) }

    let hasImported = report.counts.added + report.counts.updated > 0
    let hasCounted = report.counts != ImportCounts()
    if let warning = report.warnings.first {
      notices.post(.message(warning.text, isError: true))
    } else if hasImported || (hasCounted && !job.isQuiet) {
      notices.post(.message(report.counts.summary, isError: false))
    }
  }

  /// A source that was only slow to wake is online once its scan has succeeded.
  private func endStall(of source: Source, after report: ScanReport) {
    guard stalledSources.remove(source.id) != nil, !report.isSourceOffline else { return }
    do {
      try library.write { try $0.sources.setProblem(nil, of: source.id) }
      announceChanges()
      copies.copyWhatIsDue(from: source.id)
    } catch {
      notices.report(error)
    }
  }

  private func giveUp(on job: ScanJob) {
    let warning = ScanWarning.offline(job.source.path, problem: Self.notResponding)
    var report = job.scan.report
    report.warnings.append(warning)
    defer { job.result.resolve(.success(report)) }

    // The jobs behind the stuck one have nothing to add.
    guard job.hasStarted else { return }
    stalledSources.insert(job.source.id)
    do {
      try library.write { try $0.sources.setProblem(Self.notResponding, of: job.source.id) }
      announceChanges()
      notices.post(.message(warning.text, isError: true))
    } catch {
      notices.report(error)
    }
  }
}
