import SegueCore
import SegueMedia
import SegueStore

/// An edit as a value. Making one gives the change that takes it back, so undo and redo are the same operation.
enum Change: Sendable {
  case queue(QueueSnapshot)
  /// Nil deletes a playlist.
  case playlists([Int: PlaylistContents?])
  case favourites([Int: Bool])
  case places([Int: Place])
  /// Tags in the library, and by song the values to write to its file.
  case tags([TagState], files: [Int: FileEdit])
  case removeSource(Source)
  case restoreSource(RemovedSource)
  case moveSource(from: FilePath, to: FilePath, realPath: FilePath)
}

struct FileEdit: Sendable {
  var write: TagWrite
  /// What the file must still say. An undo leaves alone what another program has written since.
  var expected: TagEdits = [:]
}

struct History {
  typealias Step = (name: String, change: Change)

  var undo: [Step] = []
  var redo: [Step] = []

  mutating func record(_ name: String, undoneBy change: Change) {
    undo = undo.suffix(Limits.undoSteps - 1) + [(name, change)]
    redo = []
  }
}

extension Services {
  /// Makes an edit that can be undone. `plan` sees the library as no other edit can change it before this one.
  func edit(_ plan: (Database) throws -> (name: String, change: Change)) throws -> Reply {
    try history.withLock { history in
      let (name, change) = try library.read(plan)
      var failures: [Failure] = []
      history.record(name, undoneBy: try apply(change, failures: &failures))
      if let failure = Failure(summarising: failures) { throw failure }
      return Reply(name, isUndoable: isPlayer)
    }
  }

  func editQueue(_ edit: @escaping @Sendable (isolated QueueActor) throws -> String) throws -> Reply
  {
    try history.withLock { history in
      let (before, name) = try queue.ask { actor in
        var before = actor.snapshot
        let name = try edit(actor)
        before.isLeftByEdit = before.queue.current != actor.queue.current
        return (before, name)
      }
      history.record(name, undoneBy: .queue(before))
      return Reply(name, isUndoable: isPlayer)
    }
  }

  func step(back: Bool) throws -> Reply {
    try history.withLock { history in
      guard let (name, change) = back ? history.undo.last : history.redo.last else {
        throw Failure(
          "There is nothing to \(back ? "undo" : "redo")"
            + (isPlayer ? "" : ": edits can be taken back only while the player runs"))
      }
      var failures: [Failure] = []
      let inverse = (name, try apply(change, failures: &failures))
      if case .moveSource(_, let path, _) = change, let source = try? source(at: path) {
        importer.send { $0.scan(source, quietly: true) }
      }
      if back {
        (history.undo, history.redo) = (history.undo.dropLast(), history.redo + [inverse])
      } else {
        (history.undo, history.redo) = (history.undo + [inverse], history.redo.dropLast())
      }
      if let failure = Failure(summarising: failures) { throw failure }
      return Reply("\(back ? "Undone" : "Redone"): \(name)")
    }
  }

  /// Gives the change that takes it back. Files that could not be written do not stop the rest, and are listed.
  private func apply(_ change: Change, failures: inout [Failure]) throws -> Change {
    if case .queue(let old) = change { return .queue(try queue.ask { try $0.restore(old) }) }
    defer { notices.post(.libraryChanged(.everything)) }
    switch change {
    case .queue: return change
    case .playlists(let lists):
      return .playlists(
        try library.write { database in
          try Dictionary(
            uniqueKeysWithValues: lists.map { ($0, try database.playlists.set($0, to: $1)) })
        })
    case .favourites(let marks):
      return .favourites(try library.write { try $0.songs.setFavourites(marks) })
    case .places(let places): return .places(try library.write { try $0.songs.setPlaces(places) })
    case .tags(let states, let files):
      return try applyTags(states, files: files, failures: &failures)
    case .removeSource(let source):
      _ = try importer.ask { $0.cancel(source: source.id) }
      return .restoreSource(
        try library.write { database in
          try database.sources.remove(
            database.sources.all().first { $0.path == source.path } ?? source)
        })
    case .restoreSource(let removed):
      let source = try library.write { try $0.sources.restore(removed) }
      importer.send { $0.scan(source, quietly: true) }
      return .removeSource(source)
    case .moveSource(let old, let new, let realPath):
      let source = try source(at: old)
      _ = try importer.ask { $0.cancel(source: source.id) }
      try library.write { try $0.sources.relocate(source, to: new, realPath: realPath) }
      return .moveSource(from: new, to: source.path, realPath: source.realPath)
    }
  }

  private func applyTags(_ states: [TagState], files: [Int: FileEdit], failures: inout [Failure])
    throws -> Change
  {
    let helper = MediaHelper(program: helperProgram)
    let before = try library.read { try $0.songs.tagStates(of: states.map(\.song), applying: [:]) }
    var (replaced, written, failed) = ([Int: FileEdit](), [SongFile](), Set<Int>())
    var outdated: Set<Int> = []
    for (id, edit) in files.sorted(by: { $0.key < $1.key }) {
      guard let path = try library.read({ try $0.songs.song(id) })?.path else { continue }
      do {
        let old = try SongReader(helper: helper).read(path).tags
        guard edit.expected.allSatisfy({ old[$0] == $1 }) else {
          outdated.insert(id)
          throw Failure("Its tags have been changed since, and were left as they are")
        }
        let (inverse, new) = (
          try helper.write(edit.write, to: path), try SongReader(helper: helper).read(path)
        )
        replaced[id] = FileEdit(
          write: inverse,
          expected: Dictionary(uniqueKeysWithValues: inverse.fields.map { ($0, new.tags[$0]) }))
        written.append(new)
      } catch {
        failures.append(Failure(error).about("Cannot write tags to \(path)"))
        failed.insert(id)
      }
    }
    // A step that failed whole stays in the history to be tried again, unless it can never succeed.
    if failed.count == states.count, failed != outdated,
      let failure = Failure(summarising: failures)
    {
      throw failure
    }
    try library.write { database in
      _ = try database.songs.register(written)
      _ = try database.songs.setTagStates(states.filter { !failed.contains($0.song) })
    }
    return .tags(before.filter { !failed.contains($0.song) }, files: replaced)
  }
}
