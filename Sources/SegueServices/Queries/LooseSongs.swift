import SegueCore
import SegueMedia
import SegueSources
import SegueStore
import SegueSystem

/// Makes songs of files, folders, playlist files and URLs, which need not be in the library. It
/// belongs to one thread.
struct LooseSongs {
  struct PlaylistSongs {
    var songs: [SongID] = []
    /// A line for each entry that matched no file.
    var unmatched: [String] = []
  }

  /// A folder may hold more than the library knows of, but a file has only this long to answer.
  private static let glanceSeconds: Double = 0.04
  private static let folderPatienceSeconds: Double = 2

  private let library: Library
  private let home: FilePath
  private let reader: SongReader
  private let warn: (String) -> Void

  init(library: Library, home: FilePath, helperProgram: FilePath?, warn: @escaping (String) -> Void)
  {
    self.library = library
    self.home = home
    self.warn = warn
    reader = SongReader(helper: MediaHelper(program: helperProgram))
  }

  /// What cannot be found is warned of and left out. If that is everything, it is an error.
  func songs(at locations: [Location]) throws -> FoundSongs {
    var ids: [SongID] = []
    var failures: [Failure] = []
    for location in locations {
      do {
        ids += try songs(at: location)
      } catch {
        failures.append(Failure(error).about(location.description))
      }
    }
    if ids.isEmpty, let failure = Failure(summarising: failures) { throw failure }
    for failure in failures { warn(failure.message) }
    return FoundSongs(songs: ids, failureCount: failures.count)
  }

  /// An entry that matches no file becomes a missing song, so that it keeps its position.
  func songs(inPlaylist playlist: Location) throws -> PlaylistSongs {
    var matcher = PathMatcher(playlist: playlist, home: home) { [library] in
      try library.read { try $0.assets.libraryPaths() }
    }
    var found = PlaylistSongs()
    for item in try PlaylistFile.items(at: playlist) {
      switch try matcher.match(item) {
      case .found(let path):
        found.songs += try songs(atPath: path)
      case .namesake(let path):
        warn("Matched by its file name alone: \(item.entry) is taken to be \(path)")
        found.songs += try songs(atPath: path)
      case .web(let address):
        found.songs += try songs(unread: .web(address), title: item.title)
      case .ambiguous(let path, let count):
        found.unmatched.append("Ambiguous (\(count) songs fit): \(item.entry)")
        found.songs += try songs(unread: .file(path), title: item.title)
      case .missing(let path):
        found.unmatched.append("Not found: \(item.entry)")
        found.songs += try songs(unread: .file(path), title: item.title)
      case .refused:
        found.unmatched.append("Refused, as it is not http or https: \(item.entry)")
      }
    }
    found.unmatched.forEach(warn)
    return found
  }

  private func songs(at location: Location) throws -> [SongID] {
    if let scheme = location.foreignScheme {
      throw Failure("Segue plays http and https URLs, not \(scheme)", kind: .unsupported)
    }
    if PlaylistFile.hasPlaylistExtension(location) { return try songs(inPlaylist: location).songs }
    switch location {
    case .file(let path): return try songs(named: path)
    case .web: return try songs(unread: location, title: nil)
    }
  }

  /// One that is known already needs no turn at the writer.
  private func songs(unread location: Location, title: String?) throws -> [SongID] {
    let known = try library.read { try $0.songs.songs(at: location) }
    guard known.isEmpty else { return known.map(\.id) }
    return try library.write(durable: false) {
      try $0.songs.register(unread: location, title: title)
    }
  }
}

// MARK: - Files and folders

extension LooseSongs {
  /// What the library has is not waited for long on a mount that may hang.
  private func songs(named path: FilePath) throws -> [SongID] {
    let known = try library.read { try $0.songs.ids(below: path) }
    guard !known.isEmpty else { return try songs(atPath: path) }
    if try isFileOrOffline(path) {
      let answer = try Thread.attempt(within: Self.glanceSeconds) { FileSystem.exists(path) }
      return try answer == nil ? known : songs(atPath: path)
    }
    // The kernel may remember a folder's status while its server is gone, so this asks for more.
    let answer = try Thread.attempt(within: Self.folderPatienceSeconds) {
      Result { try FileSystem.children(of: path) }
    }
    guard answer == nil else { return try songs(atPath: path) }
    warn("\(path) is not responding, so these are the songs that the library has in it")
    return known
  }

  private func isFileOrOffline(_ path: FilePath) throws -> Bool {
    try library.read { database in
      try !database.songs.songs(at: .file(path)).isEmpty
        || database.sources.all().contains { $0.isOffline && $0.path.contains(path) }
    }
  }

  private func songs(atPath named: FilePath) throws -> [SongID] {
    let path = named.spelled(asIn: try library.read { try $0.sources.all() })
    let status: FileStatus
    do {
      status = try FileSystem.status(path)
    } catch {
      // It may be in the library all the same, on a drive that is away, with an offline copy.
      let known = try library.read { try $0.songs.ids(below: path) }
      if known.isEmpty { throw error }
      return known
    }

    guard status.isFolder || status.isRegular else {
      throw Failure("It is not a regular file", kind: .unreadable)
    }

    var ids: [SongID] = []
    var failures: [Failure] = []
    for listing in FolderWalker.listings(at: path, warn: warn) {
      let songs = try songs(in: listing) { path, failure in
        // A file that was named is left for the decoder to try, whatever its tags are like.
        if status.isRegular { return SongFile(path: path) }
        failures.append(failure.about("Left out \(path)"))
        return nil
      }
      ids += Self.inPlayingOrder(songs).map(\.id)
    }
    if let failure = Failure(summarising: failures) { warn(failure.message) }
    guard !ids.isEmpty else { throw Failure("There are no audio files in it", kind: .notFound) }
    return ids
  }

  /// Reads only the files that the library does not have as they are now.
  private func songs(
    in listing: FolderListing,
    ifUnreadable standIn: (FilePath, Failure) -> SongFile?
  ) throws -> [Song] {
    var songs: [Song] = []
    var unread: [(path: FilePath, stamp: FileStamp?)] = []
    try library.read { database in
      for file in listing.files {
        let path = listing.path / file.name
        let known = try database.songs.songs(at: .file(path))
        if known.first?.asset.isUpToDate(with: file.stamp) == true {
          songs += known
        } else {
          unread.append((path, file.stamp))
        }
      }
    }
    let files = zip(unread, reader.read(unread) { _ in }).compactMap { file, result in
      switch result {
      case .success(let read): read
      case .failure(let failure): standIn(file.path, failure)
      }
    }
    guard !files.isEmpty else { return songs }
    return try songs
      + library.write(durable: false) { database in
        try database.songs.register(files).compactMap(database.songs.song)
      }
  }

  /// A folder that is one album plays by disc and track, and any other by the names of its files.
  private static func inPlayingOrder(_ songs: [Song]) -> [Song] {
    let byName = songs.sorted { $0.id < $1.id }
      .sorted(byName: { $0.location.filePath?.name.text ?? "" })
    guard Set(songs.map(\.tags.album)).count == 1 else { return byName }
    let position = { (song: Song) in (song.tags.disc ?? 1, song.tags.track ?? .max) }
    return byName.sorted { position($0) < position($1) }
  }
}
