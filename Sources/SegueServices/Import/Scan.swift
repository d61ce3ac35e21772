import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// One pass over a source, or over some paths in it: first the paths are indexed, then new and changed files are read.
final class Scan: Sendable {
  struct Status: Sendable {
    var progress: Progress = Progress(.scanning)
    var counts: ImportCounts = ImportCounts()
    var warnings: [String] = []
    var hasChangedLibrary: Bool = false
    var isCancelled: Bool = false
    /// When it last got anywhere, by which a hung mount is told from a slow one.
    var heartbeat: Double = Clock.now
  }

  /// Files of one folder that are to be read.
  private struct Batch: Sendable {
    var folder: FilePath
    var files: [(id: Int, name: FilePath, stamp: FileStamp?)]
  }

  let source: Source
  let targets: [FilePath]
  let status: Monitor<Status> = Monitor(Status())
  private let library: Library
  private let helperProgram: FilePath?
  private let watch: @Sendable (FilePath) -> Void

  init(
    _ source: Source, targets: [FilePath], library: Library, helperProgram: FilePath?,
    watch: @escaping @Sendable (FilePath) -> Void
  ) {
    (self.source, self.targets, self.library, self.helperProgram, self.watch) = (
      source, targets, library, helperProgram, watch
    )
  }

  func run() throws {
    let lock = try File.writable(library.path.parent / FilePath(".scan-\(source.id)"))
    while !lock.tryLock() {
      try beat { _ in }
      Clock.sleep(0.05)
    }
    defer { withExtendedLifetime(lock) {} }
    let (sources, chosen) = try library.read {
      (try $0.sources.all(), try $0.sources.chosen(in: source))
    }
    guard let stored = sources.first(where: { $0.id == source.id && $0.path == source.path }) else {
      return
    }
    if let problem = Self.problem(reaching: source.path) {
      return try setProblem(problem, was: stored.problem)
    }
    let isWhole = targets.contains(source.path)
    guard let batches = try indexPaths(chosen: chosen, roots: sources.map(\.realPath)) else {
      return try setProblem("It is empty: is its drive mounted?", was: stored.problem)
    }
    try setProblem(nil, was: stored.problem)
    if isWhole, stored.isUnfinished {
      try library.write(durable: false) { try $0.files.markUnlisted(of: source.id) }
    }
    try read(batches)
    if isWhole { try library.write { try $0.sources.markSynced(source.id) } }
  }

  private static func problem(reaching path: FilePath) -> String? {
    do {
      if try FileSystem.status(path).isFolder { _ = try File(path) }
      return nil
    } catch {
      return Failure(error).message
    }
  }

  private func setProblem(_ problem: String?, was old: String?) throws {
    if let problem {
      status.withLock { $0.warnings.append("\(source.path) is offline. \(problem)") }
    }
    guard problem != old else { return }
    try library.write { try $0.sources.setProblem(problem, of: source.id) }
    status.withLock { $0.hasChangedLibrary = true }
  }

  private func beat(_ change: (inout Status) -> Void) throws {
    try status.withLock { status in
      change(&status)
      status.heartbeat = Clock.now
      if status.isCancelled { throw Failure.cancelled }
    }
  }

  /// Brings the path index up to date and gives what must be read. Nil if every file has gone at once, as they do
  /// when a drive is not mounted; then nothing is marked.
  private func indexPaths(chosen: Set<FilePath>, roots: [FilePath]) throws -> [Batch]? {
    var unseen = try library.read { database in
      try targets.reduce(into: [FilePath: Int]()) {
        $0.merge(try database.files.folders(of: source.id, below: $1)) { $1 }
      }
    }
    var (batches, gone, found) = ([Batch](), [(id: Int, path: FilePath)](), 0)
    try Pipeline.run(producers: 1, batchWeight: 12000) { [self] emit in
      var walker = FolderWalker(source: source, roots: roots, chosen: chosen, willList: watch) {
        warning in
        self.status.withLock { $0.warnings.append(warning) }
      }
      for target in targets {
        try walker.walk(target) { listing in
          try beat {
            ($0.progress.done, $0.progress.current) = (
              $0.progress.done + listing.files.count, listing.path
            )
          }
          try emit(listing, listing.files.count + 1)
        }
      }
    } consume: { (listings: [FolderListing]) in
      for (listing, known) in zip(listings, try record(listings, folders: &unseen)) {
        var (batch, counts) = (Batch(folder: listing.path, files: []), ImportCounts())
        let isChosen = sequence(first: listing.path) { $0 == "/" ? nil : $0.parent }.contains(
          where: chosen.contains)
        for (name, stamp) in listing.files where isChosen || chosen.contains(listing.path / name) {
          guard let file = known[name] else { continue }
          if stamp == nil || file.stamp != stamp {
            batch.files.append((file.id, name, stamp))
          } else if file.isSkipped {
            counts.skipped += 1
          } else {
            counts.unchanged += 1
          }
        }
        if listing.only != nil || known.count > listing.files.count {
          let present = Set(listing.files.map(\.name))
          gone += known.filter { !present.contains($0.key) && listing.only ?? $0.key == $0.key }.map
          {
            ($0.value.id, listing.path / $0.key)
          }
        }
        if batches.last?.folder == batch.folder {
          batches[batches.count - 1].files += batch.files
        } else if !batch.files.isEmpty {
          batches.append(batch)
        }
        found += listing.files.count
        try beat { $0.counts += counts }
      }
    }
    return try forget(gone, folders: unseen, isAnyFound: found > 0) ? batches : nil
  }

