import SegueCore
import SegueStore
import SegueSystem

/// Decides when each source is scanned. Every scan has its own threads, so one stuck on a mount holds up no other.
package actor ImportActor: ThreadedActor {
  typealias Outcome = Promise<Scan.Status>

  private struct Request {
    var source: Source
    var targets: [FilePath]
    /// Whether it shows only if it finds something to do.
    var isQuiet: Bool
    var outcomes: [Outcome]
  }

  private struct Job {
    let scan: Scan
    var request: Request
    var isHung: Bool = false
  }

  /// How long a scan may get nowhere before its source counts as offline. A read may be a whole download.
  private static let hungSeconds: [Progress.Work: Double] = [
    .scanning: 10, .importing: 3 * Limits.tagReadSeconds,
  ]

  package nonisolated let thread: SerialThread = SerialThread("imports")
  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    thread.asUnownedSerialExecutor()
  }

  private let library: Library
  private let notices: Notices
  private let helperProgram: FilePath?
  private let didChange: @Sendable () -> Void
  private var running: [Int: Job] = [:]
  private var waiting: [Int: Request] = [:]
  private var watcher: FolderWatcher?
  private var isStarted: Bool = false
  private var isOutOfWatches: Bool = false
  private var changedPaths: Set<FilePath> = []
  private var lastChangeNotice: Double = 0

  init(
    library: Library, notices: Notices, helperProgram: FilePath?,
    didChange: @escaping @Sendable () -> Void
  ) {
    (self.library, self.notices, self.helperProgram, self.didChange) = (
      library, notices, helperProgram, didChange
    )
  }

  private var sources: [Source] { (try? library.read { try $0.sources.all() }) ?? [] }

  /// Catches up with what happened while the player was not running, and follows changes from then on.
  func start(watching: Bool) {
    isStarted = watching
    if watching {
      watcher = FolderWatcher { [weak self] paths in
        self?.send { $0.noteChanges(at: paths ?? $0.sources.map(\.path)) }
      }
      if watcher == nil { fallBackOnRescans() }
    }
    for source in sources where watching || source.isUnfinished { scan(source, quietly: true) }
  }

  @discardableResult
  func scan(_ source: Source, targets: [FilePath]? = nil, quietly: Bool = false) -> Outcome {
    let outcome = Outcome()
    if running[source.id]?.isHung == true {
      outcome.resolve(
        .success(Scan.Status(warnings: ["\(source.path) is offline. It is not responding"])))
      return outcome
    }
    var request =
      waiting[source.id] ?? Request(source: source, targets: [], isQuiet: true, outcomes: [])
    (request.source, request.isQuiet) = (source, request.isQuiet && quietly)
    // A source that was offline, or has not been scanned to the end, is looked at whole.
    request.targets +=
      source.isOffline || source.isUnfinished ? [source.path] : targets ?? [source.path]
    request.outcomes.append(outcome)
    waiting[source.id] = request
    startNext(for: source.id)
    return outcome
  }

  /// Gives whether there was anything to cancel.
  @discardableResult
  func cancel(source: Int? = nil) -> Bool {
    for (id, request) in waiting where source ?? id == id {
      for outcome in request.outcomes { outcome.resolve(.failure(Failure.cancelled)) }
      waiting[id] = nil
    }
    let jobs = running.filter { source ?? $0.key == $0.key }.values
    for job in jobs { job.scan.status.withLock { $0.isCancelled = true } }
    return !jobs.isEmpty
  }

  /// Rescans some paths soon, together with others that change meanwhile.
  func noteChanges(at paths: [FilePath]) {
    changedPaths.formUnion(paths)
    guard !changedPaths.isEmpty, !thread.isScheduled("changes") else { return }
    send("changes", after: 0.8) { actor in
      for source in actor.sources {
        let targets = actor.changedPaths.filter(source.path.contains)
        if !targets.isEmpty {
          actor.scan(source, targets: targets.count > 500 ? nil : Array(targets), quietly: true)
        }
      }
      actor.changedPaths = []
    }
  }

  private func startNext(for id: Int) {
    guard running[id] == nil, let request = waiting.removeValue(forKey: id) else { return }
    let all = Set(request.targets)
    let outermost = all.filter { target in
      target == "/"
        || !sequence(first: target.parent) { $0 == "/" ? nil : $0.parent }.contains(
          where: all.contains)
    }
    let scan = Scan(
      request.source, targets: outermost.sorted(), library: library, helperProgram: helperProgram
    ) {
      [watcher] folder in
      if watcher?.watch(folder) == false { self.send { $0.fallBackOnRescans() } }
    }
    running[id] = Job(scan: scan, request: request)
    Thread.detach("scan", background: true) { [library] in
      let result = Result { try scan.run() }
      if scan.status.current.progress.done > 1000 { library.releaseMemory() }
      self.send { $0.finish(id, result: result) }
    }
    review()
  }

  /// Tells how the scans are going, a few times a second while there are any.
  private func review() {
    for (id, job) in running {
      let status = job.scan.status.current
      let isHung = Clock.now - status.heartbeat > Self.hungSeconds[status.progress.work] ?? 0
      running[id]?.isHung = isHung
      if isHung, !job.isHung { giveUp(on: id) }
      notices.report(
        isHung || (job.request.isQuiet && status.progress.work == .scanning)
          ? nil : status.progress, for: "scan \(id)")
      if status.hasChangedLibrary, Clock.now - lastChangeNotice > 1 {
        job.scan.status.withLock { $0.hasChangedLibrary = false }
        lastChangeNotice = Clock.now
        notices.post(.libraryChanged(.everything))
      }
    }
    if !running.isEmpty {
      send("review", after: running.values.allSatisfy(\.isHung) ? 5 : 0.2) { $0.review() }
    }
  }

  private func giveUp(on id: Int) {
    guard let job = running[id] else { return }
    _ = try? library.write { try $0.sources.setProblem("It is not responding", of: id) }
    var status = job.scan.status.current
    status.warnings.append("\(job.scan.source.path) is offline. It is not responding")
    for outcome in job.request.outcomes + (waiting[id]?.outcomes ?? []) {
      outcome.resolve(.success(status))
    }
    notices.post(.libraryChanged(.everything))
    notices.post(.message(status.warnings.last ?? "", isError: true))
  }

  private func finish(_ id: Int, result: Result<Void, any Error>) {
    guard let job = running.removeValue(forKey: id) else { return }
    let status = job.scan.status.current
    let hasChanged = status.hasChangedLibrary || status.progress.work == .importing
    if hasChanged || !job.request.isQuiet { notices.post(.libraryChanged(.everything)) }
    notices.report(nil, for: "scan \(id)")
    if case .failure(let error) = result, Failure(error).kind != .cancelled {
      notices.post(.message(Failure(error).message, isError: true))
    } else if let warning = status.warnings.first, hasChanged || !job.request.isQuiet {
      notices.post(.message(warning, isError: true))
    } else if status.counts.added + status.counts.updated > 0
      || (!job.request.isQuiet && status.counts != ImportCounts())
    {
      notices.post(.message(status.counts.summary, isError: false))
    }
    if hasChanged { didChange() }
    for outcome in job.request.outcomes { outcome.resolve(result.map { status }) }
    startNext(for: id)
    // Nothing can be watched where a drive is missing, so it is looked for now and then.
    guard isStarted, !thread.isScheduled("offline"), sources.contains(where: \.isOffline) else {
      return
    }
    send("offline", after: 5) { actor in
      for source in actor.sources where source.isOffline { actor.scan(source, quietly: true) }
    }
  }

  private func fallBackOnRescans() {
    guard !isOutOfWatches else { return }
    isOutOfWatches = true
    let advice =
      "Out of inotify watches, so sources are rescanned every 5 minutes. Raise fs.inotify.max_user_watches."
    notices.post(.message(advice, isError: true))
    rescanLater()
  }

  private func rescanLater() {
    send("rescan", after: 300) { actor in
      for source in actor.sources { actor.scan(source, quietly: true) }
      actor.rescanLater()
    }
  }
}
