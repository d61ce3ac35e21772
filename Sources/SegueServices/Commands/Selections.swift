import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

extension Services {
  /// The ids of the songs that a selection means, and where among them a row's is.
  func songs(in selection: Selection, from start: RowID? = nil, console: Console) throws -> (
    songs: [Int], start: Int?
  ) {
    let found: (songs: [Int], start: Int?)
    switch selection {
    case .paths(let locations, _):
      found = (try songs(at: locations.asPaths, console: console).songs, nil)
    case .rows(let rows):
      found = try library.read { try search.loader.songs(of: .rows(rows), from: start, in: $0) }
    case .list(let query):
      found = try library.read { database in
        var rows = try search.loader.listing(query, whole: true, in: database).rows
        // The artists and albums among search results are ways to go on, not part of the list.
        if query.scope == .everything { rows = .rows(rows.filter { $0.kind == .song }) }
        return try search.loader.songs(of: rows, from: start, in: database)
      }
    }
    guard !found.songs.isEmpty else { throw Failure("There are no songs there") }
    return found
  }

  package func songs(in selection: Selection) throws -> [Song] {
    let ids = try knownSongs(in: selection, console: Console())
    return try library.read { try ids.compactMap($0.songs.song) }
  }

  /// The songs that the library already has at or below some paths, whether or not their files can be reached.
  func knownSongs(in selection: Selection, console: Console) throws -> [Int] {
    guard case .paths(let locations, _) = selection else {
      return try songs(in: selection, console: console).songs.uniqued()
    }
    return try locations.asPaths.flatMap { path in
      let ids = try library.read { database in
        let below = try database.songs.ids(below: path)
        let own =
          try below.isEmpty
          ? database.songs.ids(below: Self.spelling(of: path, among: database.sources.all()))
          : below
        return try own.isEmpty ? database.songs.stored(at: path).map { [$0.song.id] } ?? [] : own
      }
      guard ids.isEmpty else { return ids }
      if path.isURL { return try songs(at: [path], console: console).songs }
      throw Failure(
        "\(path) "
          + (FileSystem.exists(path)
            ? "is not in the library. Import it first." : "does not exist"),
        kind: .notFound)
    }.uniqued()
  }

  /// Makes songs of files, folders, playlist files and URLs, which need not be in the library. What cannot be found
  /// is reported and left out; if that is everything, it throws.
  func songs(at paths: [FilePath], console: Console) throws -> (songs: [Int], failures: [Failure]) {
    let reader = SongReader(helper: MediaHelper(program: helperProgram))
    var (ids, failures) = ([Int](), [Failure]())
    for path in paths {
      do {
        if let scheme = path.scheme, !path.isURL {
          throw Failure("Segue plays http and https URLs, not \(scheme)", kind: .unsupported)
        }
        if PlaylistFile.extensions.contains(
          FilePath(bytes: path.bytes.prefix { !path.isURL || $0 != UInt8(ascii: "?") })
            .fileExtension)
        {
          ids += try readPlaylist(path, console: console).songs
        } else if path.isURL {
          ids += try library.write { try $0.songs.register([SongFile(path: path)]) }
        } else {
          ids += try songs(atLocal: path, reader: reader)
        }
      } catch {
        failures.append(Failure(error).about(path.description))
      }
    }
    if ids.isEmpty, let failure = Failure(summarising: failures) { throw failure }
    for failure in failures { console.warn(failure.message) }
    return (ids, failures)
  }

