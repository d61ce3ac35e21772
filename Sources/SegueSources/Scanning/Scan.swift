import SegueCore
import SegueStore
import SegueSystem

/// What a scan has done so far.
package struct ScanReport: Sendable {
  package var counts: ImportCounts = ImportCounts()
  package var warnings: [ScanWarning] = []
  package var hasChangedLibrary: Bool = false
  package var isSourceOffline: Bool = false
  /// These are left for the caller to read, as they may name anything that can be played.
  package var changedPlaylists: [ChangedPlaylist] = []

  package init() {}
}

package enum ScanWarning: Equatable, Sendable {
  /// The path is that of a source, or of a volume in one.
  case offline(FilePath, problem: String)
  /// Something in the source was left out, for the reason that its catalog gives.
  case leftOut(String)

  package var text: String {
    switch self {
    case .offline(let path, let problem): "\(path) is offline. \(problem)"
    case .leftOut(let reason): reason
    }
  }
}

/// One pass over a source, or over some paths in it. First the path index is brought up to date,
/// and then the files that are new or changed are read.
package final class Scan: Sendable {
  static let emptiness: String = "It is empty: is its drive mounted?"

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
    let lockPath = library.path.parent / FilePath(".scan-\(source.id.rawValue)")
    let lock = try control.waitForLock(on: lockPath)
    defer { withExtendedLifetime(lock) {} }

    guard let before = try library.read({ try $0.sources.current(source) }) else { return }
    if let problem = catalog.problem() { return try setProblem(problem) }

    let rootIdentity = catalog.rootIdentity
    let volumes = try VolumeSurvey(of: targets, in: source, catalog: catalog, library: library)
    let survey = try list(targets, control: control)
    guard catalog.rootIdentity == rootIdentity else {
      return try setProblem(catalog.problem() ?? "Its drive came or went while it was scanned")
    }
    if try survey.looksUnmounted() {
      let isSameRoot = rootIdentity != nil && rootIdentity == before.rootIdentity
      if isSameRoot, try !volumes.isAnyAway() { try passSongsToHeirs(isEmptied: true) }
      // All its songs may have been moved to another source.
      if try survey.looksUnmounted() { return try setProblem(Self.emptiness) }
    }
    try forgetWhatHasGone(by: survey, volumes: volumes)
    try setProblem(nil)

    let isWhole = targets.contains(source.path)
    if isWhole, before.isUnfinished {
      try library.write(durable: false) { try $0.files.markUnlisted(of: source.id) }
    }
    try read(survey.changed, control: control)
    // This also catches up with a scan that was killed just here.
    if isWhole || report.hasChangedLibrary { try passSongsToHeirs(isEmptied: false) }
    tally.withLock { $0.changedPlaylists = survey.changedPlaylists }
    if isWhole {
      try library.write { try $0.sources.markSynced(source.id, rootIdentity: rootIdentity) }
    }
  }

  /// Adds to the report what came of its `changedPlaylists`.
  package func notePlaylistsChanged(skipped: Int) {
    tally.withLock { $0.counts.skipped += skipped }
    noteChange()
  }

  private func forgetWhatHasGone(by survey: Survey, volumes: VolumeSurvey) throws {
    let (away, haveVolumesChanged) = try volumes.conclude(listed: survey.volumes)
    for volume in away {
      if let problem = volume.problem { warn(.offline(volume.path, problem: problem)) }
    }
    if try survey.forgetWhatHasGone(sparing: away) || haveVolumesChanged { noteChange() }
  }

  private func passSongsToHeirs(isEmptied: Bool) throws {
    let found = try library.read { try $0.heirs.find(in: source.id, isEmptied: isEmptied) }
    guard !found.isEmpty else { return }
    let count = try library.write { try $0.heirs.passOn(found) }
    guard count > 0 else { return }
    tally.withLock { $0.counts.updated += count }
    noteChange()
  }

  private func list(_ targets: [FilePath], control: JobControl) throws -> Survey {
    let survey = try Survey(of: targets, in: source, library: library)
    let pipeline = Pipeline<FolderListing>(batchWeight: Self.listingBatch)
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
    try library.write(durable: false) { try $0.assets.indexPrints() }
  }

  private func setProblem(_ problem: String?) throws {
    if let problem { warn(.offline(source.path, problem: problem)) }
    tally.withLock { $0.isSourceOffline = problem != nil }
    // A slow scan has been given up on meanwhile, and its source marked as not responding.
    guard try library.read({ try $0.sources.current(source)?.problem }) != problem else { return }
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
