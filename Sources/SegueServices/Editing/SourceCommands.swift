import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// Carries out the commands on sources: adding, scanning, moving and removing them.
struct SourceCommands {
  /// A scan that a command asks for.
  private struct Errand {
    let source: Source
    var targets: [FilePath]
    /// How many removed songs the command has brought back.
    var restored: Int = 0
    /// How many removed songs stay out.
    var keptOut: Int = 0

    init(_ source: Source, targets: [FilePath]? = nil) {
      self.source = source
      self.targets = targets ?? [source.path]
    }
  }

  let library: Library
  let folders: Folders
  let editor: Editor
  let importer: ImportActor
  let copies: OfflineCopies
  let playlists: PlaylistCommands
  let accounts: ServerAccounts
  let jobs: JobRunner
  let notices: Notices

  func run(_ command: SourceCommand, console: Console) throws -> Reply {
    switch command {
    case .add(let paths):
      return try add(paths, console: console)
    case .index(let path):
      return try scan(adopt([path], importing: false), console: console)
    case .importRows(let rows):
      let paths = try library.read { try rows.compactMap($0.fileLists.path) }
      return try scan(adopt(paths), console: console)
    case .demo:
      try DemoAlbum.write(to: folders.demoAlbum)
      return try scan(adopt([folders.demoAlbum]), console: console)
    case .addServer(let server, let secret):
      let source = try accounts.add(server, secret: secret)
      notices.post(.libraryChanged(.sources))
      return try scan([Errand(source)], needsSources: true, console: console)
    case .rescan(let path, let inFull):
      return try rescan(path, inFull: inFull, console: console)
    case .relocate(let old, let new):
      return try rescan(relocate(old, to: new, console: console), console: console)
    case .remove(let path):
      return try remove(path)
    case .cleanUp:
      return try removeMissingSongs()
    case .cancel:
      return Reply(.source(try jobs.cancelAll() ? .cancelled : .nothingToCancel))
    }
  }
}

// MARK: - Editing

extension SourceCommands {
  /// Gives the source's new path.
  private func relocate(_ old: FilePath, to new: FilePath, console: Console) throws -> FilePath {
    // A wrong source is refused before the new path is looked at.
    let source = try library.read { try $0.sources.source(at: old) }
    let (change, root): (LibraryChange, FilePath) =
      switch source.kind {
      case .folder:
        (.moveSource(from: source.path, to: new, realPath: try Self.realPath(of: new)), new)
      case .server: try accounts.move(source, to: new, warn: console.warn)
      }
    let outcome = Outcome.source(.moved(to: new.abbreviated(home: folders.home)))
    _ = try editor.editLibrary { _ in (change, outcome) }
    return root
  }

  private func remove(_ path: FilePath) throws -> Reply {
    try editor.editLibrary { database in
      let root = try database.sources.source(at: path).path
      return (.removeSource(at: root), .source(.removed(root.abbreviated(home: folders.home))))
    }
  }

  private func removeMissingSongs() throws -> Reply {
    // Doing nothing should leave no step to undo.
    guard try library.read({ try !$0.songs.missing().isEmpty }) else {
      return Reply(.source(.noneMissing))
    }
    return try editor.editLibrary { database in
      let missing = try database.songs.missing()
      let change = LibraryChange.memberships(Dictionary(missing, allTo: .outside))
      return (change, .source(.removedMissing(songs: missing.count)))
    }
  }
}

// MARK: - Adding

extension SourceCommands {
  /// Playlists come last, so that they find the songs that were named beside them.
  private func add(_ paths: [FilePath], console: Console) throws -> Reply {
    if paths.allSatisfy(\.isOnServer) { return try bringBack(below: paths) }
    let lists = paths.filter { path in
      PlaylistFile.hasPlaylistExtension(.file(path)) && FileSystem.isRegular(path)
    }
    let music = try paths.filter { !lists.contains($0) }.flatMap(audioFiles)
    let importLists = PlaylistCommand.importFiles(lists.map(Location.file), name: nil)
    guard !music.isEmpty else { return try playlists.run(importLists, console: console) }

    let reply = try scan(adopt(music), console: console)
    if !lists.isEmpty, let message = try playlists.run(importLists, console: console).message {
      console.warn(message)
    }
    return reply
  }

  /// All of a server's songs are imported, but for those that the listener has removed.
  private func bringBack(below paths: [FilePath]) throws -> Reply {
    try editor.editLibrary { database in
      let removed = try paths.flatMap { try database.songs.ids(below: $0, with: .removed) }
      guard !removed.isEmpty else { throw Failure("No song of the server has been removed there") }
      var counts = ImportCounts()
      counts.added = Set(removed).count
      return (.memberships(Dictionary(removed, allTo: .library)), .source(.scanned(counts)))
    }
  }

  /// A cue sheet stands for the files that it divides.
  private func audioFiles(at path: FilePath) throws -> [FilePath] {
    guard path.isCueSheet, FileSystem.isRegular(path) else { return [path] }
    do {
      return try SongReader(helper: MediaHelper(program: editor.helperProgram)).files(ofSheet: path)
    } catch {
      throw Failure(error).about("Cannot import \(path)")
    }
  }

