import SegueCore
import SegueStore
import SegueSystem

/// Takes the listener's orders for analysis, and keeps the library up to date with them.
final class Analyst: Sendable {
  private struct State {
    /// The running one first. At most one waits behind it.
    var jobs: [AnalysisJob] = []
    /// Whether the screen is to be told when the jobs are over.
    var owesReport: Bool = false
    var hasOffered: Bool = false
    var subscription: Notices.Subscription?
  }

  /// With no player to carry on, a command that imports waits for this many new songs at most.
  private static let songsWorthWaitingFor: Int = 200

  private let library: Library
  private let folders: Folders
  private let helperProgram: FilePath?
  private let jobs: JobRunner
  private let notices: Notices
  private let state: Monitor<State> = Monitor(State())

  init(
    library: Library, folders: Folders, helperProgram: FilePath?, jobs: JobRunner, notices: Notices
  ) {
    self.library = library
    self.folders = folders
    self.helperProgram = helperProgram
    self.jobs = jobs
    self.notices = notices
  }

  private var isDescribing: Bool { notices.progress.contains { $0.work == .analysing } }

  /// One that knows whether analysis is under way.
  func mixer(in database: Database) -> Mixer {
    Mixer(database: database, isDescribing: isDescribing)
  }

  func run(_ command: AnalysisCommand, console: Console) throws -> Reply {
    switch command {
    case .start(let kinds, let allowsDistant):
      try order(kinds, allowingDistant: allowsDistant, console: console)
      guard console.waits else {
        state.withLock { $0.owesReport = true }
        startJob()
        return Reply(.analysis(.started))
      }
      let counts = try finish(startJob(), console: console)
      return Reply(.analysis(.finished(counts))).with(json: counts)
    case .stop:
      try library.write { try $0.analyses.cancelOrders() }
      try jobs.cancel(.analysis)
      return Reply(.analysis(.stopped))
    }
  }

  /// Goes on with what an earlier run has left, and with every import from now on.
  func keepUp(on thread: SerialThread) {
    let subscription = notices.subscribe { [weak self] notice in
      guard case .libraryChanged(let changes) = notice else { return }
      guard changes.isSuperset(of: [.songs, .sources]) else { return }
      thread.perform { [weak self] in self?.catchUp() }
    }
    state.withLock { $0.subscription = subscription }
    catchUp()
  }

  /// For a process that ends with its command. Many songs are left for the player.
  func finishFewNewSongs(console: Console) throws {
    let dueCounts = try library.read { database in
      try database.analyses.orderedKinds().map { try database.analyses.due(for: $0).count }
    }
    guard let most = dueCounts.max(), (1...Self.songsWorthWaitingFor).contains(most) else { return }
    _ = try finish(startJob(), console: console)
  }

  /// Tells of analysis after a mix that had to go by tags. The screen asks, once in a run.
  func offer(console: Console) throws {
    guard !console.waits else {
      return console.warn("Mixes are better after \"segue analyse\", which learns how songs sound.")
    }
    let hasOffered = state.withLock { exchange(&$0.hasOffered, with: true) }
    guard !hasOffered, try !library.read({ try $0.analyses.isDeclined() }) else { return }
    let songs = try library.read { try $0.songs.count() }
    let question = Question(
      "Mixes are better by sound. Analyse your \(Wording.count(songs, "song"))?",
      yes: "Yes, in the background; no file is changed",
      command: .analysis(.start([.sound])))
    notices.post(.question(question))
  }
}

// MARK: - Orders

extension Analyst {
  private func order(_ kinds: [AnalysisKind], allowingDistant: Bool, console: Console) throws {
    var unread: [DistantPlace] = []
    for kind in kinds {
      let distant = try DistantPlace.waiting(for: kind, in: library)
      let allowed = allowingDistant ? distant.map(\.path) : []
      try library.write { try $0.analyses.order(kind, allowing: allowed) }
      let due = distant.filter { $0.songs > 0 }
      if !allowingDistant, !due.isEmpty { unread = due }
    }
    if !unread.isEmpty { askToRead(unread, for: kinds, console: console) }
  }

  private func askToRead(_ places: [DistantPlace], for kinds: [AnalysisKind], console: Console) {
    let names = places.map { $0.path.abbreviated(home: folders.home).description }
    let songs = Wording.count(places.map(\.songs).reduce(0, +), "song")
    let isWhole = kinds.contains(.loudness)
    let reading = isWhole ? "all of \(songs)" : "about 20 seconds each of \(songs)"
    let fact = "\(names.joined(separator: ", ")) \(names.count == 1 ? "is" : "are") on a network."
    guard !console.waits else {
      let command = "segue analyse \(isWhole ? "--loudness " : "")--distant"
      return console.warn("\(fact) To read \(reading) from there, run \"\(command)\".")
    }
    let question = Question(
      "\(fact) Analyse there too?", yes: "Yes, read \(reading)",
      command: .analysis(.start(kinds, allowsDistant: true)))
    notices.post(.question(question))
  }
}

// MARK: - Jobs

extension Analyst {
  private func catchUp() {
    do {
      if try !library.read({ try $0.analyses.orderedKinds() }).isEmpty { startJob() }
    } catch {
      notices.report(error)
    }
  }

  /// Gives the jobs after which all that is due now will be done.
  @discardableResult
  private func startJob() -> [AnalysisJob] {
    state.withLock { state in
      if state.jobs.last?.hasStarted == false { return state.jobs }
      let job = AnalysisJob(
        library: library, folders: folders, helperProgram: helperProgram, jobs: jobs,
        notices: notices
      ) { [weak self] in self?.conclude($0) }
      state.jobs.append(job)
      jobs.start(job)
      return state.jobs
    }
  }

  private func finish(_ started: [AnalysisJob], console: Console) throws -> AnalysisCounts {
    var counts = AnalysisCounts()
    for job in started {
      let report = try jobs.wait(for: job.result, console: console) { try jobs.cancel(.analysis) }
      for failure in report.failures { console.warn(failure.message) }
      counts.described += report.counts.described
      counts.measured += report.counts.measured
      counts.failed += report.counts.failed
      counts.waiting = report.counts.waiting
    }
    return counts
  }

  private func conclude(_ job: AnalysisJob) {
    let owesReport = state.withLock { state in
      state.jobs.removeAll { $0 === job }
      return state.owesReport
    }
    do {
      let counts = try job.result.wait().counts
      guard owesReport, counts.described + counts.measured + counts.failed > 0 else { return }
      state.withLock { $0.owesReport = !$0.jobs.isEmpty }
      let gain = counts.described > 0 ? ". The next mix will go by sound" : ""
      notices.post(.message(counts.summary + gain, isError: false))
    } catch {
      if Failure(error).kind != .cancelled { notices.report(error) }
    }
  }
}