  /// Adds what is new to the path index, and gives all the files that it then has for each listing's folder.
  private func record(_ listings: [FolderListing], folders unseen: inout [FilePath: Int]) throws
    -> [[FilePath:
    IndexedFile]]
  {
    var ids = listings.map { $0.only == nil ? unseen.removeValue(forKey: $0.path) : nil }
    var known = try library.read { database in
      try listings.indices.map { index in
        if listings[index].only != nil {
          ids[index] = try database.files.folder(listings[index].path, source: source.id)
        }
        return try ids[index].map(database.files.files) ?? [:]
      }
    }
    let additions = listings.indices.map { index in
      (index: index, names: listings[index].files.map(\.name).filter { known[index][$0] == nil })
    }
    .filter { !$0.names.isEmpty || (ids[$0.index] == nil && listings[$0.index].only == nil) }
    guard !additions.isEmpty else { return known }
    let added = try library.write(durable: false) { database in
      guard try database.sources.all().contains(where: { $0.id == source.id }) else {
        throw Failure.cancelled
      }
      return try database.files.addFiles(
        additions.map {
          (
            try ids[$0.index]
              ?? database.files.addFolder(listings[$0.index].path, source: source.id),
            listings[$0.index].path, $0.names
          )
        })
    }
    for (addition, files) in zip(additions, added) {
      known[addition.index].merge(zip(addition.names, files)) { $1 }
    }
    return known
  }

  /// Marks what has gone as missing, unless that is everything the source had.
  private func forget(
    _ files: [(id: Int, path: FilePath)], folders: [FilePath: Int], isAnyFound: Bool
  ) throws -> Bool {
    let (gone, isEverything) = try library.read { database in
      let gone =
        try files
        + folders.flatMap { path, id in
          try database.files.files(in: id).map { (id: $0.value.id, path: path / $0.key) }
        }
      return (
        gone,
        try !isAnyFound && database.sources.hasSongs(source.id)
          && database.files.count(in: source.id) <= gone.count
      )
    }
    guard !isEverything else { return false }
    guard !gone.isEmpty || !folders.isEmpty else { return true }
    for part in gone.chunks(of: 2000) {
      try library.write(durable: false) { try $0.files.markGone(Array(part)) }
    }
    try library.write(durable: false) { try $0.files.remove(folders: Array(folders.values)) }
    try beat { $0.hasChangedLibrary = true }
    return true
  }

  private func read(_ folders: [Batch]) throws {
    let total = folders.reduce(0) { $0 + $1.files.count }
    guard total > 0 else { return }
    let pending = Monitor(
      Array(
        folders.flatMap { batch in
          batch.files.chunks(of: 200).map { Batch(folder: batch.folder, files: Array($0)) }
        }
        .reversed()))
    let started = Clock.now
    try beat { ($0.progress.work, $0.progress.done, $0.progress.total) = (.importing, 0, total) }
    let moves = try MoveFinder(library: library, source: source)
    // Each commit rewrites pages all over the indexes, so a larger import commits more songs at a time.
    try Pipeline.run(producers: 2, batchWeight: (total / 8).clamped(to: 1000...16000)) {
      [self] emit in
      let reader = SongReader(helper: MediaHelper(program: helperProgram))
      while let batch = pending.withLock({ $0.popLast() }) {
        let files = batch.files.map { (path: batch.folder / $0.name, stamp: $0.stamp) }
        let results = try reader.read(files) { path in
          try beat { ($0.progress.current, $0.progress.done) = (path, $0.progress.done + 1) }
        }
        let readings = try zip(batch.files, results).map { entry, result in
          switch result {
          case .success(let file):
            FileReading(fileID: entry.id, file: file, kinship: try moves.kinship(of: file))
          case .failure(let failure):
            FileReading(
              fileID: entry.id, path: batch.folder / entry.name, stamp: entry.stamp,
              failure: failure)
          }
        }
        try emit(readings, readings.count)
      }
    } consume: { (folders: [[FileReading]]) in
      let counts = try library.write(durable: false) {
        try $0.imports.save(folders, source: source.id)
      }
      status.withLock { status in
        status.counts += counts
        (status.progress.perSecond, status.hasChangedLibrary, status.heartbeat) = (
          Double(status.progress.done) / (Clock.now - started), true, Clock.now
        )
      }
    }
  }
}