  /// Sees that each path is in a source. Unless `importing`, its files are only to be listed.
  private func adopt(_ paths: [FilePath], importing: Bool = true) throws -> [Errand] {
    let named = try paths.map { (path: $0, realPath: try Self.realPath(of: $0)) }
    defer { notices.post(.libraryChanged([.songs, .sources])) }
    return try library.write { database in
      // A later path may take over the source of an earlier one, so all are adopted first.
      for (path, realPath) in named {
        _ = try database.sources.adopt(path, realPath: realPath)
      }
      var errands: [SourceID: Errand] = [:]
      for (path, realPath) in named {
        let adopted = try database.sources.adopt(path, realPath: realPath)
        let id = adopted.source.id
        var errand = errands.removeValue(forKey: id) ?? Errand(adopted.source, targets: [])
        errand.targets.append(adopted.path)
        if importing { try choose(adopted.path, for: &errand, in: database) }
        errands[id] = errand
      }
      return errands.values.sorted { $0.source.id < $1.source.id }
    }
  }

  /// Choosing a file by its own name also brings it back if it was removed.
  private func choose(_ path: FilePath, for errand: inout Errand, in database: Database) throws {
    try database.sources.choose(path)
    let removed = try database.songs.songs(at: .file(path)).filter { $0.membership == .removed }
    try database.songs.setMemberships(Dictionary(removed.map(\.id), allTo: .library))
    errand.restored += removed.count
    errand.keptOut += try database.songs.ids(below: path, with: .removed).count
  }

  /// Throws for what cannot be imported.
  static func realPath(of path: FilePath) throws -> FilePath {
    let location = Location(bytes: path.bytes)
    guard !path.isOnServer else { throw Failure("\(path) is on a server, and is not a folder") }
    guard location.filePath != nil, location.foreignScheme == nil else {
      throw Failure(
        """
        \(location) is a URL. It can be played, queued or put in a playlist, but not imported. \
        For a Subsonic server, use "segue server add".
        """)
    }
    do {
      let real = try Thread.attempt(within: Limits.hungListingSeconds) { try resolve(path) }
      guard let real else { throw Failure.notResponding }
      return real
    } catch {
      throw Failure(error).about("Cannot import \(path)")
    }
  }

  private static func resolve(_ path: FilePath) throws -> FilePath {
    let status = try FileSystem.status(path)
    guard status.isFolder || status.isRegular else {
      throw Failure("It is neither a folder nor a regular file")
    }
    // Opening a folder shows whether it may be listed.
    if status.isFolder { _ = try File(path) }
    return FileSystem.realPath(path) ?? path
  }
}

// MARK: - Scanning

extension SourceCommands {
  /// Nil rescans every source.
  private func rescan(_ path: FilePath?, inFull: Bool = false, console: Console) throws -> Reply {
    let sources = try library.read { database in
      try path.map { [try database.sources.source(at: $0)] } ?? database.sources.all()
    }
    for source in sources where inFull && source.kind == .server {
      try library.write { try $0.servers.forgetListing(at: source.path) }
    }
    return try scan(sources.map { Errand($0) }, console: console)
  }

  /// With `needsSources`, it is a failure if one is offline.
  private func scan(_ errands: [Errand], needsSources: Bool = false, console: Console) throws
    -> Reply
  {
    let results = try importer.ask { importer in
      errands.map { importer.scan($0.source, targets: $0.targets) }
    }
    guard console.waits else { return Reply(.source(errands.isEmpty ? .noSources : .scanStarted)) }

    let lanes = errands.map { Lane.scans(of: $0.source.id) }
    var counts = ImportCounts()
    var changedSources: Set<SourceID> = []
    var hasFailed = false
    for (errand, result) in zip(errands, results) {
      let report = try jobs.wait(for: result, console: console) { try lanes.forEach(jobs.cancel) }
      counts += report.counts
      if report.hasChangedLibrary { changedSources.insert(errand.source.id) }
      let lacksNeededSource = needsSources && report.isSourceOffline
      if report.hasFailed || lacksNeededSource { hasFailed = true }
      for warning in report.warnings { console.warn(warning.text) }
    }
    try complete(&counts, of: errands)
    warnOfRemovedSongs(in: errands, console: console)
    // A scan that changes songs has their offline copies brought up to date.
    let uncopied = try copies.finish(from: changedSources, console: console)
    if let failure = Failure(summarising: uncopied) {
      console.warn(failure.message)
    }
    var reply = Reply(.source(.scanned(counts))).with(json: counts)
    reply.isFailure = hasFailed
    return reply
  }

  /// Adds what the scans cannot know.
  private func complete(_ counts: inout ImportCounts, of errands: [Errand]) throws {
    let restored = errands.map(\.restored).reduce(0, +)
    counts.added += restored
    counts.unchanged = max(0, counts.unchanged - restored)
    // Only now is it known which of the files that had gone turned up in another source.
    try library.read { database in
      for errand in errands {
        for target in errand.targets.uniqued() {
          counts.missing += try database.sources.missingCount(of: errand.source.id, below: target)
        }
      }
    }
  }

  private func warnOfRemovedSongs(in errands: [Errand], console: Console) {
    let keptOut = errands.map(\.keptOut).reduce(0, +)
    guard keptOut > 0 else { return }
    let songs = Wording.count(keptOut, "song")
    console.warn("Left out \(songs) that you removed. Importing a file by its name brings it back.")
  }
}
