import SegueCore
import SegueMedia
import SegueSystem

/// Finds covers and lyrics, away from the drawing thread, and keeps covers in the cache at a size fit for a screen.
package actor ArtworkActor: ThreadedActor {
  private static let coverSide: Int = 800
  private static let coversKept: Int = 300

  package nonisolated let thread: SerialThread = SerialThread("artwork", background: true)
  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    thread.asUnownedSerialExecutor()
  }

  private let folders: Folders
  private let helperProgram: FilePath?
  private var helper: MediaHelper?

  init(folders: Folders, helperProgram: FilePath?) {
    (self.folders, self.helperProgram) = (folders, helperProgram)
  }

  /// A PNG file of the song's cover, or of a still from a video.
  package func cover(of song: Song) -> FilePath? {
    guard let path = location(of: song), let stamp = try? FileSystem.status(path).stamp else {
      return nil
    }
    let beside =
      CoverFinder.folderCover(for: path).flatMap { try? FileSystem.status($0).stamp.modified } ?? 0
    let file =
      folders.covers
      / FilePath(
        String(UInt(bitPattern: path.bytes.stableHash(seed: stamp.modified &+ beside)), radix: 36)
          + ".png")
    if FileSystem.exists(file) {
      FileSystem.touch(file)
      return file
    }
    try? FileSystem.makeFolders(folders.covers)
    guard (try? lentHelper().savePicture(of: path, at: nil, side: Self.coverSide, to: file)) != nil
    else { return nil }
    let all = ((try? FileSystem.children(of: folders.covers) { _ in true }) ?? []).sorted {
      $0.stamp?.modified ?? 0 < $1.stamp?.modified ?? 0
    }
    for old in all.dropLast(Self.coversKept) { FileSystem.remove(folders.covers / old.name) }
    return file
  }

  package func lyrics(of song: Song) throws -> Lyrics? {
    try location(of: song).flatMap { try lentHelper().lyrics(of: $0) }
  }

  private func location(of song: Song) -> FilePath? {
    let copy = song.hasOfflineCopy ? [CopyActor.path(of: song.id, in: folders.offlineCopies)] : []
    return song.isAvailable
      ? ([song.path] + copy).first { !$0.isURL && FileSystem.exists($0) } : nil
  }

  /// The helper process is ended again soon, so that it holds no memory while the music plays.
  private func lentHelper() -> MediaHelper {
    send("idle", after: 2) { $0.helper = nil }
    let lent = helper ?? MediaHelper(program: helperProgram, patience: 10)
    helper = lent
    return lent
  }
}
