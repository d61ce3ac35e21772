import SegueCore
import SegueStore
import SegueSystem

/// One pass that brings the library up to date with a source, of whichever kind.
package protocol Scan: Sendable {
  /// It may be read from any thread while the scan runs.
  var report: ScanReport { get }

  /// Scans what is at or below some paths, none of which may lie below another.
  func run(_ targets: [FilePath], control: JobControl) throws
}

/// What every kind of scan keeps count of.
struct ScanTally: Sendable {
  let report: Monitor<ScanReport> = Monitor(ScanReport())
  private let source: Source
  private let library: Library
  private let didChangeLibrary: @Sendable () -> Void

  init(of source: Source, in library: Library, didChangeLibrary: @escaping @Sendable () -> Void) {
    self.source = source
    self.library = library
    self.didChangeLibrary = didChangeLibrary
  }

  /// Waits for any other process's scan of the source. The turn lasts as long as the result is kept.
  func begin(_ control: JobControl) throws -> File {
    try control.begin(.scanning)
    return try control.waitForLock(on: library.path.parent / FilePath(".scan-\(source.id)"))
  }

  func setProblem(_ problem: String?) throws {
    if let problem { warn(.offline(source.path, problem: problem)) }
    report.withLock { $0.isSourceOffline = problem != nil }
    // A slow scan has been given up on meanwhile, and its source marked as not responding.
    guard try library.read({ try $0.sources.current(source)?.problem }) != problem else { return }
    try library.write { try $0.sources.setProblem(problem, of: source.id) }
    noteChange()
  }

  func warn(_ warning: ScanWarning) {
    report.withLock { $0.warnings.append(warning) }
  }

  func noteChange() {
    report.withLock { $0.hasChangedLibrary = true }
    didChangeLibrary()
  }
}
