import SegueCore
import SegueMedia
import SegueStore

/// Carries out the commands on playlists. Songs are found first, since that may read files, and
/// then the playlist is read and changed in one transaction.
struct PlaylistCommands {
  let library: Library
  let editor: Editor
  let finder: SongFinder
  let playback: PlaybackCommands

  func run(_ command: PlaylistCommand, console: Console) throws -> Reply {
    switch command {
    case .create(let name, let selection, let search):
      try create(name, with: selection, search: search, console: console)
    case .duplicate(let playlist, let name):
      try duplicate(playlist, as: name)
    case .importFiles(let files, let name):
      try importFiles(files, as: name, console: console)
    case .export(let playlist, let file, let relative):
      try export(playlist, to: file, relative: relative)
    case .delete(let playlists):
      try delete(playlists)
    case .rename(let playlist, let name):
      try rename(playlist, to: name)
    case .add(let playlist, let selection):
      try add(selection, to: playlist, console: console)
    case .remove(let playlist, let entries):
      try remove(entries, from: playlist)
    case .move(let playlist, let entries, let position):
      try move(entries, in: playlist, to: position)
    case .nudge(let playlist, let entries, let down):
      try nudge(entries, in: playlist, down: down)
    case .play(let playlist, let wait):
      try play(playlist, wait: wait, console: console)
    }
  }

  private func play(_ choice: PlaylistChoice, wait: Bool, console: Console) throws -> Reply {
    let id = try library.read { try $0.playlists.chosen(choice).id }
    let songs = Selection.list(ListQuery(.playlist(id)))
    return try playback.run(QueueCommand.play(songs, wait: wait), console: console)
  }

  private func export(_ choice: PlaylistChoice, to file: FilePath, relative: Bool) throws -> Reply {
    let songs = try library.read { database in
      let id = try database.playlists.chosen(choice).id
      return try database.lists.songs(of: .playlist(id)).compactMap(database.songs.song)
    }
    try PlaylistExport(to: file).write(songs, relative: relative)
    return Reply(.playlist(.exported(songs: songs.count, to: file)))
  }
}

// MARK: - Making playlists

extension PlaylistCommands {
  private func create(_ name: String, with selection: Selection?, search: String?, console: Console)
    throws -> Reply
  {
    if let search { try check(SearchQuery(search)) }
    let songs = try selection.map { try finder.find($0, console: console).songs } ?? []
    return try editor.editLibrary { database in
      var contents = try database.playlists.blank(named: name)
      contents.playlist.search = search
      contents.append(songs)
      return contents.asCreation
    }
  }

  private func check(_ query: SearchQuery) throws {
    // The search is run only if finding nothing would raise a doubt.
    let mayBeDoubted = query.doubt(hasMatches: false) != nil
    let hasMatches = try !mayBeDoubted || !finder.songs(foundBy: query).isEmpty
    if let doubt = query.doubt(hasMatches: hasMatches) { throw Failure.usage(doubt) }
    if query.isEmpty { throw Failure.usage("A smart playlist needs something to search for") }
  }

  private func duplicate(_ choice: PlaylistChoice, as name: String?) throws -> Reply {
    try editor.editLibrary { database in
      let playlists = database.playlists
      let original = try playlists.chosen(choice)
      var copy = try playlists.blank(
        named: name ?? playlists.unusedName(like: original.name + " copy"))
      copy.playlist.search = original.search
      copy.playlist.order = original.order
      copy.append(try playlists.contents(of: original).entries.map(\.song))
      return copy.asCreation
    }
  }

  /// One that cannot be read does not keep the others out. One undo takes them all back.
  private func importFiles(_ files: [Location], as name: String?, console: Console) throws -> Reply
  {
    let loose = finder.looseSongs(console: console)
    var read: [(file: Location, found: LooseSongs.PlaylistSongs)] = []
    var failures: [Failure] = []
    for file in files {
      do {
        read.append((file, try loose.songs(inPlaylist: file)))
      } catch {
        failures.append(Failure(error).about(file.description))
      }
    }
    if read.isEmpty, let failure = Failure(summarising: failures) { throw failure }

    let songCount = read.map(\.found.songs.count).reduce(0, +)
    let unmatched = read.flatMap(\.found.unmatched)
    var names: [String] = []
    var reply = try editor.editLibrary { database in
      let playlists = database.playlists
      var all: [PlaylistContents]
      if let name {
        all = [try playlists.blank(named: name)]
      } else {
        all = try playlists.blanks(namedLike: read.map(\.file.titleFromName))
      }
      for index in all.indices { all[index].append(read[index].found.songs) }
      names = all.map(\.playlist.name)
      let change = LibraryChange.playlists(
        Dictionary(uniqueKeysWithValues: all.map { ($0.playlist.id, $0) }))
      return (change, .playlist(.imported(names, songs: songCount, unmatched: unmatched.count)))
    }
    for failure in failures { console.warn(failure.message) }
    reply.isFailure = !failures.isEmpty
    return reply.with(
      json: JSON([
        "message": PlaylistOutcome.imported(names, songs: songCount, unmatched: 0).text,
        "entries": songCount,
        "unmatched": unmatched,
      ]))
  }
}

