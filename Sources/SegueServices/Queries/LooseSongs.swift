import SegueCore
import SegueMedia
import SegueSources
import SegueStore
import SegueSystem

/// Makes songs of files, folders, playlist files and URLs, which need not be in the library. It
/// belongs to one thread.
final class LooseSongs {
  struct PlaylistSongs {
    var songs: [SongID] = []
    /// A line for each entry that matched no file.
    var unmatched: [String] = []
  }

  /// A folder may hold more than the library knows of, but a file has only this long to answer.
  private static let glanceSeconds: Double = 0.04
  private static let folderPatienceSeconds: Double = 2

  private let library: Library
  private let reader: SongReader
  private let warn: (String) -> Void
  private var matcher: PathMatcher
  private var sheetFinder: SheetFinder = SheetFinder()

  init(library: Library, home: FilePath, helperProgram: FilePath?, warn: @escaping (String) -> Void)
  {
    self.library = library
    self.warn = warn
    matcher = PathMatcher(home: home) { try library.read { try $0.assets.libraryPaths() } }
    reader = SongReader(helper: MediaHelper(program: helperProgram))
  }

  /// What cannot be found is warned of and left out. If that is everything, it is an error.
  func songs(at locations: [Location]) throws -> FoundSongs {
    var ids: [SongID] = []
    var failures: [Failure] = []
    for location in PlayingOrder.discsInOrder(locations) {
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

  func songs(inPlaylist playlist: Location) throws -> PlaylistSongs {
    guard case .web(let address) = playlist else {
      let path = FilePath(bytes: playlist.bytes)
      return try songs(for: PlaylistFile.items(at: path), of: path)
    }
    guard let entries = try WebPlaylistWalk.entries(at: address, isPresumed: true) else {
      throw Failure.noPlaylist
    }
    return try songs(for: entries)
  }

  /// The entries that are on the web. Playlists among them are not opened.
  func addresses(inPlaylist playlist: Location) throws -> [(address: WebAddress, title: String?)] {
    var fetched: WebPlaylist?
    if case .web(let address) = playlist {
      fetched = try WebPlaylist.fetch(address, isPresumed: true)
      guard fetched?.isHLS == false else { throw Failure.noPlaylist }
    }
    let items = try fetched?.items() ?? PlaylistFile.items(at: FilePath(bytes: playlist.bytes))
    return try items.compactMap { item in
      let address = try fetched?.address.resolving(item.entry.bytes) ?? item.entry.webAddress
      if address == nil { warn("Left out, as it is not http or https: \(item.entry)") }
      return address.map { ($0, item.title) }
    }
  }

  /// An entry that matches no file becomes a missing song, so that it keeps its position.
  func songs(for items: PlaylistFile.Items, of playlist: FilePath) throws -> PlaylistSongs {
    var found = PlaylistSongs()
    for item in items {
      switch try matcher.match(item, of: playlist) {
      case .found(let path):
        found.songs += try songs(atPath: path, startingAt: item.start)
      case .namesake(let path):
        warn("Matched by its file name alone: \(item.entry) is taken to be \(path)")
        found.songs += try songs(atPath: path, startingAt: item.start)
      case .web(let address):
        found.songs += try songs(unread: .web(address), title: item.title)
      case .ambiguous(let path, let count):
        found.unmatched.append("Ambiguous (\(count) songs fit): \(item.entry)")
        found.songs += try songs(unread: .file(path), title: item.title)
      case .missing(let path):
        found.unmatched.append("Not found: \(item.entry)")
        found.songs += try songs(unread: .file(path), title: item.title)
      case .onServer(let path):
        let songs = try songs(unread: .server(path), title: item.title)
        let isKnown = try library.read { try songs.allSatisfy($0.songs.isInLibrary) }
        if !isKnown { found.unmatched.append("Not found: \(item.entry)") }
        found.songs += songs
      }
    }
    found.unmatched.forEach(warn)
    return found
  }

  private func songs(for entries: [WebPlaylistWalk.Entry]) throws -> PlaylistSongs {
    var found = PlaylistSongs()
    for entry in entries {
      switch entry {
      case .song(let address, let title):
        found.songs += try songs(unread: .web(address), title: title)
      case .leftOut(let reason): found.unmatched.append(reason)
      }
    }
    found.unmatched.forEach(warn)
    return found
  }

  /// What cannot be read becomes a missing song.
  func songs(standingFor place: Place) throws -> [SongID] {
    let path = place.location.filePath.flatMap { FileSystem.isRegular($0) ? $0 : nil }
    let read: [SongID]? =
      switch place.part {
      case .whole: try? path.map { try songs(atPath: $0) }
      case .startingAt(let start): try? path.map { try songs(atPath: $0, startingAt: start) }
      case .trackOfSheet(let number):
        try? path.flatMap { try songs(atPath: $0)[safe: number - 1] }.map { [$0] }
      }
    return try read ?? songs(unread: place.location, title: nil)
  }

  /// With a start, only that song of the file, if it has one there.
  private func songs(atPath path: FilePath, startingAt start: Double?) throws -> [SongID] {
    let all = try songs(atPath: path)
    guard let start else { return all }
    let parts = try library.read { try all.compactMap($0.songs.song) }
    let part = parts.first { $0.span.starts(at: start) }
    return part.map { [$0.id] } ?? all
  }

  private func songs(at location: Location) throws -> [SongID] {
    if let scheme = location.foreignScheme {
      throw Failure("Segue plays http and https URLs, not \(scheme)", kind: .unsupported)
    }
    switch location {
    case .file(let path):
      let isPlaylist = PlaylistFile.hasPlaylistExtension(location)
      return try isPlaylist ? songs(inPlaylist: location).songs : songs(named: path)
    case .web(let address):
      return try songs(at: address)
    case .server(let path):
      let known = try library.read { try $0.songs.idsInPlayingOrder(below: path) }
      guard !known.isEmpty else { throw Failure("The library has no song there", kind: .notFound) }
      return known
    }
  }

  /// What is known to be a song or a station is not asked whether it is a playlist.
  private func songs(at address: WebAddress) throws -> [SongID] {
    let known = try library.read { try $0.songs.songs(at: .web(address)) }.first
    let isSound = known?.membership == .station || known?.audio.duration != nil
    guard !isSound, let entries = try WebPlaylistWalk.entries(at: address) else {
      return try songs(unread: .web(address), title: nil)
    }
    return try songs(for: entries).songs
  }

  /// One that is known already, and by its name, needs no turn at the writer.
  private func songs(unread location: Location, title: String?) throws -> [SongID] {
    let known = try library.read { try $0.songs.songs(at: location) }
    let gainsName = title != nil && known.first?.isUnnamedURL == true
    guard known.isEmpty || gainsName else { return known.map(\.id) }
    return try library.write(durable: false) {
      try $0.songs.register(unread: location, title: title)
    }
  }
}

// MARK: - Files and folders

extension LooseSongs {
  /// What the library has is not waited for long on a mount that may hang.
  private func songs(named path: FilePath) throws -> [SongID] {
    let known = try library.read { try $0.songs.idsInPlayingOrder(below: path) }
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
      let known = try library.read { try $0.songs.idsInPlayingOrder(below: path) }
      if known.isEmpty { throw error }
      return known
    }

    guard status.isFolder || status.isRegular else {
      throw Failure("It is not a regular file", kind: .unreadable)
    }

    if status.isRegular, path.isCueSheet { return try songs(ofSheet: path) }

    var items: [PlayingOrder.Item] = []
    var failures: [Failure] = []
    for listing in FolderWalker.listings(at: path, warn: warn) {
      let songs = try songs(in: listing, takingVideo: status.isRegular) { path, failure in
        // A file that was named is left for the decoder to try, whatever its tags are like.
        if status.isRegular { return SongFile(path: path) }
        failures.append(failure.about("Left out \(path)"))
        return nil
      }
      items += songs.map(PlayingOrder.Item.init)
    }
    if let failure = Failure(summarising: failures) { warn(failure.message) }
    guard !items.isEmpty else { throw Failure("There are no audio files in it", kind: .notFound) }
    return PlayingOrder.sorted(items)
  }

  /// The files are read again, since the sheet may be newer than the library's last scan.
  private func songs(ofSheet path: FilePath) throws -> [SongID] {
    let files = try reader.files(ofSheet: path).map(reader.read)
    guard !files.isEmpty else { throw Failure("It has no audio tracks", kind: .notFound) }
    return try library.write(durable: false) { try $0.songs.register(files) }
  }

  /// Reads only the files that the library does not have as they are now.
  private func songs(
    in listing: FolderListing,
    takingVideo: Bool,
    ifUnreadable standIn: (FilePath, Failure) -> SongFile?
  ) throws -> [Song] {
    var songs: [Song] = []
    var unread: [SongReader.Entry] = []
    try library.read { database in
      for file in listing.files where file.isAudio {
        let path = listing.path / file.name
        let known = try database.songs.songs(at: .file(path))
        if let song = known.first, isUpToDate(song, with: file.stamp, in: listing.path) {
          songs += known
        } else {
          unread.append((path, file.stamp))
        }
      }
    }
    guard !unread.isEmpty else { return songs }
    let sheets = sheetFinder.sheets(near: listing.path)
    let results = try reader.read(SongReader.Group(unread, near: sheets))
    let files = zip(unread, results).compactMap { file, result in
      switch result {
      case .success(let read): read.isVideo && !takingVideo ? nil : read
      case .failure(let failure): standIn(file.path, failure)
      }
    }
    guard !files.isEmpty else { return songs }
    let registered: [Song] = try library.write(durable: false) { database in
      try database.songs.register(files).compactMap(database.songs.song)
    }
    return songs + registered
  }

  /// Scans see when a sheet changes. Outside the library, nothing does.
  private func isUpToDate(_ song: Song, with stamp: FileStamp?, in folder: FilePath) -> Bool {
    guard song.asset.isUpToDate(with: stamp) else { return false }
    guard song.membership == .outside else { return true }
    return !song.isPart && sheetFinder.sheets(near: folder).isEmpty
  }
}

extension Failure {
  fileprivate static let noPlaylist: Failure = Failure(
    "It is a stream of its own, not a playlist. It can be played, or added as a station",
    kind: .unsupported)
}
