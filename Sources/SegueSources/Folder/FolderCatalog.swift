import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// Lists and reads a source that is a folder, or a single file, on any file system.
struct FolderCatalog: Sendable {
  /// A larger folder is read in parts, so that few of its files are in memory at once.
  private static let filesReadTogether: Int = 200
  private static let filesSavedTogether: ClosedRange<Int> = 1000...16000

  private static let unmounted: String = "Its drive is not mounted"

  let source: Source
  let library: Library
  let helperProgram: FilePath?
  let watcher: FolderWatcher?

  /// Why the source cannot be reached now, if it cannot.
  func problem() -> String? {
    do {
      if try FileSystem.status(source.path).isFolder { _ = try File(source.path) }
      return nil
    } catch {
      return Failure(error).message
    }
  }

  /// It changes when the source's root is no longer the same folder, as after an unmount.
  var rootIdentity: Int? { FileSystem.statusIfReachable(source.path)?.identity.number }

  /// Why a volume that an earlier scan has listed is away, if it is.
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
    case .link: return children.isEmpty ? FolderScan.emptiness : nil
    case .mountPoint:
      if FileSystem.isMountPoint(volume.path) {
        return children.isEmpty ? FolderScan.emptiness : nil
      }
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

  /// Lists the audio files at or below some paths, without opening any. The `chosen` paths were
  /// named outright, so they are listed even where they would be passed over.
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

  /// Reads files, many at once, and advances `control` at each. `save` is called on the caller's
  /// thread, with the readings in groups that each lie in one folder.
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
    let reader = SongReader(helper: MediaHelper(program: helperProgram), givesWay: true)
    let moves = try MoveFinder(library: library, source: source)

    // Each commit rewrites pages all over the indexes, so a larger import commits more at a time.
    let total = folders.reduce(0) { $0 + $1.files.count }
    let batch = (total / 8).clamped(to: Self.filesSavedTogether)
    let pipeline = Pipeline<[FileReading]>(batchWeight: batch)
    let finish: @Sendable (ChangedFiles, SongReader.Results) throws -> Void = { group, results in
      let songs = try readings(of: group, from: results, moves: moves)
      let sheets = try checkSheets(in: group, beside: results, with: reader, control: control)
      try pipeline.emit(songs + sheets, weight: group.files.count)
    }
    try pipeline.run(
      produce: {
        try reader.read(
          groupCount: groups.count,
          group: { groups[$0].forReader },
          eachFile: { try control.advance(by: 1, at: $0) },
          finish: { try finish(groups[$0], $1) })
        for group in groups where group.audioFiles.isEmpty { try finish(group, []) }
      }, consume: save)
  }

  private func readings(
    of group: ChangedFiles, from results: SongReader.Results, moves: MoveFinder
  ) throws -> [FileReading] {
    try zip(group.audioFiles, results).map { entry, result in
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
  }

  /// A cue sheet gives no song of its own, but may have a fault to report.
  private func checkSheets(
    in group: ChangedFiles,
    beside results: SongReader.Results,
    with reader: SongReader,
    control: JobControl
  ) throws -> [FileReading] {
    try group.files.filter(\.name.isCueSheet).map { entry in
      let path = group.folder / entry.name
      try control.advance(by: 1, at: path)
      let known = results.compactMap { result -> SongFile? in
        guard case .success(let file) = result else { return nil }
        return file
      }
      do {
        _ = try reader.files(ofSheet: path, known: known)
        return group.reading(of: entry, failure: nil)
      } catch {
        return group.reading(of: entry, failure: Failure(error))
      }
    }
  }
}

extension ChangedFiles {
  fileprivate var audioFiles: [File] { files.filter { !$0.name.isCueSheet } }

  fileprivate var forReader: SongReader.Group {
    SongReader.Group(audioFiles.map { (path: folder / $0.name, stamp: $0.stamp) }, near: sheets)
  }

  /// For a file that gives no song.
  fileprivate func reading(of file: File, failure: Failure?) -> FileReading {
    let path = folder / file.name
    let stamp = sheets.stamp(of: file.name, being: file.stamp)
    guard let failure else { return FileReading(id: file.id, passingOver: path, stamp: stamp) }
    return FileReading(id: file.id, path: path, stamp: stamp, failure: failure)
  }
}
