import SegueCore
import SegueSources
import SegueStore
import SegueSystem

/// A scan as a job. Until it starts, further requests for its source can join it.
final class ScanJob: Job {
  struct Request {
    var targets: [FilePath]
    /// Whether it shows only if it finds something to do.
    var isQuiet: Bool
  }

  private enum Phase {
    case waiting, started, dropped
  }

  private struct State {
    var request: Request
    var phase: Phase = .waiting
  }

  /// After reading this many files, the writer's caches are worth freeing.
  private static let manyFiles: Int = 1000

  let source: Source
  let scan: any Scan
  let result: Promise<ScanReport> = Promise()

  private let library: Library
  private let playlists: FollowedPlaylists
  private let state: Monitor<State>
  private let didEnd: @Sendable (ScanJob, JobEnding) -> Void

  init(
    _ scan: any Scan,
    of source: Source,
    request: Request,
    playlists: FollowedPlaylists,
    didEnd: @escaping @Sendable (ScanJob, JobEnding) -> Void
  ) {
    self.scan = scan
    self.source = source
    self.playlists = playlists
    library = playlists.library
    self.didEnd = didEnd
    state = Monitor(State(request: request))
  }

  var lane: Lane { .scans(of: source.id) }
  var isQuiet: Bool { state.current.request.isQuiet }
  var hasStarted: Bool { state.current.phase == .started }

  /// False if it is too late.
  func join(_ request: Request) -> Bool {
    state.withLock { state in
      guard state.phase == .waiting else { return false }
      state.request.targets += request.targets
      state.request.isQuiet = state.request.isQuiet && request.isQuiet
      return true
    }
  }

  func run(_ control: JobControl) throws {
    let targets = state.withLock { state in
      state.phase = .started
      return Set(state.request.targets)
    }
    var filesRead = 0
    defer {
      if max(filesRead, control.progress?.done ?? 0) > Self.manyFiles { library.releaseMemory() }
    }
    let outermost = targets.filter { target in
      let isRoot = target == target.parent
      return isRoot || !target.parent.isAtOrBelow(anyOf: targets)
    }
    try scan.run(outermost.sorted(), control: control)
    filesRead = control.progress?.done ?? 0
    guard let ofFiles = scan as? FolderScan else { return }
    try playlists.update(after: ofFiles, of: source, control: control)
  }

  func end(_ ending: JobEnding) {
    state.withLock { state in
      if state.phase == .waiting { state.phase = .dropped }
    }
    didEnd(self, ending)
  }

  func shows(_ work: Progress.Work) -> Bool {
    work == .importing || !isQuiet
  }

  func patience(during work: Progress.Work) -> Double? {
    work == .scanning ? Limits.hungListingSeconds : Limits.hungReadSeconds
  }
}