  /// A playlist file's songs. An entry that matches no file becomes a missing song, so that it keeps its place.
  func readPlaylist(_ file: FilePath, console: Console) throws -> (
    songs: [Int], unmatched: [String]
  ) {
    let playlist = Location(bytes: file.bytes)
    let reader = SongReader(helper: MediaHelper(program: helperProgram))
    var matcher = PathMatcher(playlist: playlist, home: folders.home) { [library] in
      try library.read { try $0.songs.paths() }
    }
    var ids: [SongID] = []
    var unmatched: [String] = []
    for item in try PlaylistFile.items(at: playlist) {
      func register(_ path: FilePath, isMissing: Bool) throws -> [SongID] {
        let file = SongFile(path: path, tags: Tags(title: item.title))
        return try library.write(durable: false) {
          try $0.songs.register([file], isMissing: isMissing)
        }
      }
      switch try matcher.match(item) {
      case .found(let path):
        ids += try songs(atLocal: path, reader: reader)
      case .namesake(let path):
        console.warn("Matched by its file name alone: \(item.entry) is taken to be \(path)")
        ids += try songs(atLocal: path, reader: reader)
      case .ambiguous(let path, let count):
        unmatched.append("Ambiguous (\(count) songs fit): \(item.entry)")
        ids += try register(path, isMissing: true)
      case .missing(let path):
        unmatched.append("Not found: \(item.entry)")
        ids += try register(path, isMissing: true)
      case .web(let address):
        ids += try register(FilePath(bytes: address.bytes), isMissing: false)
      case .refused:
        unmatched.append("Refused, as it is not http or https: \(item.entry)")
      }
    }
    for line in unmatched { console.warn(line) }
    return (ids, unmatched)
  }

  /// A path as the source that holds it spells it, which may be through other links.
  private static func spelling(of path: FilePath, among sources: [Source]) -> FilePath {
    guard !sources.contains(where: { $0.path.contains(path) }),
      let real = FileSystem.realPath(path),
      let source = sources.first(where: { $0.realPath.contains(real) })
    else { return path }
    return real.rebased(from: source.realPath, to: source.path)
  }

  private func songs(atLocal named: FilePath, reader: SongReader) throws -> [Int] {
    let path = Self.spelling(of: named, among: try library.read { try $0.sources.all() })
    let status: FileStatus
    do {
      status = try FileSystem.status(path)
    } catch {
      // It may be in the library all the same, on a drive that is away, and may have an offline copy.
      let known = try library.read { try $0.songs.ids(below: path) }
      if known.isEmpty { throw error }
      return known
    }
    guard status.isFolder || status.isRegular else {
      throw Failure("It is not a regular file", kind: .unreadable)
    }
    var listings: [FolderListing] = []
    let source = Source(id: 0, path: path, realPath: FileSystem.realPath(path) ?? path)
    var walker = FolderWalker(
      source: source, roots: [source.realPath], chosen: [path], willList: { _ in }, warn: { _ in })
    try walker.walk(path) { listings.append($0) }
    let ids = try listings.flatMap {
      try songs(in: $0, reader: reader, keepsUnreadable: !status.isFolder)
    }
    guard !ids.isEmpty else { throw Failure("There are no audio files in it", kind: .notFound) }
    return ids
  }

  /// A folder's songs in album order. A file that was named is left for the decoder to try, whatever its tags are like.
  private func songs(in listing: FolderListing, reader: SongReader, keepsUnreadable: Bool) throws
    -> [Int]
  {
    let files = listing.files.map { (path: listing.path / $0.name, stamp: $0.stamp) }
    let known = try library.read { database in
      try files.map { try database.songs.stored(at: $0.path) }
    }
    let isCurrent = zip(files, known).map { file, song in
      song.map { !$0.isMissing && $0.modified == file.stamp?.modified } ?? false
    }
    let stale = files.indices.filter { !isCurrent[$0] }.map { files[$0] }
    let read = zip(stale, reader.read(stale) { _ in }).compactMap {
      (try? $1.get()) ?? (keepsUnreadable ? SongFile(path: $0.path) : nil)
    }
    var songs = files.indices.filter { isCurrent[$0] }.compactMap { known[$0]?.song }
    if !read.isEmpty {
      songs += try library.write(durable: false) {
        try $0.songs.register(read).compactMap($0.songs.song)
      }
    }
    let isOneAlbum = Set(songs.map(\.tags.album)).count == 1
    let keyed = songs.map {
      (
        disc: isOneAlbum ? $0.tags.disc ?? 1 : 0, track: isOneAlbum ? $0.tags.track ?? .max : 0,
        name: FilePath(bytes: FoldedText($0.path.name.text).sortKey), id: $0.id
      )
    }
    return keyed.sorted { $0 < $1 }.map(\.id)
  }
}
