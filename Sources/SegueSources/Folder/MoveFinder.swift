import SegueCore
import SegueStore
import SegueSystem

/// Looks up the known assets that have a file's content, and looks at where they were, so that
/// `SongIdentity` can tell a move from a copy and both from a link. One serves a whole scan.
struct MoveFinder: Sendable {
  private static let twinsTried: Int = 50
  /// A sound that more files share than this tells nothing.
  private static let soundalikesTried: Int = 4
  /// Another source may be a mount that hangs.
  private static let patienceSeconds: Double = 2

  private let library: Library
  private let source: Source

  /// The last asset that there was when the scan began. No file can have moved from a later one.
  private let newest: AssetID?
  /// The assets that a file has been found to be.
  private let claimed: Monitor<Set<AssetID>> = Monitor([])
  private let hungSources: Monitor<Set<SourceID?>> = Monitor([])

  init(library: Library, source: Source) throws {
    self.library = library
    self.source = source
    newest = try library.read { try $0.assets.newest() }
    if newest != nil { try library.write(durable: false) { try $0.assets.indexPrints() } }
  }

  /// Nil for a file that is simply an asset of its own.
  func kinship(of file: SongFile) throws -> SongIdentity.Kinship? {
    try kinshipByContent(of: file) ?? kinshipBySound(of: file)
  }

  /// The scan of the source that a retagged file has left may come after this one.
  private func kinshipBySound(of file: SongFile) throws -> SongIdentity.Kinship? {
    let alike = try assets(with: .soundprint, file.soundprint, atMost: Self.soundalikesTried + 1)
    guard alike.count <= Self.soundalikesTried else { return nil }
    for song in try songs(of: alike, elsewhereThan: file) {
      guard let twin = try twin(song, ofFileAt: nil), !twin.song.asset.isOffline else { continue }
      if twin.oldPath == .vacant { return .soundsLike(song.asset.id) }
    }
    return nil
  }

  private func kinshipByContent(of file: SongFile) throws -> SongIdentity.Kinship? {
    let alike = try assets(with: .fingerprint, file.fingerprint, atMost: Self.twinsTried)
    let songs = try songs(of: alike, elsewhereThan: file)
    guard !songs.isEmpty else { return nil }
    let realPath = FileSystem.realPath(file.path)
    for song in songs where !claimed.withLock({ $0.contains(song.asset.id) }) {
      guard let twin = try twin(song, ofFileAt: realPath) else { continue }
      switch SongIdentity.kinship(of: file, with: twin) {
      case .moved(let asset):
        // Another thread may have claimed it meanwhile.
        if claimed.withLock({ $0.insert(asset).inserted }) { return .moved(asset) }
      case .link:
        return .link
      case .soundsLike, nil:
        continue
      }
    }
    return nil
  }

  private func assets(with print: AssetRepository.Print, _ value: Int, atMost limit: Int) throws
    -> [AssetID]
  {
    guard let newest else { return [] }
    return try library.read { database in
      try database.assets.assets(with: print, value, through: newest, atMost: limit)
    }
  }

  /// A song of each asset that has another path than the file.
  private func songs(of assets: [AssetID], elsewhereThan file: SongFile) throws -> [Song] {
    guard !assets.isEmpty else { return [] }
    let songs = try library.read { database in
      try assets.compactMap { try database.songs.songs(of: $0).first }
    }

    return songs.filter { $0.location != .file(file.path) }
  }

  /// Nil if the song's path cannot be looked at.
  private func twin(_ song: Song, ofFileAt realPath: FilePath?) throws -> SongIdentity.Twin? {
    guard let path = song.location.filePath else { return nil }
    let look: @Sendable () throws -> SongIdentity.Twin = {
      var twin = SongIdentity.Twin(song, oldPath: Self.look(at: path, for: realPath))
      if song.asset.isOffline { twin.song.asset.isOffline = try !hasReturned(song, at: path) }
      return twin
    }
    let owner = song.asset.source
    guard owner != source.id else { return try look() }

    guard !hungSources.withLock({ $0.contains(owner) }) else { return nil }
    guard var twin = try Thread.attempt(within: Self.patienceSeconds, look) else {
      hungSources.withLock { _ = $0.insert(owner) }
      return nil
    }
    twin.wasReachedThroughLink = realPath.map(source.realPath.contains) ?? false
    return twin
  }

  /// A drive may be plugged in and have songs moved off it before its own scan has come.
  private func hasReturned(_ song: Song, at path: FilePath) throws -> Bool {
    let sources = try library.read { try $0.sources.all() }
    guard let owner = sources.first(where: { $0.id == song.asset.source }) else { return false }
    let catalog = FolderCatalog(source: owner, library: library, helperProgram: nil, watcher: nil)
    return try catalog.hasDrive(of: path)
  }

  private static func look(at path: FilePath, for realPath: FilePath?) -> SongIdentity.OldPath {
    guard let status = FileSystem.statusIfReachable(path) else { return .vacant }
    if FileSystem.realPath(path) == realPath { return .sameFile }
    return .otherFile(modified: status.stamp.modified)
  }
}