// MARK: - Renaming and deleting

extension PlaylistCommands {
  private func rename(_ choice: PlaylistChoice, to name: String) throws -> Reply {
    try editor.editLibrary { database in
      let old = try database.playlists.chosen(choice).unlessBuiltIn(toBe: "renamed")
      var contents = try database.playlists.contents(of: old)
      contents.playlist.name = try database.playlists.checked(name, for: old.id)
      return contents.asEdit(.renamed(old.name, to: contents.playlist.name))
    }
  }

  private func delete(_ choices: [PlaylistChoice]) throws -> Reply {
    try editor.editLibrary { database in
      let playlists = try choices.map {
        try database.playlists.chosen($0).unlessBuiltIn(toBe: "deleted")
      }
      let change = LibraryChange.playlists(Dictionary(playlists.map(\.id), allTo: nil))
      return (change, .playlist(.deleted(playlists.map(\.name))))
    }
  }
}

// MARK: - Changing entries

extension PlaylistCommands {
  private func add(_ selection: Selection, to choice: PlaylistChoice, console: Console) throws
    -> Reply
  {
    // A wrong name is refused before any file is read.
    let id = try library.read { try $0.playlists.chosen(choice).id }
    let songs = try finder.find(selection, console: console).songs
    return try changeEntries(of: .id(id)) { contents in
      contents.append(songs)
      return .added(songs: songs.count, to: contents.playlist.name)
    }
  }

  private func remove(_ entries: EntryChoice, from choice: PlaylistChoice) throws -> Reply {
    try changeEntries(of: choice) { contents in
      let name = contents.playlist.name
      let removed = contents.entries.remove(try entries.ids(in: contents.entries, of: name))
      return .removed(songs: removed.count, from: name)
    }
  }

  /// The position counts from 1.
  private func move(_ entries: EntryChoice, in choice: PlaylistChoice, to position: Int) throws
    -> Reply
  {
    try changeEntries(of: choice) { contents in
      let name = contents.playlist.name
      let ids = try entries.ids(in: contents.entries, of: name, movingTo: position)
      contents.entries.move(ids, to: position - 1)
      return .moved(songs: ids.count, in: name)
    }
  }

  private func nudge(_ entries: Set<EntryID>, in choice: PlaylistChoice, down: Bool) throws -> Reply
  {
    try changeEntries(of: choice) { contents in
      contents.entries.nudge(entries, down: down)
      return .moved(songs: entries.count, in: contents.playlist.name)
    }
  }

  private func changeEntries(
    of choice: PlaylistChoice,
    _ change: (inout PlaylistContents) throws -> PlaylistOutcome
  ) throws -> Reply {
    try editor.editLibrary { database in
      let playlist = try database.playlists.chosen(choice)
      guard !playlist.isSmart else {
        throw Failure("\(playlist.name) is a smart playlist: its search decides what is in it")
      }
      if let file = playlist.file {
        let original = file.isOnServer ? "the one on \(file.parent)" : "the file \(file)"
        throw Failure("\(playlist.name) follows \(original). Change that, or a duplicate")
      }
      var contents = try database.playlists.contents(of: playlist)
      let outcome = try change(&contents)
      return contents.asEdit(outcome)
    }
  }
}

extension PlaylistContents {
  fileprivate var asCreation: (change: LibraryChange, outcome: Outcome) {
    asEdit(.created(playlist.name, songs: entries.count, isSmart: playlist.isSmart))
  }

  /// The edit that gives the playlist these contents.
  fileprivate func asEdit(_ outcome: PlaylistOutcome) -> (change: LibraryChange, outcome: Outcome) {
    (.playlists([playlist.id: self]), .playlist(outcome))
  }
}

extension Playlist {
  fileprivate func unlessBuiltIn(toBe changed: String) throws -> Playlist {
    guard !isBuiltIn else { throw Failure("\(name) is built in and cannot be \(changed)") }
    return self
  }
}
