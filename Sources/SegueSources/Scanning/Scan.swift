import SegueCore
import SegueStore
import SegueSystem

/// What a scan has done so far.
package struct ScanReport: Sendable {
  package var counts: ImportCounts = ImportCounts()
  package var warnings: [ScanWarning] = []
  package var hasChangedLibrary: Bool = false

  package init() {}
}

package enum ScanWarning: Equatable, Sendable {
  case offline(source: FilePath, problem: String)
  /// Something in the source was left out, for the reason that its catalog gives.
  case leftOut(String)

  package var text: String {
    switch self {
    case .offline(let source, let problem): "\(source) is offline. \(problem)"
    case .leftOut(let reason): reason
    }
  }
}

/// One pass over a source, or over some paths in it. First the path index is brought up to date,
/// and then the files that are new or changed are read.
package final class Scan: Sendable {
  /// Files are listed this many to a transaction.
  private static let listingBatch: Int = 12000

  private let source: Source
  private let catalog: any Catalog
  private let library: Library
  private let didChangeLibrary: @Sendable () -> Void
  private let tally: Monitor<ScanReport> = Monitor(ScanReport())

  package init(
    of source: Source,
    through catalog: any Catalog,
    into library: Library,
    didChangeLibrary: @escaping @Sendable () -> Void = {}
  ) {
    self.source = source
    self.catalog = catalog
    self.library = library
    self.didChangeLibrary = didChangeLibrary
  }

  /// It may be read from any thread while the scan runs.
  package var report: ScanReport { tally.current }

  /// Scans what is at or below some paths, none of which may lie below another.
  package func run(_ targets: [FilePath], control: JobControl) throws {
    try control.begin(.scanning)
    let lock = try lockOutOtherProcesses(control: control)
    defer { withExtendedLifetime(lock) {} }

    guard let before = try library.read({ try $0.sources.current(source) }) else { return }
    if let problem = catalog.problem() {
      return try setProblem(problem, was: before.problem)
    }
    let survey = try list(targets, control: control)
    if try survey.looksUnmounted() {
      return try setProblem("It is empty: is its drive mounted?", was: before.problem)
    }
    if try survey.forgetWhatHasGone() { noteChange() }
    try setProblem(nil, was: before.problem)

    let isWhole = targets.contains(source.path)
    if isWhole, before.isUnfinished {
      try library.write(durable: false) { try $0.files.markUnlisted(of: source.id) }
    }
    try read(survey.changed, control: control)
    if isWhole {
      try library.write { try $0.sources.markSynced(source.id) }
    }
  }

  private func lockOutOtherProcesses(control: JobControl) throws -> File {
    let lock = try File.writable(library.path.parent / FilePath(".scan-\(source.id.rawValue)"))
    while !lock.tryLock() {
      try control.advance()
      Clock.sleep(0.05)
    }
    return lock
  }

  private func list(_ targets: [FilePath], control: JobControl) throws -> Survey {
    let survey = try Survey(of: targets, in: source, library: library)
    let pipeline = Pipeline<FolderListing>(producers: 1, batchWeight: Self.listingBatch)
    try pipeline.run { [self, chosen = survey.chosen] in
      try catalog.list(targets, chosen: chosen, warn: { self.warn(.leftOut($0)) }) { listing in
        try control.advance(by: listing.files.count, at: listing.path)
        try pipeline.emit(listing, weight: listing.files.count + 1)
      }
    } consume: { listings in
      let counts = try survey.take(listings)
      tally.withLock { $0.counts += counts }
      try control.advance()
    }
    return survey
  }

  private func read(_ folders: [ChangedFiles], control: JobControl) throws {
    let total = folders.reduce(0) { $0 + $1.files.count }
    guard total > 0 else { return }
    try control.begin(.importing, total: total)
    try catalog.read(folders, control: control) { groups in
      let counts = try library.write(durable: false) { try $0.imports.save(groups, in: source.id) }
      tally.withLock { $0.counts += counts }
      noteChange()
      try control.advance()
    }
  }

  private func setProblem(_ problem: String?, was old: String?) throws {
    if let problem { warn(.offline(source: source.path, problem: problem)) }
    guard problem != old else { return }
    try library.write { try $0.sources.setProblem(problem, of: source.id) }
    noteChange()
  }

  private func warn(_ warning: ScanWarning) {
    tally.withLock { $0.warnings.append(warning) }
  }

  private func noteChange() {
    tally.withLock { $0.hasChangedLibrary = true }
    didChangeLibrary()
  }
}
