import SegueCore
import SegueMedia
import SegueSystem

/// Finds covers, lyrics and a file's tags, away from the drawing thread, and keeps covers in the
/// cache at a size fit for a screen.
package actor ArtworkActor: ThreadedActor {
  private static let patienceSeconds: Double = 10
  /// The helper process is ended this soon, so that it holds no memory while the music plays.
  private static let helperIdleSeconds: Double = 2

  package nonisolated let thread: SerialThread = SerialThread("artwork", background: true)
  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    thread.asUnownedSerialExecutor()
  }

  private let folders: Folders
  private let helperProgram: FilePath?
  private let secrets: Secrets
  private var runningHelper: MediaHelper?

  init(folders: Folders, helperProgram: FilePath?, secrets: Secrets) {
    self.secrets = secrets
    self.folders = folders
    self.helperProgram = helperProgram
  }

  /// A PNG file of the song's cover, or of a still from a video. The music plays on without one,
  /// so why a picture cannot be shown goes only to the log.
  package func cover(of song: Song, size: CoverID.Size = .large) -> FilePath? {
    do {
      return try coverFromServer(of: song, size: size) ?? coverFromFile(of: song, size: size)
    } catch {
      let failure = Failure(error)
      if failure.kind != .notFound { Log.write("No cover for \(song.location): \(failure)") }
      return nil
    }
  }

  /// The same cover, decoded.
  package func picture(of song: Song, size: CoverID.Size) throws -> Picture? {
    try cover(of: song, size: size).map { file in
      try Picture(decoding: FileSystem.contents(of: file, limit: Limits.pictureBytes))
    }
  }

  package func lyrics(of song: Song) throws -> Lyrics? {
    // The lyrics of a whole disc are not those of its tracks.
    guard !song.isPart else { return nil }
    if let own = try readableFile(of: song).flatMap({ try helper().lyrics(of: $0) }) { return own }
    guard let file = song.asset.onServer, !song.asset.isOffline else { return nil }
    return try client(of: file).lyrics(of: file.id, tags: song.tags)
  }

  func saveCoverFromServer(of song: Song, side: Int?, to destination: FilePath) throws {
    guard let file = song.asset.onServer, let cover = file.cover else {
      throw Failure("It has no cover", kind: .notFound)
    }
    try helper().savePicture(client(of: file).cover(cover, side: side), side: side, to: destination)
  }

  package func fileTags(of song: Song) throws -> [FileTag] {
    try readableFile(of: song).map(helper().allTags) ?? []
  }

  private func coverFromFile(of song: Song, size: CoverID.Size) throws -> FilePath? {
    guard let path = readableFile(of: song) else { return nil }
    return try cachedCover(named: cacheName(for: path), size: size) { cover in
      try helper().savePicture(of: .file(path), at: nil, side: size.side, to: cover)
    }
  }

  /// While the server is away, only the cache is looked in, so that an offline copy has its turn.
  private func coverFromServer(of song: Song, size: CoverID.Size) throws -> FilePath? {
    guard let id = song.asset.onServer?.cover, let folder = song.location.path?.parent else {
      return nil
    }
    // The folder is in it because a server may give the id to another cover.
    let name = FilePath(folder.appending(id).bytes.stableName() + ".png")
    do {
      return try cachedCover(named: name, size: size) { cover in
        guard !song.asset.isOffline else { throw Failure.notOnServer }
        try saveCoverFromServer(of: song, side: size.side, to: cover)
      }
    } catch  where song.hasOfflineCopy {
      return nil
    }
  }

  private func client(of file: ServerFile) throws -> SubsonicClient {
    try SubsonicClient(Login(to: file.server, secret: .kept(secrets)))
  }

  private func cachedCover(
    named name: FilePath, size: CoverID.Size, save: (FilePath) throws -> Void
  ) throws -> FilePath {
    let folder = size == .small ? folders.covers / "small" : folders.covers
    let cover = folder / name
    if FileSystem.exists(cover) {
      FileSystem.touch(cover)
      return cover
    }
    try FileSystem.makeFolders(folder)
    try save(cover)
    try dropOldCovers(in: folder, keeping: size.countKept)
    return cover
  }

  /// It changes when the song's file does, or the picture beside it.
  private func cacheName(for path: FilePath) throws -> FilePath {
    var modified = try FileSystem.status(path).stamp.modified
    if let picture = CoverFinder.folderCover(for: path) {
      modified &+= try FileSystem.status(picture).stamp.modified
    }
    return FilePath(path.bytes.stableName(seed: modified) + ".png")
  }

  private func dropOldCovers(in folder: FilePath, keeping count: Int) throws {
    let children = try FileSystem.children(of: folder, stamping: { _ in true })
    let covers = children.filter { $0.name.fileExtension == "png" }
    let oldestFirst = covers.sorted { $0.stamp?.modified ?? 0 < $1.stamp?.modified ?? 0 }
    for old in oldestFirst.dropLast(count) {
      FileSystem.remove(folder / old.name)
    }
  }

  /// The original comes first, since covers and lyrics may lie beside it.
  private func readableFile(of song: Song) -> FilePath? {
    guard song.isAvailable else { return nil }
    let copy = song.offlineCopy(in: folders.offlineCopies)
    return [song.location.filePath, copy].compactMap(\.self).first(where: FileSystem.exists)
  }

  private func helper() -> MediaHelper {
    send("idle", after: Self.helperIdleSeconds) { $0.runningHelper = nil }
    if let runningHelper { return runningHelper }
    let helper = MediaHelper(program: helperProgram, patience: Self.patienceSeconds)
    runningHelper = helper
    return helper
  }
}

extension CoverID.Size {
  /// The most pixels that a side has.
  fileprivate var side: Int { self == .small ? 320 : 800 }
  fileprivate var countKept: Int { self == .small ? 1000 : 300 }
}
