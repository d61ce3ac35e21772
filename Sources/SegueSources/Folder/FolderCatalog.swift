import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// A source that is a folder, or a single file, on any file system.
struct FolderCatalog: Catalog {
  private static let readingThreads: Int = 2
  /// A larger folder is shared among the threads.
  private static let filesReadTogether: Int = 200
  private static let filesSavedTogether: ClosedRange<Int> = 1000...16000

  private static let unmounted: String = "Its drive is not mounted"

  let source: Source
  let library: Library
  let helperProgram: FilePath?
  let watcher: FolderWatcher?

  func problem() -> String? {
    do {
      if try FileSystem.status(source.path).isFolder { _ = try File(source.path) }
      return nil
    } catch {
      return Failure(error).message
    }
  }

  var rootIdentity: Int? { FileSystem.statusIfReachable(source.path)?.identity.number }

  func problem(of volume: Volume) throws -> String? {
    let children: [FilePath]
    do {
      let entry = try FileSystem.statusIfPresent(volume.path, followingLinks: false)
      // A desktop removes a drive's mount point with the drive. All else has been deleted.
      guard entry != nil else { return volume.kind == .mountPoint ? Self.unmounted : nil }
      children = try FileSystem.children(of: volume.path).map(\.name).filter { !$0.isHidden }
    } catch {
      return Failure(error).message
    }
    switch volume.kind {
    case .unreadable: return nil
    case .link: return children.isEmpty ? Scan.emptiness : nil
    case .mountPoint:
      if FileSystem.isMountPoint(volume.path) { return children.isEmpty ? Scan.emptiness : nil }
      // Its music may have been copied to where it was mounted. Stray files are not that.
      return try hasSongs(among: children, in: volume.path) ? nil : Self.unmounted
    }
  }

  /// Whether the drive that a path lies on is there now, whatever the last scan found.
  func hasDrive(of path: FilePath) throws -> Bool {
    let children: [FilePath]
    do {
      children = try FileSystem.children(of: source.path).map(\.name)
    } catch {
      // What cannot be listed is not there.
      return false
    }
    guard try hasSongs(among: children, in: source.path) else { return false }
    return try library.read { try $0.volumes.all(below: source.path) }
      .filter { $0.path.contains(path) }
      .allSatisfy { try problem(of: $0) == nil }
  }

  private func hasSongs(among names: [FilePath], in folder: FilePath) throws -> Bool {
    try library.read { database in
      try names.contains { try database.assets.hasImported(below: folder / $0) }
    }
  }

  func list(
    _ targets: [FilePath],
    chosen: Set<FilePath>,
    warn: @escaping (String) -> Void,
    visit: (FolderListing) throws -> Void
  ) throws {
    var walker = FolderWalker(root: source.path, realRoot: source.realPath, chosen: chosen)
    walker.covered = try library.read { try $0.sources.all() }.map(\.realPath)
    walker.watcher = watcher
    walker.warn = warn
    walker.sheetFinder = SheetFinder()
    for target in targets {
      try walker.walk(target, visit: visit)
    }
  }

  func read(
    _ folders: [ChangedFiles],
    control: JobControl,
    save: ([[FileReading]]) throws -> Void
  ) throws {
    let groups = folders.flatMap { changed in
      changed.files.chunks(of: Self.filesReadTogether).map { files in
        ChangedFiles(folder: changed.folder, sheets: changed.sheets, files: Array(files))
      }
    }
    let unread = Monitor(groups[...])
    let moves = try MoveFinder(library: library, source: source)

    // Each commit rewrites pages all over the indexes, so a larger import commits more at a time.
    let total = folders.reduce(0) { $0 + $1.files.count }
    let batch = (total / 8).clamped(to: Self.filesSavedTogether)
    let pipeline = Pipeline<[FileReading]>(producers: Self.readingThreads, batchWeight: batch)
    try pipeline.run(
      produce: {
        let reader = SongReader(helper: MediaHelper(program: helperProgram))
        while let group = unread.withLock({ $0.popFirst() }) {
          let readings = try read(group, with: reader, moves: moves, control: control)
          try pipeline.emit(readings, weight: readings.count)
        }
      }, consume: save)
  }

  func open(_ location: Location) throws -> any ByteSource {
    try location.openToReadWhole()
  }

  private func read(
    _ group: ChangedFiles,
    with reader: SongReader,
    moves: MoveFinder,
    control: JobControl
  ) throws -> [FileReading] {
    let audio = group.files.filter { !$0.name.isCueSheet }
    let files = audio.map { (path: group.folder / $0.name, stamp: $0.stamp) }
    let results = try reader.read(files, near: group.sheets) { try control.advance(by: 1, at: $0) }
    var readings = try zip(audio, results).map { entry, result in
      switch result {
      case .success(var file):
        let stamp = group.sheets.stamp(of: entry.name, being: file.stamp)
        if file.isVideo, !entry.isChosen {
          return FileReading(id: entry.id, passingOver: file.path, stamp: stamp)
        }
        file.guessMissingTags(below: source.path)
        let kinship = try moves.kinship(of: file)
        return FileReading(id: entry.id, file: file, stamp: stamp, kinship: kinship)
      case .failure(let failure):
        return group.reading(of: entry, failure: failure)
      }
    }
    for entry in group.files where entry.name.isCueSheet {
      try control.advance(by: 1, at: group.folder / entry.name)
      do {
        _ = try reader.files(ofSheet: group.folder / entry.name)
        readings.append(group.reading(of: entry, failure: nil))
      } catch {
        readings.append(group.reading(of: entry, failure: Failure(error)))
      }
    }
    return readings
  }
}

extension ChangedFiles {
  /// For a file that gives no song.
  fileprivate func reading(of file: File, failure: Failure?) -> FileReading {
    let path = folder / file.name
    let stamp = sheets.stamp(of: file.name, being: file.stamp)
    guard let failure else { return FileReading(id: file.id, passingOver: path, stamp: stamp) }
    return FileReading(id: file.id, path: path, stamp: stamp, failure: failure)
  }
}
