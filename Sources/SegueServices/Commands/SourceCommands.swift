import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

extension Services {
  private struct Work {
    var source: Source
    var targets: [FilePath]?
    /// How many removed songs were brought back, and how many stay out.
    var restored: Int = 0
    var keptOut: Int = 0
  }

  func run(_ command: SourceCommand, console: Console) throws -> Reply {
    switch command {
    case .add(let paths): return try scan(adopt(paths, choosing: true), console: console)
    case .index(let path): return try scan(adopt([path], choosing: false), console: console)
    case .importRows(let rows):
      return try scan(
        adopt(library.read { try rows.compactMap($0.files.path) }, choosing: true), console: console
      )
    case .demo:
      try DemoAlbum.write(to: folders.demoAlbum)
      return try scan(adopt([folders.demoAlbum], choosing: true), console: console)
    case .rescan(let path):
      let sources = try path.map { [try source(at: $0)] } ?? library.read { try $0.sources.all() }
      return try scan(sources.map { Work(source: $0) }, console: console)
    case .relocate(let old, let new):
      let (source, real) = (try source(at: old), try Self.realPath(of: new))
      _ = try edit { _ in
        (
          "Moved the source to \(new.abbreviated(home: folders.home))",
          .moveSource(from: source.path, to: new, realPath: real)
        )
      }
      return try scan([Work(source: try self.source(at: new))], console: console)
    case .remove(let path):
      let source = try source(at: path)
      return try edit { _ in
        ("Removed the source \(source.path.abbreviated(home: folders.home))", .removeSource(source))
      }
    case .cleanUp:
      guard try library.read({ try !$0.songs.missing().isEmpty }) else {
        return Reply("No songs are missing")
      }
      return try edit { database in
        let ids = try database.songs.missing()
        return (
          "Removed \(Wording.count(ids.count, "missing song"))", .places(Self.all(ids, .outside))
        )
      }
    case .cancel:
      copier.isCancelled.withLock { $0 = true }
      let isCopying = notices.progress.contains { $0.work == .copying }
      return Reply(
        try importer.ask { $0.cancel() } || isCopying
          ? "Cancelled. What was done is kept" : "Nothing is being imported"
      )
    }
  }

  func source(at path: FilePath) throws -> Source {
    let sources = try library.read { try $0.sources.all() }
    guard let source = sources.first(where: { $0.path == path || $0.realPath == path }) else {
      throw Failure("\(path) is not a source. \"segue list sources\" shows them.", kind: .notFound)
    }
    return source
  }

  private static func realPath(of path: FilePath) throws -> FilePath {
    guard path.scheme == nil else {
      throw Failure(
        "\(path) is a URL. It can be played, queued or put in a playlist, but not imported.")
    }
    do {
      let real = try Thread.attempt(within: 10) {
        let status = try FileSystem.status(path)
        guard status.isFolder || status.isRegular else {
          throw Failure("It is neither a folder nor a regular file")
        }
        if status.isFolder { _ = try File(path) }
        return FileSystem.realPath(path) ?? path
      }
      guard let real else { throw Failure("It is not responding") }
      return real
    } catch {
      throw Failure(error).about("Cannot import \(path)")
    }
  }

  /// Makes sure that each path is in a source. Choosing a file by name also brings it back if it was removed.
  private func adopt(_ paths: [FilePath], choosing: Bool) throws -> [Work] {
    let real = try paths.map(Self.realPath)
    defer { notices.post(.libraryChanged(.everything)) }
    return try library.write { database in
      for (path, real) in zip(paths, real) { _ = try database.sources.adopt(path, realPath: real) }
      var work: [Int: Work] = [:]
      for (named, real) in zip(paths, real) {
        let (source, path) = try database.sources.adopt(named, realPath: real)
        work[source.id, default: Work(source: source, targets: [])].targets?.append(path)
        guard choosing else { continue }
        try database.sources.choose(path)
        if let song = try database.songs.stored(at: path), song.place == .removed {
          try database.songs.setPlaces([song.song.id: .library])
          work[source.id]?.restored += 1
        }
        work[source.id]?.keptOut += try database.songs.ids(below: path, place: .removed).count
      }
      return work.keys.sorted().compactMap { work[$0] }
    }
  }

  private func scan(_ work: [Work], console: Console) throws -> Reply {
    let outcomes = try importer.ask { actor in
      work.map { actor.scan($0.source, targets: $0.targets) }
    }
    guard console.waits else { return Reply(work.isEmpty ? "There are no sources yet" : nil) }
    var counts = ImportCounts()
    for outcome in outcomes {
      let status = try wait(for: outcome, console: console) {
        importer.send { actor in for each in work { actor.cancel(source: each.source.id) } }
      }
      counts += status.counts
      for warning in status.warnings { console.warn(warning) }
    }
    let (restored, keptOut) = (
      work.reduce(0) { $0 + $1.restored }, work.reduce(0) { $0 + $1.keptOut }
    )
    (counts.added, counts.unchanged) = (
      counts.added + restored, max(0, counts.unchanged - restored)
    )
    if keptOut > 0 {
      console.warn(
        "Left out \(Wording.count(keptOut, "song")) that you removed. Importing a file by its name brings it back."
      )
    }
    // Only now is it known which of the files that had gone turned up in another source.
    counts.missing = try library.read { database in
      try work.reduce(0) { sum, work in
        try (work.targets ?? [work.source.path]).uniqued().reduce(sum) {
          try $0 + database.sources.missingCount(of: work.source.id, below: $1)
        }
      }
    }
    _ = try copier.ask { _ in true }
    return Reply(
      counts.summary + (counts.skipped > 0 ? ". \"segue list skipped\" says why" : ""), json: counts
    )
  }
}
