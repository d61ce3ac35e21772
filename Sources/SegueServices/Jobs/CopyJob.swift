import SegueCore
import SegueMedia
import SegueSources
import SegueStore
import SegueSystem

/// Copies the songs of one source that are wanted offline and are not up to date.
final class CopyJob: Job {
  /// A file that changes during each of these is still being written, and waits for the next sync.
  private static let attempts: Int = 5

  /// What could not be copied. A cancelled job has copied less, and has not failed.
  let result: Promise<[Failure]> = Promise()

  private let source: SourceID
  private let library: Library
  private let folders: Folders
  private let access: SourceAccess
  private let notices: Notices
  private let failures: Monitor<[Failure]> = Monitor([])

  init(
    from source: SourceID, library: Library, folders: Folders, access: SourceAccess,
    notices: Notices
  ) {
    self.source = source
    self.library = library
    self.folders = folders
    self.access = access
    self.notices = notices
  }

  var lane: Lane { .copies(from: source) }

  func run(_ control: JobControl) throws {
    guard try !due().isEmpty else { return }
    let lock = try control.waitForLock(on: folders.data / FilePath(".copies-\(source)"))
    defer { withExtendedLifetime(lock) {} }
    // Another process may have made some of them meanwhile.
    let due = try due()
    defer { notices.post(.libraryChanged(.offlineCopies)) }
    try control.begin(.copying, total: due.count)
    let thread = SerialThread("copy", background: true)
    for copy in due {
      try control.advance(at: copy.original.path)
      do {
        try makeOnceSettled(copy, on: thread, control: control)
      } catch {
        let failure = Failure(error)
        if failure.kind == .cancelled { throw failure }
        // With a full disk or a mount that hangs, the next would fail too.
        if failure.kind == .storage || failure.kind == .notResponding {
          throw failure.about("Copying stopped at \(copy.original)")
        }
        failures.withLock { $0.append(failure.about("Cannot copy \(copy.original)")) }
      }
      try control.advance(by: 1)
    }
  }

  func end(_ ending: JobEnding) {
    var all = failures.current
    if case .failed(let failure) = ending { all.append(failure) }
    if let summary = Failure(summarising: all) { notices.report(summary) }
    result.resolve(.success(all))
  }

  private func due() throws -> [CopyRepository.Due] {
    try library.read { try $0.copies.due() }.filter { $0.source == source }
  }

  /// Begins again when the file changes under it, as when its tags are being written.
  private func makeOnceSettled(
    _ copy: CopyRepository.Due, on thread: SerialThread, control: JobControl
  ) throws {
    for _ in 1..<Self.attempts {
      do {
        return try make(copy, on: thread, control: control)
      } catch let failure as Failure where failure == .changedWhileCopied {
        continue
      }
    }
    try make(copy, on: thread, control: control)
  }

  private func make(_ copy: CopyRepository.Due, on thread: SerialThread, control: JobControl) throws
  {
    let wanted = try library.read {
      try $0.copies.wantedSongs(of: copy.asset).first.flatMap($0.songs.song)
    }
    guard let asset = wanted?.asset else { return }
    let path = copy.asset.offlineCopy(in: folders.offlineCopies)
    let made = try control.supervise(on: thread, patience: Limits.hungReadSeconds) { [self] step in
      let original = try access.open(asset)
      let current = try recognise(original, as: copy)
      return (copy: current, size: try write(original, of: current, to: path, control: step))
    }
    guard let made else { throw Failure.notResponding }
    let isStillWanted = try library.write { try $0.copies.markCopied(made.copy, bytes: made.size) }
    if !isStillWanted { FileSystem.remove(path) }
  }

  /// A file that has changed since its last scan may be another song by now, as on another drive.
  private func recognise(_ original: any ByteSource, as copy: CopyRepository.Due) throws
    -> CopyRepository.Due
  {
    guard let opened = original as? FileSource, let path = copy.original.filePath,
      opened.stamp.modified != copy.modified
    else { return copy }
    let file = try access.read(path)
    let renewed = try library.write { try $0.copies.renew(copy, from: file) }
    notices.post(.libraryChanged(.songs))
    guard let renewed else { throw Failure.nameIsTaken }
    return renewed
  }

  /// Gives the size of the copy.
  private func write(
    _ original: any ByteSource, of copy: CopyRepository.Due, to path: FilePath, control: JobControl
  ) throws -> Int {
    guard !original.isLive else { throw Failure("It is a broadcast, which has no end") }
    guard try !WebPlaylist.begins(original.bytes(WebPlaylist.headSize, at: 0)) else {
      throw Failure("It is a playlist or an HLS stream, not one file of sound")
    }
    try FileSystem.makeFolders(path.parent)
    var size = 0
    try FileSystem.replace(path) { draft, _ in
      size = try FileCopy(original: original, location: copy.original).fill(draft, control: control)
    }
    return size
  }
}

extension Failure {
  static let nameIsTaken: Failure = Failure("Another song's file has taken its name")
}
