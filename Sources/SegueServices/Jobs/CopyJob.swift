import SegueCore
import SegueMedia
import SegueSources
import SegueStore
import SegueSystem

/// Copies the songs that are wanted offline and are not up to date.
final class CopyJob: Job {
  /// The size in which `File.forEachPiece` reads the copy back, so that both hash alike.
  private static let pieceSize: Int = 1 << 18

  let lane: Lane = .copies
  /// What could not be copied. A cancelled job has copied less, and has not failed.
  let result: Promise<[Failure]> = Promise()

  private let library: Library
  private let folders: Folders
  private let catalogs: Catalogs
  private let notices: Notices
  private let failures: Monitor<[Failure]> = Monitor([])

  init(library: Library, folders: Folders, catalogs: Catalogs, notices: Notices) {
    self.library = library
    self.folders = folders
    self.catalogs = catalogs
    self.notices = notices
  }

  func run(_ control: JobControl) throws {
    let due = try library.read { try $0.copies.due() }
    guard !due.isEmpty else { return }
    defer { notices.post(.libraryChanged(.offlineCopies)) }
    try control.begin(.copying, total: due.count)
    for copy in due {
      try control.advance(at: copy.original.filePath)
      do {
        try make(copy, control: control)
      } catch {
        let failure = Failure(error)
        if failure.kind == .cancelled { throw failure }
        // With a full disk, the next would fail too.
        if failure.kind == .storage { throw failure.about("Copying stopped at \(copy.original)") }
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

  private func make(_ copy: CopyRepository.Due, control: JobControl) throws {
    guard try library.read({ try $0.copies.isWanted(copy.song) }) else { return }
    let original = try catalogs.open(copy.original, in: copy.source)
    guard !original.isLive else { throw Failure("It is a broadcast, which has no end") }

    let path = copy.song.offlineCopy(in: folders.offlineCopies)
    try FileSystem.makeFolders(path.parent)
    var size = 0
    try FileSystem.replace(path) { draft, _ in
      size = try fill(draft, from: original, control: control)
      guard try !hasChanged(original, at: copy.original) else { throw Self.mismatch }
    }
    let isStillWanted = try library.write { try $0.copies.markCopied(copy, bytes: size) }
    if !isStillWanted { FileSystem.remove(path) }
  }

  private static let mismatch: Failure = Failure("The copy did not match the original")

  /// Writes the copy, reads it back to check it, and gives its size.
  private func fill(_ draft: File, from original: any ByteSource, control: JobControl) throws -> Int
  {
    var size = 0
    var writtenHash = 0
    while true {
      let piece = try original.bytes(Self.pieceSize, at: size)
      if piece.isEmpty { break }
      try control.advance()
      try draft.write(piece, at: size)
      size += piece.count
      writtenHash = piece.stableHash(seed: writtenHash)
    }
    try draft.synchronize()

    var readHash = 0
    try draft.forEachPiece { piece, _ in readHash = piece.stableHash(seed: readHash) }
    guard readHash == writtenHash else { throw Self.mismatch }
    return size
  }

  /// Whether a file has been written to since it was opened.
  private func hasChanged(_ original: any ByteSource, at location: Location) throws -> Bool {
    guard let file = original as? FileSource, let path = location.filePath else { return false }
    return try FileSystem.status(path).stamp != file.stamp
  }
}
