import SegueCore
import SegueStore
import SegueSystem

/// One pass over a source of files, or over some paths in it. First the path index is brought up to
/// date, and then the files that are new or changed are read.
package final class FolderScan: Scan {
  static let emptiness: String = "It is empty: is its drive mounted?"

  /// Files are listed this many to a transaction.
  private static let listingBatch: Int = 12000

  private let source: Source
  private let catalog: FolderCatalog
  private let library: Library
  private let tally: ScanTally

  init(
    of source: Source,
    through catalog: FolderCatalog,
    into library: Library,
    didChangeLibrary: @escaping @Sendable () -> Void = {}
  ) {
    self.source = source
    self.catalog = catalog
    self.library = library
    tally = ScanTally(of: source, in: library, didChangeLibrary: didChangeLibrary)
  }

  package var report: ScanReport { tally.report.current }

  package func run(_ targets: [FilePath], control: JobControl) throws {
    let lock = try tally.begin(control)
    defer { withExtendedLifetime(lock) {} }

    guard let before = try library.read({ try $0.sources.current(source) }) else { return }
    if let problem = catalog.problem() { return try tally.setProblem(problem) }

    let rootIdentity = catalog.rootIdentity
    let volumes = try VolumeSurvey(of: targets, through: catalog)
    let survey = try list(targets, control: control)
    guard catalog.rootIdentity == rootIdentity else {
      return try tally.setProblem(
        catalog.problem() ?? "Its drive came or went while it was scanned")
    }
    if try survey.looksUnmounted() {
      let isSameRoot = rootIdentity != nil && rootIdentity == before.rootIdentity
      if isSameRoot, try !volumes.isAnyAway() { try passSongsToHeirs(isEmptied: true) }
      // All its songs may have been moved to another source.
      if try survey.looksUnmounted() { return try tally.setProblem(Self.emptiness) }
    }
    try forgetWhatHasGone(by: survey, volumes: volumes)
    try tally.setProblem(nil)

    let isWhole = targets.contains(source.path)
    if isWhole, before.isUnfinished {
      try library.write(durable: false) { try $0.files.markUnlisted(of: source.id) }
    }
    try read(survey.changed, control: control)
    // This also catches up with a scan that was killed just here.
    if isWhole || report.hasChangedLibrary { try passSongsToHeirs(isEmptied: false) }
    tally.report.withLock { $0.changedPlaylists = survey.changedPlaylists }
    if isWhole {
      try library.write { try $0.sources.markSynced(source.id, rootIdentity: rootIdentity) }
    }
  }

  /// Adds to the report what came of its `changedPlaylists`.
  package func notePlaylistsChanged(skipped: Int) {
    tally.report.withLock { $0.counts.skipped += skipped }
    tally.noteChange()
  }

  private func forgetWhatHasGone(by survey: Survey, volumes: VolumeSurvey) throws {
    let (away, haveVolumesChanged) = try volumes.conclude(listed: survey.volumes)
    for volume in away {
      if let problem = volume.problem { tally.warn(.offline(volume.path, problem: problem)) }
    }
    let hasAnyGone = try survey.forgetWhatHasGone(sparing: away)
    if hasAnyGone || haveVolumesChanged { tally.noteChange() }
  }

  private func passSongsToHeirs(isEmptied: Bool) throws {
    let found = try library.read { try $0.heirs.find(in: source.id, isEmptied: isEmptied) }
    guard !found.isEmpty else { return }
    let count = try library.write { try $0.heirs.passOn(found) }
    guard count > 0 else { return }
    tally.report.withLock { $0.counts.updated += count }
    tally.noteChange()
  }

  private func list(_ targets: [FilePath], control: JobControl) throws -> Survey {
    let survey = try Survey(of: targets, in: source, library: library)
    let pipeline = Pipeline<FolderListing>(batchWeight: Self.listingBatch)
    try pipeline.run { [self, chosen = survey.chosen] in
      let warn: (String) -> Void = { self.tally.warn(.leftOut($0)) }
      try catalog.list(targets, chosen: chosen, warn: warn) { listing in
        try control.advance(by: listing.files.count, at: listing.path)
        try pipeline.emit(listing, weight: listing.files.count + 1)
      }
    } consume: { listings in
      let counts = try survey.take(listings)
      tally.report.withLock { $0.counts += counts }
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
      tally.report.withLock { $0.counts += counts }
      tally.noteChange()
      try control.advance()
    }
    try library.write(durable: false) { try $0.assets.indexPrints() }
  }
}
