import SegueCore
import SegueStore

/// Carries out the commands on songs: tags, ratings, favourites, removal, offline copies and
/// the history.
struct SongCommands {
  let library: Library
  let editor: Editor
  let finder: SongFinder
  let copies: OfflineCopies

  func run(_ command: SongCommand, console: Console) throws -> Reply {
    func songs(_ selection: Selection) throws -> [SongID] {
      try finder.ids(knownIn: selection, console: console)
    }
    switch command {
    case .edit(let selection, let edits, write: false):
      let all = try songs(selection).map { (song: $0, edits: edits) }
      return try apply(all, writing: false, console: console, as: SongOutcome.edited)
    case .edit(let selection, let edits, write: true):
      return try write(songs(selection), edits, console: console)
    case .retag(let selection, let rule, let writesFiles):
      return try retag(songs(selection), by: rule, writing: writesFiles, console: console)
    case .rate(let selection, let stars, let writesFiles):
      return try rate(songs(selection), stars, writing: writesFiles, console: console)
    case .favourite(let selection, let wanted):
      return try setFavourite(songs(selection), to: wanted)
    case .remove(let selection):
      return try remove(songs(selection))
    case .keepOffline(let selection, let wanted):
      let ids = try songs(selection)
      let keeps = try wanted ?? library.read { try !ids.allSatisfy($0.copies.isWanted) }
      return try keeps ? keepOffline(ids, console: console) : dropCopies(of: ids)
    case .dropOfflineCopies:
      return try dropCopies(of: library.read { try $0.copies.wanted() })
    case .forgetListens(let ids):
      return try forget(ids)
    }
  }

  /// Nil is all of them.
  private func forget(_ listens: Set<EntryID>?) throws -> Reply {
    let ids = try listens.map(Array.init) ?? library.read { try $0.listens.all().map(\.id) }
    let outcome = Outcome.song(.forgot(listens: ids.count))
    // Doing nothing should leave no step to undo.
    guard !ids.isEmpty else { return Reply(outcome) }
    return try editor.editLibrary { _ in (.forgetListens(ids), outcome) }
  }

  /// Songs that the rule does not fit are left as they are.
  private func retag(_ ids: [SongID], by rule: TagRule, writing: Bool, console: Console) throws
    -> Reply
  {
    let all = try library.read { rule.changes(to: try ids.compactMap($0.songs.song)) }
    let changes = all.filter { !$0.edits.isEmpty }
    guard !changes.isEmpty else { throw Failure("No file's name fits the pattern") }
    if changes.count < all.count { console.warn(rule.misfit(ofSongs: all.count - changes.count)) }
    let edits = changes.map { (song: $0.song.id, edits: $0.edits) }
    return try apply(edits, writing: writing, console: console, as: SongOutcome.edited)
  }

  private func rate(_ songs: [SongID], _ stars: Stars?, writing: Bool, console: Console) throws
    -> Reply
  {
    let rating: TagEdits = [.rating: stars?.text ?? ""]
    let edits = songs.map { (song: $0, edits: rating) }
    return try apply(edits, writing: writing, console: console) { .rated($0, stars) }
  }

  /// With `writing`, these edits go to the files too. Earlier ones stay in the library alone.
  private func apply(
    _ edits: [(song: SongID, edits: TagEdits)], writing: Bool, console: Console,
    as outcome: (SongOutcome.Songs) -> SongOutcome
  ) throws -> Reply {
    let songs = edits.map(\.song)
    let patches = edits.map { TagPatch(song: $0.song, edits: $0.edits, isInFile: writing) }
    guard writing else {
      return try editor.editLibrary { (.tags(patches), .song(outcome(try $0.describe(songs)))) }
    }
    return try editor.editFiles(console: console) { database in
      let changes = zip(patches, edits).map { FileChange(patch: $0, write: .edits($1.edits)) }
      return (changes, .song(.written(try database.describe(songs), files: changes.count)))
    }
  }

  /// Earlier edits that only the library has are written too. A rating is the listener's own, and
  /// goes along only when all edits are asked for, by naming none.
  private func write(_ songs: [SongID], _ edits: TagEdits, console: Console) throws -> Reply {
    try editor.editFiles(console: console) { database in
      var changes: [FileChange] = []
      for song in songs {
        let earlier = try database.tagEdits.edits(of: song)
          .filter { edits.isEmpty || $0.key != .rating }
        let all = earlier.merging(edits) { _, new in new }
        guard !all.isEmpty else { continue }
        let patch = TagPatch(song: song, edits: all, isInFile: true)
        changes.append(FileChange(patch: patch, write: .edits(all)))
      }
      return (changes, .song(.written(try database.describe(songs), files: changes.count)))
    }
  }

  private func setFavourite(_ songs: [SongID], to wanted: Bool?) throws -> Reply {
    try editor.editLibrary { database in
      let isFavourite =
        try wanted ?? songs.contains { try database.songs.song($0)?.isFavourite != true }
      let change = LibraryChange.favourites(Dictionary(songs, allTo: isFavourite))
      return (change, .song(.favourite(try database.describe(songs), isFavourite)))
    }
  }

  private func remove(_ songs: [SongID]) throws -> Reply {
    try editor.editLibrary { database in
      let change = LibraryChange.memberships(Dictionary(songs, allTo: .removed))
      return (change, .song(.removed(try database.describe(songs))))
    }
  }

  private func keepOffline(_ songs: [SongID], console: Console) throws -> Reply {
    let sources = try copies.keep(songs)
    guard console.waits else { return Reply(.song(.copying(songs: songs.count))) }

    let failures = try copies.finish(from: sources, console: console)
    if let failure = Failure(summarising: failures) { throw failure }
    let uncopied = try library.read { database in
      try songs.count { try database.songs.song($0)?.hasOfflineCopy != true }
    }
    guard uncopied == 0 else {
      let count = Wording.count(uncopied, "song")
      throw Failure("\(count) cannot be reached now, and will be copied later")
    }
    return Reply(.song(.keptOffline(songs: songs.count)))
  }

  private func dropCopies(of songs: [SongID]) throws -> Reply {
    let freed = try copies.drop(songs)
    return Reply(.song(.droppedCopies(freed.songs, bytes: freed.bytes)))
  }
}

extension Database {
  fileprivate func describe(_ ids: [SongID]) throws -> SongOutcome.Songs {
    guard ids.count == 1, let song = try songs.song(ids[0]) else { return .several(ids.count) }
    return .one(title: song.title)
  }
}
