import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// Keeps offline copies in step with what the library says is wanted.
actor CopyActor: ThreadedActor {
  nonisolated let thread: SerialThread = SerialThread("copies", background: true)
  nonisolated var unownedExecutor: UnownedSerialExecutor { thread.asUnownedSerialExecutor() }
  /// Set from any thread to stop the copying that is going on.
  nonisolated let isCancelled: Monitor<Bool> = Monitor(false)

  private let library: Library
  private let folder: FilePath
  private let notices: Notices

  init(library: Library, folder: FilePath, notices: Notices) {
    (self.library, self.folder, self.notices) = (library, folder, notices)
  }

  static func path(of song: Int, in folder: FilePath) -> FilePath {
    folder / FilePath(String(song))
  }

  nonisolated func drop(_ songs: [Int]) throws {
    try library.write { for song in songs { try $0.copies.drop(song) } }
    for song in songs { FileSystem.remove(Self.path(of: song, in: folder)) }
    notices.post(.libraryChanged(.everything))
  }

  /// Copies all that is wanted and is not up to date, and gives what could not be.
  @discardableResult
  func copyWhatIsDue() -> [Failure] {
    guard let due = try? library.read({ try $0.copies.due() }), !due.isEmpty else { return [] }
    isCancelled.withLock { $0 = false }
    var (progress, failures) = (Progress(.copying), [Failure]())
    let started = Clock.now
    progress.total = due.count
    for (song, original, version) in due where !isCancelled.current {
      (progress.current, progress.perSecond) = (
        original, Double(progress.done) / max(0.001, Clock.now - started)
      )
      notices.report(progress, for: "copy")
      progress.done += 1
      do {
        guard try library.read({ try $0.copies.isWanted(song) }) else { continue }
        let path = Self.path(of: song, in: folder)
        let bytes = try copy(original, to: path)
        if try !library.write({ try $0.copies.markCopied(song, version: version, bytes: bytes) }) {
          FileSystem.remove(path)
        }
      } catch {
        let failure = Failure(error)
        if failure.kind != .cancelled {
          failures.append(
            failure.about(
              failure.kind == .storage
                ? "Copying stopped at \(original)" : "Cannot copy \(original)"))
        }
        if failure.kind == .storage { break }
      }
    }
    notices.report(nil, for: "copy")
    notices.post(.libraryChanged(.everything))
    if let failure = Failure(summarising: failures) {
      notices.post(.message(failure.message, isError: true))
    }
    return failures
  }

  /// The copy takes its place only once it has been read back and the original has not changed meanwhile.
  private func copy(_ original: FilePath, to path: FilePath) throws -> Int {
    var options = NetworkOptions()
    options.cache = .off
    let source: any ByteSource =
      try WebAddress(bytes: original.bytes).map {
        try RemoteSource($0, options: options, cache: nil)
      } ?? FileSource(original, blockSize: 1 << 18)
    guard !source.isLive else { throw Failure("It is a broadcast, which has no end") }
    try FileSystem.makeFolders(folder)
    var (size, hash, check) = (0, 0, 0)
    try FileSystem.replace(path) { copy, _ in
      while case let bytes = try source.bytes(1 << 18, at: size), !bytes.isEmpty {
        if isCancelled.current { throw Failure.cancelled }
        try copy.write(bytes, at: size)
        (size, hash) = (size + bytes.count, bytes.stableHash(seed: hash))
      }
      try copy.synchronize()
      try copy.forEachPiece { bytes, _ in check = bytes.stableHash(seed: check) }
      let isSteady =
        try (source as? FileSource).map { try FileSystem.status(original).stamp == $0.stamp }
        ?? true
      guard check == hash, isSteady else { throw Failure("The copy did not match the original") }
    }
    return size
  }
}
