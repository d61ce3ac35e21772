import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

extension Services {
  func run(_ command: PlaylistCommand, console: Console) throws -> Reply {
    switch command {
    case .create(let name, let selection, let search):
      if let search, try SearchQuery(search).isEmpty {
        throw Failure.usage("A smart playlist needs something to search for")
      }
      let songs = try selection.map { try self.songs(in: $0, console: console).songs } ?? []
      return try create(songs, search: search) { _ in name }
    case .duplicate(let name, let newName):
      let original = try library.read { try Self.contents(name, in: $0) }
      return try create(
        original.entries.map(\.song), search: original.playlist.search,
        order: original.playlist.order
      ) {
        try newName ?? Self.unusedName(like: original.playlist.name + " copy", in: $0)
      }
    case .importFile(let file, let name):
      let found: (songs: [Int], unmatched: [String])
      do { found = try readPlaylist(FilePath(bytes: file.bytes), console: console) } catch {
        throw Failure(error).about(file.description)
      }
      let reply = try create(found.songs) {
        try name ?? Self.unusedName(like: file.titleFromName, in: $0)
      }
      let note =
        found.unmatched.isEmpty
        ? "" : "; \(Wording.number(found.unmatched.count)) not found, and kept"
      let json = JSON([
        "message": reply.message, "entries": found.songs.count, "unmatched": found.unmatched,
      ])
      return Reply((reply.message ?? "") + note, json: json, isUndoable: reply.isUndoable)
    case .delete(let names):
      return try edit { database in
        let playlists = try names.map {
          try Self.contents($0, in: database, toChange: "deleted").playlist
        }
        let name =
          playlists.count == 1
          ? "the playlist \(playlists[0].name)" : Wording.count(playlists.count, "playlist")
        return (
          "Deleted \(name)",
          .playlists(Dictionary(playlists.map { ($0.id, nil) }) { first, _ in first })
        )
      }
    case .rename(let name, let newName):
      return try edit { database in
        var contents = try Self.contents(name, in: database, toChange: "renamed")
        let old = contents.playlist.name
        contents.playlist.name = try Self.checked(newName, for: contents.playlist.id, in: database)
        return (
          "Renamed \(old) to \(contents.playlist.name)",
          .playlists([contents.playlist.id: contents])
        )
      }
    case .add(let name, let selection):
      _ = try library.read { try $0.playlists.chosen(name) }
      let songs = try songs(in: selection, console: console).songs
      return try changeEntries(of: name) { contents in
        contents.append(songs)
        return "Added \(Wording.count(songs.count, "song")) to"
      }
    case .remove(let name, let choice):
      return try changeEntries(of: name) {
        "Removed \(Wording.count($0.entries.remove(try choice.ids(in: $0.entries, of: $0.playlist.name)).count, "song")) from"
      }
    case .move(let name, let choice, let position):
      return try changeEntries(of: name) { contents in
        let ids = try choice.ids(
          in: contents.entries, of: contents.playlist.name, movingTo: position)
        contents.entries.move(ids, to: position - 1)
        return "Moved \(Wording.count(ids.count, "song")) in"
      }
    case .nudge(let name, let ids, let down):
      return try changeEntries(of: name) { contents in
        contents.entries.nudge(ids, down: down)
        return "Moved \(Wording.count(ids.count, "song")) in"
      }
    case .play(let name, let wait):
      let id = try library.read { try $0.playlists.chosen(name).id }
      return try playback.run(
        QueueCommand.play(.list(ListQuery(.playlist(id))), wait: wait), console: console)
    case .export(let name, let file, let relative):
      let songs = try library.read {
        try $0.lists.songs(of: RowID(.playlist, $0.playlists.chosen(name).id)).compactMap(
          $0.songs.song)
      }
      try Self.checkExport(to: file)
      do {
        try FileSystem.write(
          PlaylistFile.m3u8(songs, relativeTo: relative ? file.parent : nil), to: file)
      } catch {
        throw Failure(error).about("Cannot write \(file)")
      }
      return Reply("Exported \(Wording.count(songs.count, "song")) to \(file)")
    }
  }

  private static func checkExport(to file: FilePath) throws {
    guard !["m3u", "m3u8"].contains(file.fileExtension) else { return }
    guard !Container.audioExtensions.union(["pls", "xspf"]).contains(file.fileExtension),
      file.name != "-"
    else {
      throw Failure(
        "Playlists are exported as M3U8 files, so \(file) is the wrong name. Name it .m3u8.")
    }
    let start = (try? File.regular(file).read(7, at: 0)) ?? []
    guard start.isEmpty || start.elementsEqual("#EXTM3U".utf8) else {
      throw Failure(
        "\(file) exists and is not a playlist, so it was left as it is. Choose another name.")
    }
  }

  private func create(
    _ songs: [Int], search: String? = nil, order: SortOrder? = nil,
    name: (Database) throws -> String
  )
    throws -> Reply
  {
    try edit { database in
      let id = try database.playlists.unusedID()
      var contents = PlaylistContents(
        playlist: Playlist(
          id: id, name: try Self.checked(name(database), for: id, in: database), search: search))
      contents.playlist.order = order
      contents.append(songs)
      let size = songs.isEmpty ? "" : " with \(Wording.count(songs.count, "song"))"
      return (
        "Created the \(search == nil ? "" : "smart ")playlist \(contents.playlist.name)\(size)",
        .playlists([id: contents])
      )
    }
  }

  /// `change` gives the start of a sentence that ends with the playlist's name.
  private func changeEntries(
    of name: PlaylistChoice, _ change: (inout PlaylistContents) throws -> String
  )
    throws -> Reply
  {
    try edit { database in
      var contents = try Self.contents(name, in: database)
      guard contents.playlist.search == nil else {
        throw Failure(
          "\(contents.playlist.name) is a smart playlist: its search decides what is in it")
      }
      return (
        "\(try change(&contents)) \(contents.playlist.name)",
        .playlists([contents.playlist.id: contents])
      )
    }
  }

  private static func contents(
    _ name: PlaylistChoice, in database: Database, toChange change: String? = nil
  ) throws
    -> PlaylistContents
  {
    let playlist = try database.playlists.chosen(name)
    if let change, playlist.isBuiltIn {
      throw Failure("\(playlist.name) is built in and cannot be \(change)")
    }
    return try database.playlists.contents(playlist.id) ?? PlaylistContents(playlist: playlist)
  }

  private static func checked(_ name: String, for id: Int, in database: Database) throws -> String {
    guard let tidy = name.tidied else { throw Failure.usage("A playlist needs a name") }
    guard try database.playlists.find(tidy)?.id ?? id == id else {
      throw Failure("There already is a playlist \"\(tidy)\"")
    }
    return tidy
  }

  private static func unusedName(like name: String, in database: Database) throws -> String {
    try (1...).lazy.map { $0 == 1 ? name : "\(name) \($0)" }.first {
      try database.playlists.find($0) == nil
    } ?? name
  }
}
