import SegueCore
import SegueStore
import SegueSystem

extension Services {
  func run(_ command: SongCommand, console: Console) throws -> Reply {
    switch command {
    case .edit(let selection, let edits, let write):
      let ids = try knownSongs(in: selection, console: console)
      return try edit { database in
        var states = try database.songs.tagStates(of: ids, applying: edits)
        let name = try Self.name(ids, in: database)
        guard write else { return ("Edited \(name)", .tags(states, files: [:])) }
        // What the file itself says needs no edit laid over it.
        let files = Dictionary(
          uniqueKeysWithValues: states.filter { !$0.edits.isEmpty }.map {
            ($0.song, FileEdit(write: .edits($0.edits)))
          }
        )
        for index in states.indices { states[index].edits = [:] }
        return (
          "Edited \(name) and wrote \(Wording.count(files.count, "file"))",
          .tags(states, files: files)
        )
      }
    case .favourite(let selection, let wanted):
      let ids = try knownSongs(in: selection, console: console)
      return try edit { database in
        let isOn =
          try wanted ?? !ids.allSatisfy { try database.songs.song($0)?.isFavourite == true }
        let name = try Self.name(ids, in: database)
        return (
          isOn ? "Added \(name) to Favourites" : "Took \(name) out of Favourites",
          .favourites(Self.all(ids, isOn))
        )
      }
    case .remove(let selection):
      let ids = try knownSongs(in: selection, console: console)
      return try edit {
        ("Removed \(try Self.name(ids, in: $0)) from the library", .places(Self.all(ids, .removed)))
      }
    case .keepOffline(let selection, let wanted):
      let ids = try knownSongs(in: selection, console: console)
      let isOn = try wanted ?? library.read { try !ids.allSatisfy($0.copies.isWanted) }
      return isOn ? try keepOffline(ids, console: console) : try dropCopies(of: ids)
    case .dropOfflineCopies: return try dropCopies(of: library.read { try $0.copies.wanted() })
    }
  }

  private func keepOffline(_ ids: [Int], console: Console) throws -> Reply {
    try library.write { for id in ids { try $0.copies.want(id) } }
    let done = Promise<[Failure]>()
    copier.send { done.resolve(.success($0.copyWhatIsDue())) }
    guard console.waits else {
      return Reply("Copying \(Wording.count(ids.count, "song")) to keep offline")
    }
    if let failure = Failure(
      summarising: try wait(for: done, console: console) {
        copier.isCancelled.withLock { $0 = true }
      })
    {
      throw failure
    }
    let kept = try library.read { database in
      try ids.count { try database.songs.song($0)?.hasOfflineCopy == true }
    }
    guard kept == ids.count else {
      throw Failure(
        "\(Wording.count(ids.count - kept, "song")) cannot be reached now, and will be copied later"
      )
    }
    return Reply("Keeping \(Wording.count(kept, "song")) offline")
  }

  private func dropCopies(of ids: [Int]) throws -> Reply {
    let before = try library.read { try $0.copies.usage() }
    try copier.drop(ids)
    let after = try library.read { try $0.copies.usage() }
    return Reply(
      "Dropped \(Wording.count(before.songs - after.songs, "offline copy")), freeing \(Wording.size(before.bytes - after.bytes))"
    )
  }

  /// Waits for background work, showing its progress. It is cancelled if whoever asked for it goes away.
  func wait<Value>(for work: Promise<Value>, console: Console, cancel: () -> Void) throws -> Value {
    while true {
      if let value = try work.wait(seconds: 0.2) { return value }
      if console.hasLeft() { cancel() }
      guard let progress = notices.progress.first else { continue }
      console.showProgress(
        [progress.headline, progress.pace, progress.current.name.description].filter { !$0.isEmpty }
          .joined(
            separator: "  "))
    }
  }

  static func all<Value>(_ ids: [Int], _ value: Value) -> [Int: Value] {
    Dictionary(ids.map { ($0, value) }) { first, _ in first }
  }

  private static func name(_ ids: [Int], in database: Database) throws -> String {
    try (ids.count == 1 ? database.songs.song(ids[0])?.title : nil)
      ?? Wording.count(ids.count, "song")
  }
}
